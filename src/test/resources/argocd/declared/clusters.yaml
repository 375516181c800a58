# Both are the lab's API server. The test adds the credentials.
apiVersion: v1
kind: Secret
metadata:
  name: east
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: cluster, env: prod, example.com/size: large}
  annotations: {zones: '["a", "b"]'}
stringData: {name: East_1, server: 'https://10.88.0.1:6443'}
---
apiVersion: v1
kind: Secret
metadata:
  name: west
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: cluster, env: dev}
stringData: {name: west, server: 'https://127.0.0.1:6443'}
