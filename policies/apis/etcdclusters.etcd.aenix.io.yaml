spec:
  replicas: membership
  podDisruptionBudgetTemplate:
    metadata: inert
    spec:
      maxUnavailable: membership
      minAvailable: membership
  headlessServiceTemplate:
    metadata:
      name: identity
      annotations: inert
      labels: inert
  serviceTemplate: inert # For clients alone.
  options: [identity, storage, restart, free-form]
  security:
    enableAuth: inert # The operator sets it through etcd's API.
    tls:
      peerSecret: [identity, restart]
      peerTrustedCASecret: restart
      serverSecret: restart
      serverTrustedCASecret: inert # Only the operator reads it.
      clientSecret: restart
      clientTrustedCASecret: restart
  storage:
    emptyDir: [storage, restart]
    volumeClaimTemplate:
      apiVersion: inert
      kind: inert
      status: inert
      metadata:
        name: storage
        annotations: inert
        labels: inert
      spec:
        '*': inert # The claims that exist keep theirs.
        resources: [storage, restart] # The size sets etcd's quota.
        storageClassName: storage
  podTemplate:
    metadata:
      annotations: restart
      labels: restart
      name: inert
    spec:
      '*': restart
      volumes: [storage, restart]
      containers:
        '*': restart
        image: [version, restart]
        args: [identity, storage, restart]
        env: [storage, restart]
        volumeMounts: [storage, restart]
