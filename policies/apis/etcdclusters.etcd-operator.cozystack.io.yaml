# The operator replaces no pod. What is inert here reaches only the members that it creates later.
spec:
  replicas: membership
  version: version
  storage:
    medium: storage
    size: storage
    storageClassName: storage
  tls:
    peer: identity
    client: inert # The CRD refuses any change, as it does to the next two.
  auth: inert
  bootstrap: inert
  additionalMetadata: inert
  affinity: inert
  imagePullSecrets: inert
  options: inert
  progressDeadlineSeconds: inert
  resources: inert
  topologySpreadConstraints: inert
