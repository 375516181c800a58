spec:
  replicas: membership
  podDisruptionBudget:
    policy: membership
    maxUnavailable: membership
    minAvailable: membership
    unhealthyPodEvictionPolicy: inert
  clusterDomain: identity
  dataVolumeClaimSpec:
    '*': inert # The claims that exist keep theirs.
    resources: storage
    storageClassName: storage
  annotations: restart
  labels: restart
  upgradeChannel: inert # It only chooses which releases the status tells of.
  versionProbeTemplate: inert # A Job.
  podTemplate:
    '*': restart
    volumes: [storage, restart]
  containerTemplate:
    '*': restart
    image:
      repository: [restart, default=docker.io/clickhouse/clickhouse-keeper]
      tag: [version, restart, default=latest]
      hash: [version, restart]
    imagePullPolicy: [restart, default=IfNotPresent]
    volumeMounts: [storage, restart]
  settings: # Any change to the configuration restarts the members.
    extraConfig:
      '*': [restart, free-form]
      keeper_server: [identity, storage, restart, free-form]
    logger:
      '*': restart
      count: [restart, default=50]
      jsonLogs: [restart, default=false]
      level: [restart, default=trace]
      logToFile: [restart, default=true]
      size: [restart, default=1000M]
    tls: # For clients alone: it leaves Raft as it is.
      enabled: [restart, default=false]
      required: [restart, default=false]
      serverCertSecret: restart
      caBundle: inert # Keeper's pods do not mount it.
