{{- if and (eq .Values.layout "bitnami") (eq .Values.engine "etcd") }}
{{- with .Values.password }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "name" $ }}
  {{- include "metadata" $ | nindent 2 }}
data:
  etcd-root-password: {{ b64enc . }}
{{- end }}
{{- if .Values.preUpgradeJob.enabled }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "name" . }}-pre-upgrade
  labels: {{- include "labels" . | replace "component: etcd" "component: etcd-pre-upgrade-job" | nindent 4 }}
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: before-hook-creation}
spec:
  template:
    spec:
      restartPolicy: Never
      {{ include "pod-security" 1001 }}
      containers:
        - name: pre-upgrade-job
          command: [/opt/bitnami/scripts/etcd/entrypoint.sh]
          args: [/opt/bitnami/scripts/etcd/preupgrade.sh]
          {{- include "bitnami-etcd-container" . | nindent 10 }}
          {{- include "bitnami-etcd-mounts" . | nindent 10 }}
      {{- include "bitnami-etcd-volumes" . | nindent 6 }}
{{- end }}
{{- end }}
