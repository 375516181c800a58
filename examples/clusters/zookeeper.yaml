apiVersion: quorate.dev/v1alpha1
kind: QuorumCluster
metadata:
  name: zk
spec:
  engine: zookeeper
  version: 3.9.5
  replicas: 3
  resources:
    requests: {cpu: 250m, memory: 1Gi}
    limits: {memory: 1Gi}
  storage: {size: 8Gi}
  config:
    maxClientCnxns: 200
