apiVersion: db.example.com/v1
kind: Rqlite
metadata: {name: kv, namespace: db}
spec:
  nodes: 5
  disk: {size: 10Gi}
