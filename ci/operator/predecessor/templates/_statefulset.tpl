{{- define "statefulset-etcd" }}
{{- $scheme := include "scheme" . }}
{{- include "pod-security" 1000 }}
containers:
  - name: etcd
    image: gcr.io/etcd-development/etcd:v3.5.16
    {{ include "container-security" . }}
    command: [/usr/local/bin/etcd]
    args:
      - --name=$(POD)
      - --data-dir=/var/lib/etcd/data
      - --listen-client-urls={{ $scheme }}://0.0.0.0:2379
      - --listen-peer-urls={{ $scheme }}://0.0.0.0:2380
      - --listen-metrics-urls=http://0.0.0.0:2381
      - --advertise-client-urls={{ $scheme }}://$(POD).{{ include "domain" . }}:2379
      - --initial-advertise-peer-urls={{ $scheme }}://$(POD).{{ include "domain" . }}:2380
      - --initial-cluster={{ include "initial-cluster" . }}
      - --auto-compaction-retention=1h
      - --quota-backend-bytes=500000000
      {{- if .Values.tls }}
      {{- range list "" "peer-" }}
      - --{{ . }}cert-file=/tls/tls.crt
      - --{{ . }}key-file=/tls/tls.key
      - --{{ . }}trusted-ca-file=/tls/ca.crt
      - --{{ . }}client-cert-auth
      {{- end }}
      {{- end }}
    env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    ports:
      - {name: client, containerPort: 2379}
      - {name: peer, containerPort: 2380}
    readinessProbe: {httpGet: {path: /health, port: 2381}, periodSeconds: 2, timeoutSeconds: 5}
    resources: {requests: {cpu: 10m}, limits: {memory: 256Mi}}
    volumeMounts:
      - {name: data, mountPath: /var/lib/etcd}
{{- if .Values.tls }}
      - {name: tls, mountPath: /tls}
volumes:
  - {name: tls, secret: {secretName: {{ include "name" . }}-tls}}
{{- end }}
{{- end }}

{{- define "statefulset-zookeeper" }}
{{- include "pod-security" 1000 }}
containers:
  - name: zookeeper
    image: zookeeper:3.9.6
    {{ include "container-security" . }}
    command: [bash, -c, 'ZOO_MY_ID=$((${HOSTNAME##*-} + 1)) exec /docker-entrypoint.sh zkServer.sh start-foreground']
    env:
      - name: ZOO_SERVERS
        value: {{ range $i := until (int .Values.replicaCount) }} server.{{ add1 $i }}={{ include "name" $ }}-{{ $i }}.{{ include "domain" $ }}:2888:3888;2181{{ end }}
      - {name: ZOO_STANDALONE_ENABLED, value: "false"}
      - {name: ZOO_ADMINSERVER_ENABLED, value: "false"}
      - {name: ZOO_AUTOPURGE_PURGEINTERVAL, value: "1"}
      - {name: ZOO_4LW_COMMANDS_WHITELIST, value: "srvr,mntr,ruok,conf"}
      - {name: JVMFLAGS, value: -Xmx192m -Dzookeeper.skipACL=yes}
      - name: ZOO_CFG_EXTRA
        value: >-
          reconfigEnabled=true quorumListenOnAllIPs=true
          {{- if .Values.tls }}
          secureClientPort=2281 sslQuorum=true serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory
          {{- range list "ssl" "ssl.quorum" }}
          {{ . }}.keyStore.location=/tls/tls-combined.pem {{ . }}.trustStore.location=/tls/ca.crt {{ . }}.trustStore.type=PEM
          {{ . }}.clientHostnameVerification=false
          {{- end }}
          {{- end }}
    ports:
      {{- include "zookeeper-ports" (.Values.tls | ternary 2281 0) | nindent 6 }}
    readinessProbe: {exec: {command: [bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/2181 && echo srvr >&3 && grep Mode <&3']}, periodSeconds: 3, timeoutSeconds: 5}
    resources: {requests: {cpu: 10m}, limits: {memory: 384Mi}}
    volumeMounts:
      - {name: data, mountPath: /data, subPath: data}
      - {name: data, mountPath: /datalog, subPath: datalog}
{{- if .Values.tls }}
      - {name: tls, mountPath: /tls}
volumes:
  - {name: tls, secret: {secretName: {{ include "name" . }}-tls}}
{{- end }}
{{- end }}

{{- define "zookeeper-ports" -}}
- {name: client, containerPort: 2181}
{{- with . }}
- {name: client-tls, containerPort: {{ . }}}
{{- end }}
- {name: follower, containerPort: 2888}
- {name: election, containerPort: 3888}
{{- end }}
