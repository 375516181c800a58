spec:
  engine: identity
  version: version
  image: [version, restart]
  imagePullSecrets: restart
  replicas: membership
  resources: restart
  storage:
    size: storage
    storageClassName: storage
  tls:
    enabled: identity
  terminationPolicy: storage
  config: [restart, free-form]
  offlineMembers: membership
  stopped: membership
  paused: inert
  finalizeVersion: version
  progressDeadlineSeconds: inert
  placement: restart
  podLabels: [restart, free-form]
  podAnnotations: [restart, free-form]
