{{- if .Values.webhook.enabled -}}
{{- $rules := list }}
{{- range (include "quorate.admission" . | fromJson).rules }}
{{- if .mutate }}
{{- $rules = append $rules . }}
{{- end }}
{{- end -}}
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  {{- include "quorate.configurationMetadata" . | nindent 2 }}
webhooks:
  - name: fix.quorate.dev
    failurePolicy: Ignore
    reinvocationPolicy: IfNeeded
    {{- include "quorate.entry" (dict "root" . "name" "fix.quorate.dev" "verb" "mutate" "modes" (list "enforce") "rules" $rules) | nindent 4 }}
{{- end }}
