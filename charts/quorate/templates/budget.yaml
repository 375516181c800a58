{{- if .Values.webhook.enabled -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "quorate.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  # A broken webhook must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "quorate.selector" . | nindent 6 }}
{{- end }}
