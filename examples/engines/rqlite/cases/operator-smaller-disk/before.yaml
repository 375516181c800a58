apiVersion: db.example.com/v1
kind: Rqlite
metadata: {name: kv, namespace: db}
spec:
  nodes: 3
  disk: {size: 10Gi}
