{{/* Takes root and name, and a namespace unless it is for the whole cluster. */}}
{{- define "quorate.scanner.binding" -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "quorate.scanner.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "quorate.scanner.name" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}

{{- if include "quorate.scanner.enabled" . -}}
{{- $name := include "quorate.scanner.name" . }}
{{- $reads := .Files.Get "scan-rules.yaml" | fromYaml -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quorate.scanner.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- include "quorate.scanner.labels" . | nindent 4 }}
rules:
  {{- toYaml $reads.namespaced | nindent 2 }}
  {{- range include "quorate.ownApis" . | fromJsonArray }}
  - {apiGroups: [{{ .group }}], resources: [{{ .plural }}], verbs: [get, list]}
  {{- end }}
  - apiGroups: [wgpolicyk8s.io]
    resources: [policyreports]
    verbs: [list, create, patch, delete]
{{- range .Values.scan.namespaces | default (list "") | uniq }}
---
{{ include "quorate.scanner.binding" (dict "root" $ "name" $name "namespace" .) }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-definitions
  labels:
    {{- include "quorate.scanner.labels" . | nindent 4 }}
rules:
  {{- toYaml $reads.clusterScoped | nindent 2 }}
---
{{ include "quorate.scanner.binding" (dict "root" . "name" (printf "%s-definitions" $name)) }}
{{- end }}
