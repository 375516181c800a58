{{- define "name" }}{{ .Values.fullnameOverride | default .Release.Name }}{{ end }}
{{- define "domain" }}{{ include "name" . }}-headless.{{ .Release.Namespace }}.svc.cluster.local{{ end }}
{{- define "scheme" }}{{ .Values.tls | ternary "https" "http" }}{{ end }}

{{- define "selector" }}
{{- if eq .Values.layout "bitnami" -}}
app.kubernetes.io/instance: {{ .Release.Name }}
app.kubernetes.io/name: {{ .Values.engine }}
app.kubernetes.io/component: {{ .Values.engine }}
{{- else -}}
app: {{ include "name" . }}
{{- end }}
{{- end }}

{{- define "labels" }}
{{- include "selector" . }}
{{- if eq .Values.layout "bitnami" }}
app.kubernetes.io/managed-by: Helm
helm.sh/chart: {{ eq .Values.engine "etcd" | ternary "etcd-12.0.20" "zookeeper-13.8.8" }}
{{- end }}
{{- end }}

{{- define "metadata" -}}
namespace: {{ .Release.Namespace }}
labels: {{- include "labels" . | nindent 2 }}
annotations: {{ toJson .Values.commonAnnotations }}
{{- end }}

{{- define "pod-security" -}}
securityContext: {runAsNonRoot: true, runAsUser: {{ . }}, runAsGroup: {{ . }}, fsGroup: {{ . }}, seccompProfile: {type: RuntimeDefault}}
{{- end }}

{{- define "container-security" -}}
securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
{{- end }}

{{- define "initial-cluster" }}
{{- range $i := until (int .Values.replicaCount) }}
{{- $pod := printf "%s-%d" (include "name" $) $i }}
{{- if $i }},{{ end }}{{ $pod }}={{ include "scheme" $ }}://{{ $pod }}.{{ include "domain" $ }}:2380
{{- end }}
{{- end }}
