apiVersion: apps/v1
kind: StatefulSet
metadata: {name: mongodb}
spec:
  replicas: 3
  serviceName: mongodb
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector: {matchLabels: {app: mongodb}}
  template:
    metadata: {labels: {app: mongodb}}
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: server
          image: mongo:8.3.7
          args: [--replSet, rs0, --bind_ip, $(POD_IP), --dbpath, /data/db, --nounixsocket, --oplogSize, "100", --wiredTigerCacheSizeGB, "0.25"]
          env:
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          readinessProbe: {tcpSocket: {port: 27017}}
          volumeMounts:
            - {name: data, mountPath: /data/db}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: mongodb}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: mongodb}}}
