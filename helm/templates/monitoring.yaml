{{- $name := include "loadjob.name" . }}
{{- $labels := include "loadjob.labels" . | fromYaml }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-metrics
  namespace: {{ quote .Release.Namespace }}
  labels: {{- toYaml $labels | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "loadjob.operatorLabels" . | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
{{- with .Values.monitoring }}
{{- if .serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- merge dict .serviceMonitor.labels $labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "loadjob.releaseLabels" $ | nindent 6 }}
  endpoints:
    - port: http
      interval: {{ .serviceMonitor.interval }}
      # The label "namespace" is the job's, not the operator's.
      honorLabels: true
{{- end }}
{{- if .alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- merge dict .alerts.labels $labels | toYaml | nindent 4 }}
spec: {{- $.Files.Get "files/alerts.yaml" | trim | nindent 2 }}
{{- end }}
{{- if .dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- merge dict .dashboard.labels $labels | toYaml | nindent 4 }}
data:
  loadjob.json: | {{- $.Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
{{- end }}
