{{- $policy := .Values.policy | default (dict "version" 1) | deepCopy }}
{{- if kindIs "map" $policy }}
{{- /* Helm reads a bare `off` as false. */}}
{{- range $section := append ($policy.overrides | default list) $policy }}
{{- range $rule, $severity := $section.rules }}
{{- if eq (toJson $severity) "false" }}
{{- $_ := set $section.rules $rule "off" }}
{{- end }}
{{- end }}
{{- end }}
{{- $policy = printf "%s\n" (toYaml $policy) }}
{{- else if (fromYaml $policy).Error }}
{{- fail (printf "policy is not a YAML map: %s" (fromYaml $policy).Error) }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "quorate.metadata" . | nindent 2 }}
data:
  {{- dict "policy.yaml" $policy | toYaml | nindent 2 }}
