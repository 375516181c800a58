{{- define "bitnami-zookeeper" }}
{{- include "pod-security" 1001 }}
{{- if .Values.tls }}
initContainers:
  - name: init-certs
    image: localhost/bitnami/zookeeper:3.9.6
    {{ include "container-security" . }}
    command:
      - bash
      - -ec
      - |
        for use in client quorum; do
          cat /certs/$use/tls.{key,crt} >/opt/bitnami/zookeeper/config/certs/$use/zookeeper.keystore.pem
          cat /certs/$use/ca.crt >/opt/bitnami/zookeeper/config/certs/$use/zookeeper.truststore.pem
        done
    volumeMounts:
      {{- range list "client" "quorum" }}
      - {name: {{ . }}-certificates, mountPath: /certs/{{ . }}}
      - {name: {{ . }}-shared-certs, mountPath: /opt/bitnami/zookeeper/config/certs/{{ . }}}
      {{- end }}
{{- end }}
containers:
  - name: zookeeper
    image: localhost/bitnami/zookeeper:3.9.6
    {{ include "container-security" . }}
    command: [bash, -c, 'ZOO_SERVER_ID=$((${HOSTNAME##*-} + 1)) exec /entrypoint.sh /run.sh']
    env:
      - {name: ZOO_PORT_NUMBER, value: "2181"}
      - {name: ZOO_TICK_TIME, value: "2000"}
      - {name: ZOO_INIT_LIMIT, value: "10"}
      - {name: ZOO_SYNC_LIMIT, value: "5"}
      - {name: ZOO_MAX_CLIENT_CNXNS, value: "60"}
      - {name: ZOO_4LW_COMMANDS_WHITELIST, value: "srvr, mntr, ruok"}
      - {name: ZOO_LISTEN_ALLIPS_ENABLED, value: "no"}
      - {name: ZOO_AUTOPURGE_INTERVAL, value: "1"}
      - {name: ZOO_AUTOPURGE_RETAIN_COUNT, value: "10"}
      - {name: ZOO_MAX_SESSION_TIMEOUT, value: "40000"}
      - name: ZOO_SERVERS
        value: {{ range $i := until (int .Values.replicaCount) }} {{ include "name" $ }}-{{ $i }}.{{ include "domain" $ }}:2888:3888::{{ add1 $i }}{{ end }}
      - {name: ZOO_ENABLE_AUTH, value: "no"}
      - {name: ZOO_ENABLE_QUORUM_AUTH, value: "no"}
      - {name: ZOO_HEAP_SIZE, value: "192"}
      - {name: ALLOW_ANONYMOUS_LOGIN, value: "yes"}
      {{- with .Values.jvmFlags }}
      - {name: JVMFLAGS, value: {{ quote . }}}
      {{- end }}
      {{- if .Values.tls }}
      - {name: ZOO_TLS_PORT_NUMBER, value: "3181"}
      {{- range list "client" "quorum" }}
      - {name: ZOO_TLS_{{ upper . }}_ENABLE, value: "true"}
      - {name: {{ eq . "client" | ternary "ZOO_TLS_CLIENT_AUTH" "ZOO_TLS_QUORUM_CLIENT_AUTH" }}, value: none}
      - {name: ZOO_TLS_{{ upper . }}_KEYSTORE_FILE, value: /opt/bitnami/zookeeper/config/certs/{{ . }}/zookeeper.keystore.pem}
      - {name: ZOO_TLS_{{ upper . }}_TRUSTSTORE_FILE, value: /opt/bitnami/zookeeper/config/certs/{{ . }}/zookeeper.truststore.pem}
      {{- end }}
      {{- end }}
      {{- range .Values.extraEnvVars }}
      - {{ toJson . }}
      {{- end }}
    ports:
      {{- include "zookeeper-ports" (.Values.tls | ternary 3181 0) | nindent 6 }}
    readinessProbe: {exec: {command: [/bin/bash, -ec, /opt/bitnami/scripts/zookeeper/healthcheck.sh]}, periodSeconds: 5, timeoutSeconds: 5, failureThreshold: 6}
    resources: {requests: {cpu: 10m}, limits: {memory: 384Mi}}
    volumeMounts:
      - {name: empty-dir, mountPath: /opt/bitnami/zookeeper/conf, subPath: app-conf-dir}
      - {name: empty-dir, mountPath: /opt/bitnami/zookeeper/logs, subPath: app-logs-dir}
      - {name: data, mountPath: /bitnami/zookeeper}
      {{- range .Values.tls | ternary (list "client" "quorum") list }}
      - {name: {{ . }}-shared-certs, mountPath: /opt/bitnami/zookeeper/config/certs/{{ . }}, readOnly: true}
      {{- end }}
volumes:
  - {name: empty-dir, emptyDir: {}}
  {{- range .Values.tls | ternary (list "client" "quorum") list }}
  - {name: {{ . }}-certificates, secret: {secretName: {{ include "name" $ }}-tls}}
  - {name: {{ . }}-shared-certs, emptyDir: {}}
  {{- end }}
{{- end }}
