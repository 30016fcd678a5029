{{- if and .Values.operator.podDisruptionBudget.enabled (gt (int .Values.operator.replicas) 1) }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "loadjob.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "loadjob.labels" . | nindent 4 }}
spec:
  maxUnavailable: {{ .Values.operator.podDisruptionBudget.maxUnavailable }}
  selector:
    matchLabels: {{- include "loadjob.operatorLabels" . | nindent 6 }}
{{- end }}
