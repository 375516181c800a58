{{- if .Values.webhook.enabled -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "quorate.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "quorate.selector" . | nindent 4 }}
  ports:
    - name: https
      port: 443
      targetPort: https
{{- end }}
