{{/* The operator's Settings. "helm upgrade --reuse-values" may leave any value unset. */}}
{{- define "loadjob.settings" -}}
watchNamespaces: {{ .Values.watchNamespaces | default list | toJson }}
leaseDuration: {{ .Values.operator.leaseDuration | default "15s" | toJson }}
startTimeout: {{ .Values.loader.startTimeout | default "5m" | toJson }}
pods:
  image: {{ include "loadjob.image" (list . .Values.loader.image) | toJson }}
  pullPolicy: {{ .Values.image.pullPolicy | default "IfNotPresent" | toJson }}
  defaults: {{ .Values.loader.pod | default dict | toJson }}
  securityContext: {{ .Values.loader.podSecurityContext | default dict | toJson }}
  allowedImages: {{ .Values.loader.allowedImages | default list | toJson }}
  allowedServiceAccounts: {{ .Values.loader.allowedServiceAccounts | default list | toJson }}
  sidecars: {{ include "loadjob.sidecars" . }}
  env: {{ include "loadjob.loaderEnv" . }}
  caCertificates: {{ include "loadjob.caCertificates" . | trim | toJson }}
{{- end -}}

{{/* A variable's value that reaches the container as it is: the kubelet would expand $(NAME) and $$. */}}
{{- define "loadjob.literal" -}}
{{- replace "$" "$$" . | quote -}}
{{- end -}}

{{- define "loadjob.sidecars" -}}
{{- $defined := .Values.loader.sidecars | default dict -}}
{{- range .Values.loader.pod.sidecars -}}
{{- if not (hasKey $defined .) }}{{ fail (printf "loader.pod.sidecars names %s; define it in loader.sidecars" .) }}{{ end -}}
{{- end -}}
{{- toJson $defined -}}
{{- end -}}

{{- define "loadjob.loaderEnv" -}}
{{- $env := list -}}
{{- with (.Values.loader.proxy).url -}}
{{- if contains "@" . -}}
{{- fail "loader.proxy.url has a login, which every pod's spec would show; set HTTPS_PROXY and HTTP_PROXY from a Secret in loader.env instead" -}}
{{- end -}}
{{- $env = list (dict "name" "HTTPS_PROXY" "value" .) (dict "name" "HTTP_PROXY" "value" .) -}}
{{- end -}}
{{- with (.Values.loader.proxy).noProxy -}}
{{- $env = append $env (dict "name" "NO_PROXY" "value" (join "," .)) -}}
{{- end -}}
{{- concat $env (.Values.loader.env | default list) | default list | toJson -}}
{{- end -}}

{{- define "loadjob.caCertificates" -}}
{{- with .Values.loader.caCertificates -}}
{{- if contains "PRIVATE KEY" . -}}
{{- fail "loader.caCertificates has a private key, which every pod would show; give only the certificates" -}}
{{- else if not (contains "-----BEGIN CERTIFICATE-----" .) -}}
{{- fail "loader.caCertificates has no PEM certificate; to read a file, use --set-file" -}}
{{- end -}}
{{- . -}}
{{- end -}}
{{- end -}}
