{{- if not (or .Values.webhook.enabled .Values.operator.enabled (include "quorate.scanner.enabled" .)) }}
{{- fail "webhook.enabled, operator.enabled and scan.enabled are all false, which leaves nothing to install" }}
{{- end }}
{{- $policy := .Values.policy | default (dict "version" 1) | deepCopy }}
{{- /* The webhook learns from the policy whom to trust, so only without the operator can a text stay as it is. */}}
{{- $addsOperator := and .Values.webhook.enabled .Values.operator.enabled }}
{{- if kindIs "string" $policy }}
{{- $parsed := fromYaml $policy }}
{{- if $parsed.Error }}
{{- fail (printf "policy is not a YAML map: %s" $parsed.Error) }}
{{- /* The servers take a text with nothing in it for one that is being rewritten. */}}
{{- else if or $addsOperator (not $parsed) }}
{{- $policy = $parsed | default (dict "version" 1) }}
{{- end }}
{{- end }}
{{- if kindIs "map" $policy }}
{{- /* Helm reads a bare `off` as false. */}}
{{- range $section := append ($policy.overrides | default list) $policy }}
{{- range $rule, $severity := $section.rules }}
{{- if eq (toJson $severity) "false" }}
{{- $_ := set $section.rules $rule "off" }}
{{- end }}
{{- end }}
{{- end }}
{{- if $addsOperator }}
{{- if not (has (kindOf $policy.trustedControllers) (list "slice" "invalid")) }}
{{- fail "policy.trustedControllers must be a list" }}
{{- end }}
{{- $_ := set $policy "trustedControllers" (include "quorate.trustedOperators" . | fromJsonArray) }}
{{- end }}
{{- $policy = printf "%s\n" (toYaml $policy) }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "quorate.metadata" . | nindent 2 }}
data:
  {{- dict "policy.yaml" $policy | toYaml | nindent 2 }}
