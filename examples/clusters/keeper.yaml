apiVersion: quorate.dev/v1alpha1
kind: QuorumCluster
metadata:
  name: keeper
spec:
  engine: clickhouse-keeper
  version: 25.8.11.66
  replicas: 3
  resources:
    requests: {cpu: 250m, memory: 1Gi}
    limits: {memory: 1Gi}
  storage: {size: 8Gi}
  config:
    keeper_server.coordination_settings.session_timeout_ms: 30000
