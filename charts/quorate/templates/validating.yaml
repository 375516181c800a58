{{- if .Values.webhook.enabled -}}
{{- $rules := (.Files.Get "admission-rules.yaml" | fromYaml).rules }}
{{- $closed := list }}
{{- range $rules }}
{{- if .failClosed }}
{{- $closed = append $closed . }}
{{- end }}
{{- end }}
{{- /* No value adds or renames an entry: a new one would have no caBundle until the webhook next looks. */ -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "quorate.configurationMetadata" . | nindent 2 }}
webhooks:
  - name: enforce.quorate.dev
    failurePolicy: {{ .Values.failClosed | ternary "Fail" "Ignore" }}
    matchConditions:
      {{- include "quorate.noOtherJob" . | nindent 6 }}
      - name: declares-an-ensemble
        expression: |-
          {{- include "quorate.failsClosed" . | nindent 10 }}
    {{- include "quorate.entry" (dict "root" . "verb" "validate" "mode" "enforce" "rules" $closed) | nindent 4 }}
  - name: enforce-open.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      {{- include "quorate.noOtherJob" . | nindent 6 }}
      - name: everything-else
        expression: |-
          !(
            {{- include "quorate.failsClosed" . | nindent 12 }}
          )
    {{- include "quorate.entry" (dict "root" . "verb" "validate" "mode" "enforce" "rules" $rules) | nindent 4 }}
  {{- range list "warn" "audit" }}
  - name: {{ . }}.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      {{- include "quorate.noOtherJob" . | nindent 6 }}
    {{- include "quorate.entry" (dict "root" $ "verb" "validate" "mode" . "rules" $rules) | nindent 4 }}
  {{- end }}
{{- end }}
