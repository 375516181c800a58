{{/* What the pods of the webhook, the operator and the scanner share. */}}

{{/* Takes root and labels. */}}
{{- define "quorate.podMetadata" -}}
labels:
  {{- merge (fromYaml .labels) (.root.Values.podLabels | default dict) | toYaml | nindent 2 }}
{{- with .root.Values.podAnnotations }}
annotations:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end -}}

{{/* Takes root and selector. */}}
{{- define "quorate.podSettings" -}}
{{- $values := .root.Values -}}
securityContext:
  {{- toYaml $values.podSecurityContext | nindent 2 }}
{{- range $key := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
{{- with get $values $key }}
{{- dict $key . | toYaml | nindent 0 }}
{{- end }}
{{- end }}
topologySpreadConstraints:
  {{- with $values.topologySpreadConstraints }}
  {{- toYaml . | nindent 2 }}
  {{- else }}
  {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
  - topologyKey: {{ . }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    matchLabelKeys: [pod-template-hash]
    labelSelector:
      matchLabels:
        {{- $.selector | nindent 8 }}
  {{- end }}
  {{- end }}
{{- end -}}

{{- define "quorate.containerSettings" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
terminationMessagePolicy: FallbackToLogsOnError
{{- end -}}

{{/*
The webhook's. A private GKE control plane reaches only 443 and the kubelet's 10250. That one is no default elsewhere, since
on Fargate, as on the host's network, the kubelet has it. Argo CD gives the version without its suffix.
*/}}
{{- define "quorate.port" -}}
{{- $webhook := .Values.webhook -}}
{{- $gke := or (contains "-gke." .Capabilities.KubeVersion.Version) (.Capabilities.APIVersions.Has "networking.gke.io/v1") -}}
{{- $port := $webhook.port | default (and $gke (not $webhook.hostNetwork) | ternary 10250 8443) | int -}}
{{- if and $webhook.hostNetwork (eq $port 10250) -}}
{{- fail "webhook.port 10250 is the kubelet's under webhook.hostNetwork: choose another" -}}
{{- end -}}
{{- $port -}}
{{- end -}}
