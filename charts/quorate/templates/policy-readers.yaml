{{- if .Values.policyReaders }}
{{- $name := printf "%s-policy" (include "quorate.name" .) }}
{{- $metadata := include "quorate.metadata" . | fromYaml | merge (dict "name" $name) | toYaml -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  {{- $metadata | nindent 2 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ include "quorate.name" . }}]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  {{- $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $name }}
subjects:
  {{- range .Values.policyReaders }}
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: {{ quote . }}
  {{- end }}
{{- end }}
