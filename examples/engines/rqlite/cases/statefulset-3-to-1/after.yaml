apiVersion: apps/v1
kind: StatefulSet
metadata: {name: rqlite, namespace: db}
spec:
  replicas: 1
  serviceName: rqlite
  selector: {matchLabels: {app: rqlite}}
  template:
    metadata: {labels: {app: rqlite}}
    spec:
      containers:
        - name: rqlite
          image: rqlite/rqlite:8.36.0
          volumeMounts: [{name: data, mountPath: /rqlite/file}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
