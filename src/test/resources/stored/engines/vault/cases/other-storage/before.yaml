apiVersion: v1
kind: ConfigMap
metadata: {name: vault}
data:
  server.hcl: |
    // storage "raft" { path = "/vault/data" }
    storage "consul" { path = "vault/" }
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
          volumeMounts: [{name: config, mountPath: /vault/config}]
      volumes: [{name: config, configMap: {name: vault}}]
