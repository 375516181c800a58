{{/* A cluster's series, with its own labels back where a scrape that does not honour labels has renamed them. */}}
{{- define "quorate.alerts.series" -}}
max by (namespace, cluster, reason) (label_replace(label_replace({{ . }}, "namespace", "$1", "exported_namespace", "(.+)"), "cluster", "$1", "exported_cluster", "(.+)"))
{{- end -}}

{{/* Whether to render a kind of the Prometheus operator. Takes root, kind and its value: auto, true or false. */}}
{{- define "quorate.alerts.wanted" -}}
{{- $served := .root.Capabilities.APIVersions.Has (printf "monitoring.coreos.com/v1/%s" .kind) -}}
{{- if or (eq (toString .value) "true") (and $served (ne (toString .value) "false")) }}yes{{ end -}}
{{- end -}}

{{- $alerts := .Values.alerts | default dict -}}
{{- $cluster := "{{ $labels.namespace }}/{{ $labels.cluster }}" -}}
{{- $labels := merge (include "quorate.operator.labels" . | fromYaml) ($alerts.labels | default dict) -}}

{{- if and .Values.operator.enabled (include "quorate.alerts.wanted" (dict "root" . "kind" "PrometheusRule" "value" $alerts.rules)) }}
{{- $lifetime := .Values.operator.tlsLifetime }}
{{- $seconds := mul (regexFind "[0-9]+" $lifetime) (get (dict "s" 1 "m" 60 "h" 3600 "d" 86400) (regexFind "[a-z]" $lifetime)) }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "quorate.operator.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- toYaml $labels | nindent 4 }}
spec:
  groups:
    - name: quorate
      rules:
        - alert: QuorateQuorumLost
          expr: >-
            {{ include "quorate.alerts.series" `quorate_cluster_alarm{reason="QuorumLost"}` }} == 1
          for: 1m
          labels: {severity: critical}
          annotations:
            summary: "{{ $cluster }} has lost quorum, and takes no writes."
        - alert: QuorateNoFailureToSpare
          # One or two voters never had one to spare, and a cluster that is stopped has no majority.
          expr: >-
            {{ include "quorate.alerts.series" "quorate_cluster_survives" }} == 0
            and {{ include "quorate.alerts.series" "quorate_cluster_voters" }} >= 3
            and {{ include "quorate.alerts.series" "(2 * quorate_cluster_healthy_voters - quorate_cluster_voters)" }} > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: "{{ $cluster }} would not survive another failure."
        - alert: QuorateChangeStuck
          expr: >-
            {{ include "quorate.alerts.series" `quorate_cluster_alarm{reason="Stalled"}` }} == 1
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "A change to {{ $cluster }} makes no progress."
        - alert: QuorateClusterDegraded
          expr: >-
            {{ include "quorate.alerts.series" `quorate_cluster_alarm{reason!~"QuorumLost|Stalled"}` }} == 1
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $cluster }} needs a person: {{ "{{ $labels.reason }}" }}."
        - alert: QuorateStorageFilling
          expr: >-
            {{ include "quorate.alerts.series" "quorate_cluster_storage_used_ratio" }} >= 0.8
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "A member of {{ $cluster }} has used {{ "{{ $value | humanizePercentage }}" }} of its quota or volume."
        - alert: QuorateCertificateExpiring
          # Renewal is due with a third of the lifetime left.
          expr: >-
            {{ include "quorate.alerts.series" "quorate_cluster_certificate_expiry_seconds" }} - time() < {{ min 2592000 (div $seconds 6) }}
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "The certificate of {{ $cluster }} is near its end or past it, and has not been renewed."
        - alert: QuorateBackupFailing
          # A backup that fails is tried again within minutes.
          expr: >-
            {{ include "quorate.alerts.series" "quorate_cluster_backup_failing" }} == 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: "A backup of {{ $cluster }} has failed, is late, or cannot be deleted."
        {{- with dig "backupMaxAgeHours" 192 $alerts | int }}
        - alert: QuorateBackupOld
          expr: >-
            time() - {{ include "quorate.alerts.series" "quorate_cluster_last_backup_seconds" }} > {{ mul . 3600 }}
          for: 5m
          labels: {severity: info}
          annotations:
            summary: "The newest backup of {{ $cluster }} is over {{ . }} hours old."
        {{- end }}
        - alert: QuorateOperatorAbsent
          expr: absent(quorate_operator_leader{namespace="{{ .Release.Namespace }}"} == 1)
          for: 5m
          labels: {severity: critical, namespace: {{ .Release.Namespace | quote }}}
          annotations:
            summary: No operator leads, or none is scraped. Nothing is repaired, and no other alert of Quorate can fire.
{{- end }}

{{- range $part, $enabled := dict "operator" .Values.operator.enabled "scanner" (include "quorate.scanner.enabled" .) }}
{{- if and $enabled (include "quorate.alerts.wanted" (dict "root" $ "kind" "PodMonitor" "value" $alerts.podMonitor)) }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include (printf "quorate.%s.name" $part) $ }}
  namespace: {{ $.Release.Namespace | quote }}
  labels:
    {{- merge (include (printf "quorate.%s.labels" $part) $ | fromYaml) ($alerts.labels | default dict) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include (printf "quorate.%s.selector" $part) $ | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
      # An ensemble's namespace is not Quorate's.
      honorLabels: true
{{- end }}
{{- end }}
