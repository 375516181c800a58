apiVersion: v1
kind: ConfigMap
metadata: {name: nats}
data:
  nats.conf: |
    cluster { name: main, port: 6222, routes: ["nats://nats-0.nats:6222", "nats://nats-1.nats:6222"] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  replicas: 1
  serviceName: nats
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats}}
    spec:
      containers:
        - name: nats
          image: nats:2.11.8
          args: [--config, /etc/nats/nats.conf]
          readinessProbe: {tcpSocket: {port: 4222}}
          volumeMounts: [{name: config, mountPath: /etc/nats}]
      volumes: [{name: config, configMap: {name: nats}}]
