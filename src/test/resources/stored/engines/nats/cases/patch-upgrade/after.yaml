apiVersion: v1
kind: ConfigMap
metadata: {name: nats}
data:
  nats.conf: |
    server_name: $HOSTNAME
    jetstream { store_dir: /data, max_file_store: 8G }
    cluster { name: main, port: 6222, routes: ["nats://nats-0.nats:6222", "nats://nats-1.nats:6222"] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  replicas: 3
  serviceName: nats
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats}}
    spec:
      containers:
        - name: nats
          image: nats:2.11.9
          args: [--config, /etc/nats/nats.conf]
          readinessProbe: {tcpSocket: {port: 4222}}
          volumeMounts: [{name: data, mountPath: /data}, {name: config, mountPath: /etc/nats}]
      volumes: [{name: config, configMap: {name: nats}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
