{{- range $suffix := list "" "-headless" }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "name" $ }}{{ $suffix }}
  {{- include "metadata" $ | nindent 2 }}
spec:
  {{- if $suffix }}
  clusterIP: None
  publishNotReadyAddresses: true
  {{- end }}
  selector: {{- include "selector" $ | nindent 4 }}
  ports:
    {{- if eq $.Values.engine "etcd" }}
    - {name: client, port: 2379, targetPort: client}
    - {name: peer, port: 2380, targetPort: peer}
    {{- else }}
    - {name: tcp-client, port: 2181, targetPort: client}
    {{- if $.Values.tls }}
    - {name: tcp-client-tls, port: {{ eq $.Values.layout "bitnami" | ternary 3181 2281 }}, targetPort: client-tls}
    {{- end }}
    - {name: tcp-follower, port: 2888, targetPort: follower}
    - {name: tcp-election, port: 3888, targetPort: election}
    {{- end }}
{{- end }}
