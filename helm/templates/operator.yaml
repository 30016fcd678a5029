apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "loadjob.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "loadjob.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.operator.replicas }}
  selector:
    matchLabels: {{- include "loadjob.operatorLabels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "loadjob.operatorLabels" . | fromYaml) .Values.operator.podLabels | toYaml | nindent 8 }}
      {{- with .Values.operator.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "loadjob.name" . }}
      {{- include "loadjob.podSettings" . | nindent 6 }}
      {{- with .Values.operator.affinity }}
      affinity: {{- toYaml . | nindent 8 }}
      {{- else }}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: {{- include "loadjob.operatorLabels" . | nindent 20 }}
      {{- end }}
      containers:
        - name: operator
          {{- include "loadjob.containerSettings" . | nindent 10 }}
          env:
            - name: LOADJOB_POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: LOADJOB_SETTINGS
              value: {{ include "loadjob.settings" . | fromYaml | toJson | include "loadjob.literal" }}
            {{- with .Values.operator.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: scratch
          emptyDir: {sizeLimit: 16Mi}
