{{- if .Values.rbac.aggregateToDefaultRoles }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "loadjob.name" . }}-view
  labels: {{- include "loadjob.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [loadjob.dev]
    resources: [loadjobs, loadjobs/status, sessionbudgets]
    verbs: [get, list, watch]
---
# Status stays the operator's, and budgets the cluster administrator's.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "loadjob.name" . }}-edit
  labels: {{- include "loadjob.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [loadjob.dev]
    resources: [loadjobs]
    verbs: [create, update, patch, delete, deletecollection]
{{- end }}
