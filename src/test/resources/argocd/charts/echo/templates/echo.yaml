apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  values: {{ toJson .Values | quote }}
  namespace: {{ .Release.Namespace }}
  upgrade: {{ quote .Release.IsUpgrade }}
  {{- if .Values.capabilities }}
  kubernetes: {{ .Capabilities.KubeVersion.Version }}
  widgets: {{ .Capabilities.APIVersions.Has "example.com/v1/Widget" | quote }}
  gadgets: {{ .Capabilities.APIVersions.Has "example.com/v1/Gadget" | quote }}
  {{- end }}
{{- if .Values.password }}
---
apiVersion: v1
kind: Secret
metadata: {name: password}
stringData: {password: {{ .Values.password }}}
{{- end }}
{{- if .Values.test }}
---
apiVersion: v1
kind: Pod
metadata: {name: test, annotations: {helm.sh/hook: test}}
{{- end }}
