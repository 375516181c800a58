apiVersion: v1
kind: ConfigMap
metadata: {name: vault}
data:
  server.hcl: |
    listener "tcp" { address = "[::]:8200" }
    storage "raft" { path = "/vault/raft" }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: vault}
spec:
  replicas: 3
  serviceName: vault
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: vault}}
  template:
    metadata: {labels: {app: vault}}
    spec:
      containers:
        - name: vault
          image: hashicorp/vault:1.20.1
          args: [server]
          readinessProbe: {tcpSocket: {port: 8200}}
          volumeMounts: [{name: data, mountPath: /vault/data}, {name: config, mountPath: /vault/config}]
      volumes: [{name: config, configMap: {name: vault}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
