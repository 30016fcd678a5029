{{- /* Templates, unlike a crds folder, are updated by helm upgrade. */}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "files/crds/*" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $keep := dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false" }}
{{- $_ := merge $crd.metadata (dict "annotations" $keep "labels" (include "loadjob.labels" $ | fromYaml)) }}
---
{{ toYaml $crd }}
{{- end }}
{{- end }}
