{{- define "bitnami-etcd" }}
{{- $scheme := include "scheme" . }}
{{- include "pod-security" 1001 }}
containers:
  - name: etcd
    {{- include "bitnami-etcd-container" . | nindent 4 }}
      - {name: MY_POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
      - {name: MY_STS_NAME, value: {{ include "name" . }}}
      - {name: ETCD_START_FROM_SNAPSHOT, value: "no"}
      - {name: ETCD_DISASTER_RECOVERY, value: "no"}
      - {name: ETCD_NAME, value: $(MY_POD_NAME)}
      - {name: ETCD_LOG_LEVEL, value: info}
      - {name: ALLOW_NONE_AUTHENTICATION, value: {{ empty .Values.password | ternary "yes" "no" | quote }}}
      - name: ETCD_ADVERTISE_CLIENT_URLS
        value: {{ $scheme }}://$(MY_POD_NAME).{{ include "domain" . }}:2379,{{ $scheme }}://{{ include "name" . }}.{{ .Release.Namespace }}.svc.cluster.local:2379
      - {name: ETCD_LISTEN_CLIENT_URLS, value: "{{ $scheme }}://0.0.0.0:2379"}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "{{ $scheme }}://$(MY_POD_NAME).{{ include "domain" . }}:2380"}
      - {name: ETCD_LISTEN_PEER_URLS, value: "{{ $scheme }}://0.0.0.0:2380"}
      - {name: ETCD_INITIAL_CLUSTER_TOKEN, value: etcd-cluster-k8s}
      - {name: ETCD_CLUSTER_DOMAIN, value: {{ include "domain" . }}}
      {{- if .Values.password }}
      - {name: ETCD_AUTH_TOKEN, value: "jwt,priv-key=/opt/bitnami/etcd/certs/token/jwt-token.pem,sign-method=RS256,ttl=60m"}
      {{- end }}
      {{- if .Values.tls }}
      - {name: ETCD_PEER_CERT_FILE, value: /opt/bitnami/etcd/certs/peer/tls.crt}
      - {name: ETCD_PEER_KEY_FILE, value: /opt/bitnami/etcd/certs/peer/tls.key}
      - {name: ETCD_PEER_CLIENT_CERT_AUTH, value: "true"}
      - {name: ETCD_PEER_TRUSTED_CA_FILE, value: /opt/bitnami/etcd/certs/peer/ca.crt}
      {{- end }}
      {{- range .Values.extraEnvVars }}
      - {{ toJson . }}
      {{- end }}
    ports:
      - {name: client, containerPort: 2379}
      - {name: peer, containerPort: 2380}
    readinessProbe: {exec: {command: [/opt/bitnami/scripts/etcd/healthcheck.sh]}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 5}
    {{- include "bitnami-etcd-mounts" . | nindent 4 }}
      - {name: data, mountPath: /bitnami/etcd}
{{ include "bitnami-etcd-volumes" . }}
{{- end }}

{{- define "bitnami-etcd-container" -}}
image: localhost/bitnami/etcd:3.5.16
{{ include "container-security" . }}
resources: {requests: {cpu: 10m}, limits: {memory: 256Mi}}
env:
  - {name: ETCD_ON_K8S, value: "yes"}
  - {name: ETCD_DATA_DIR, value: /bitnami/etcd/data}
  - {name: ETCD_INITIAL_CLUSTER, value: "{{ include "initial-cluster" . }}"}
  {{- if .Values.password }}
  - {name: ETCD_ROOT_PASSWORD_FILE, value: /opt/bitnami/etcd/secrets/etcd-root-password}
  {{- end }}
  {{- if .Values.tls }}
  - {name: ETCD_CERT_FILE, value: /opt/bitnami/etcd/certs/client/tls.crt}
  - {name: ETCD_KEY_FILE, value: /opt/bitnami/etcd/certs/client/tls.key}
  {{- end }}
  {{- if .Values.clientCertificates }}
  - {name: ETCD_CLIENT_CERT_AUTH, value: "true"}
  - {name: ETCD_TRUSTED_CA_FILE, value: /opt/bitnami/etcd/certs/client/ca.crt}
  {{- end }}
{{- end }}

{{- define "bitnami-etcd-mounts" -}}
volumeMounts:
  - {name: empty-dir, mountPath: /opt/bitnami/etcd/conf/, subPath: app-conf-dir}
  {{- if .Values.password }}
  - {name: etcd-jwt-token, mountPath: /opt/bitnami/etcd/certs/token/, readOnly: true}
  - {name: etcd-secrets, mountPath: /opt/bitnami/etcd/secrets}
  {{- end }}
  {{- if .Values.tls }}
  - {name: etcd-client-certs, mountPath: /opt/bitnami/etcd/certs/client/, readOnly: true}
  - {name: etcd-peer-certs, mountPath: /opt/bitnami/etcd/certs/peer/, readOnly: true}
  {{- end }}
{{- end }}

{{- define "bitnami-etcd-volumes" -}}
volumes:
  - {name: empty-dir, emptyDir: {}}
  {{- if .Values.password }}
  - {name: etcd-jwt-token, secret: {secretName: {{ include "name" . }}-jwt-token}}
  - {name: etcd-secrets, projected: {sources: [{secret: {name: {{ include "name" . }}}}]}}
  {{- end }}
  {{- if .Values.tls }}
  - {name: etcd-client-certs, secret: {secretName: {{ include "name" . }}-tls}}
  - {name: etcd-peer-certs, secret: {secretName: {{ include "name" . }}-tls}}
  {{- end }}
{{- end }}
