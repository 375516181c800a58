{{- if .Values.webhook.enabled -}}
{{- $rules := (include "quorate.admission" . | fromJson).rules }}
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
      {{- include "quorate.nothingUnrelated" $ | nindent 6 }}
      - name: declares-an-ensemble
        expression: |-
          {{- include "quorate.failsClosed" . | nindent 10 }}
    {{- include "quorate.entry" (dict "root" . "name" "enforce.quorate.dev" "verb" "validate" "modes" (list "enforce") "rules" $closed) | nindent 4 }}
  - name: enforce-open.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      {{- include "quorate.nothingUnrelated" $ | nindent 6 }}
      - name: everything-else
        expression: |-
          !(
            {{- include "quorate.failsClosed" . | nindent 12 }}
          )
    {{- include "quorate.entry" (dict "root" . "name" "enforce-open.quorate.dev" "verb" "validate" "modes" (list "enforce") "rules" $rules) | nindent 4 }}
  {{- range list "warn" "audit" }}
  - name: {{ . }}.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      {{- include "quorate.nothingUnrelated" $ | nindent 6 }}
    {{- include "quorate.entry" (dict "root" $ "name" (printf "%s.quorate.dev" .) "verb" "validate" "modes" (list .) "rules" $rules) | nindent 4 }}
  {{- end }}
  {{- /* These two match nothing until the webhook gives them rules, and conditions that name the guarded objects. */}}
  - name: enforce-known.quorate.dev
    failurePolicy: {{ .Values.failClosed | ternary "Fail" "Ignore" }}
    matchConditions:
      - name: not-exempt
        expression: |-
          {{- include "quorate.notExempt" . | nindent 10 }}
    {{- include "quorate.entry" (dict "root" . "name" "enforce-known.quorate.dev" "verb" "validate" "modes" (list "enforce") "rules" list) | nindent 4 }}
  - name: advise-known.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      - name: not-exempt
        expression: |-
          {{- include "quorate.notExempt" . | nindent 10 }}
      - name: no-pod-that-may-always-go
        expression: |-
          {{- include "quorate.noPodThatMayAlwaysGo" . | nindent 10 }}
    {{- include "quorate.entry" (dict "root" . "name" "advise-known.quorate.dev" "verb" "validate" "modes" (list "enforce" "warn" "audit") "rules" list) | nindent 4 }}
{{- end }}
