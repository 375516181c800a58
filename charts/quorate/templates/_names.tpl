{{- define "quorate.name" -}}
{{- contains "quorate" .Release.Name | ternary .Release.Name (printf "%s-quorate" .Release.Name) -}}
{{- end -}}

{{- define "quorate.selector" -}}
app.kubernetes.io/name: quorate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: webhook
{{- end -}}

{{- define "quorate.labels" -}}
{{ include "quorate.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end -}}

{{- define "quorate.clusterMetadata" -}}
name: {{ include "quorate.name" . }}
labels:
  {{- include "quorate.labels" . | nindent 2 }}
{{- end -}}

{{- define "quorate.metadata" -}}
{{ include "quorate.clusterMetadata" . }}
namespace: {{ .Release.Namespace | quote }}
{{- end -}}

{{- define "quorate.operator.name" -}}
{{ include "quorate.name" . }}-operator
{{- end -}}

{{- define "quorate.operator.user" -}}
system:serviceaccount:{{ .Release.Namespace }}:{{ include "quorate.operator.name" . }}
{{- end -}}

{{- define "quorate.operator.selector" -}}
app.kubernetes.io/name: quorate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: operator
{{- end -}}

{{- define "quorate.operator.labels" -}}
{{ include "quorate.operator.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end -}}

{{/* The values of a release from before the scanner, kept by --reuse-values, have no such section. */}}
{{- define "quorate.scanner.enabled" -}}
{{- if (.Values.scan | default dict).enabled }}yes{{ end -}}
{{- end -}}

{{- define "quorate.scanner.name" -}}
{{ include "quorate.name" . }}-scanner
{{- end -}}

{{- define "quorate.scanner.selector" -}}
app.kubernetes.io/name: quorate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/component: scanner
{{- end -}}

{{- define "quorate.scanner.labels" -}}
{{ include "quorate.scanner.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end -}}

{{- define "quorate.secretName" -}}
{{- if eq .Values.tls.source "secret" -}}
{{- required "tls.source=secret needs tls.secretName" .Values.tls.secretName -}}
{{- else -}}
{{- .Values.tls.secretName | default (printf "%s-tls" (include "quorate.name" .)) -}}
{{- end -}}
{{- end -}}

{{- define "quorate.image" -}}
{{- with .Values.image -}}
{{- if .digest -}}
{{ .repository }}@{{ .digest }}
{{- else -}}
{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}
{{- end -}}
{{- end -}}
{{- end -}}
