{{- $name := include "loadjob.name" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "loadjob.labels" . | nindent 4 }}

{{- include "loadjob.grant" (list . "ClusterRole" (print $name "-admission") "" $name `
- {apiGroups: [loadjob.dev], resources: [sessionbudgets], verbs: [get, list, watch]}
- {apiGroups: [loadjob.dev], resources: [sessionbudgets/status], verbs: [update]}
- {apiGroups: [""], resources: [namespaces], verbs: [get, list, watch]}
`) }}

{{- include "loadjob.grant" (list . "Role" (print $name "-election") .Release.Namespace $name `
- {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update, patch]}
`) }}

{{- $jobRules := `
- {apiGroups: [loadjob.dev], resources: [loadjobs], verbs: [get, list, watch, patch]}
- {apiGroups: [loadjob.dev], resources: [loadjobs/status], verbs: [update]}
- {apiGroups: [""], resources: [pods], verbs: [get, list, watch, create, patch, delete]}
- {apiGroups: [""], resources: [pods/log], verbs: [get]}
- {apiGroups: [""], resources: [configmaps], verbs: [list, watch]}
- {apiGroups: [""], resources: [events], verbs: [create, list]}
` }}
{{- range .Values.watchNamespaces }}
{{- include "loadjob.grant" (list $ "Role" (print $name "-jobs") . $name $jobRules) }}
{{- else }}
{{- include "loadjob.grant" (list . "ClusterRole" (print $name "-jobs") "" $name $jobRules) }}
{{- end }}
