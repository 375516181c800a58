{{/* A role and its binding to the operator. Takes root, name, rules, and a namespace unless it is for all. */}}
{{- define "quorate.operator.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- include "quorate.operator.grantMetadata" . | nindent 2 }}
rules:
  {{- .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- include "quorate.operator.grantMetadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "quorate.operator.name" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end -}}

{{- define "quorate.operator.grantMetadata" -}}
name: {{ .name }}
{{- with .namespace }}
namespace: {{ quote . }}
{{- end }}
labels:
  {{- include "quorate.operator.labels" .root | nindent 2 }}
{{- end -}}

{{- define "quorate.operator.clusterRules" -}}
- apiGroups: [quorate.dev]
  resources: [quorumclusters]
  verbs: [get, list, watch, update, patch]
- apiGroups: [quorate.dev]
  resources: [quorumclusters/finalizers]
  verbs: [update]
- apiGroups: [quorate.dev]
  resources: [quorumoperations]
  verbs: [get, list, watch]
- apiGroups: [quorate.dev]
  resources: [quorumbackups]
  verbs: [get, list, watch, create, delete]
- apiGroups: [quorate.dev]
  resources: [quorumclusters/status, quorumoperations/status, quorumbackups/status]
  verbs: [update, patch]
- apiGroups: [apps]
  resources: [statefulsets]
  verbs: [get, list]
- apiGroups: [networking.k8s.io]
  resources: [networkpolicies]
  verbs: [list]
- apiGroups: [batch]
  resources: [jobs]
  verbs: [get, list, watch, create, delete]
- apiGroups: [""]
  resources: [pods, persistentvolumeclaims, configmaps, secrets, services]
  verbs: [get, list, watch, create, update, patch, delete]
{{- if .Values.operator.exec }}
- apiGroups: [""]
  resources: [pods/exec]
  verbs: [get, create]
{{- end }}
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [""]
  resources: [events]
  verbs: [create]
{{- end -}}

{{- define "quorate.operator.leaseRules" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, create, update, patch]
{{- end -}}

{{/* Tells a cluster's own deletion from that of the CRD, which must keep the data. */}}
{{- define "quorate.operator.crdRules" -}}
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [quorumclusters.quorate.dev]
  verbs: [get]
{{- end -}}

{{- if .Values.operator.enabled -}}
{{- $name := include "quorate.operator.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "quorate.operator.grantMetadata" (dict "root" . "name" $name "namespace" .Release.Namespace) | nindent 2 }}
{{ include "quorate.operator.grant" (dict "root" . "name" (printf "%s-leases" $name) "namespace" .Release.Namespace
  "rules" (include "quorate.operator.leaseRules" .)) }}
{{ include "quorate.operator.grant" (dict "root" . "name" (printf "%s-%s-crd" $name .Release.Namespace) "namespace" ""
  "rules" (include "quorate.operator.crdRules" .)) }}
{{- range .Values.operator.namespaces | default (list "") | uniq }}
{{ include "quorate.operator.grant" (dict "root" $ "name" $name "namespace" . "rules" (include "quorate.operator.clusterRules" $)) }}
{{- end }}
{{- end }}
