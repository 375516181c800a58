# yaml-language-server: $schema=../schemas/api.schema.json
# The cluster of Quorate's own operator.
group: quorate.dev
kind: QuorumCluster
plural: quorumclusters
scope: Namespaced
title: QuorumCluster
role: declares
reader: QuorumClusterReader
scale: spec.replicas
operatorAccount: system:serviceaccount:quorate:quorate-operator
ownerGroups: [] # Its operator makes pods itself.

# The reader refuses a key that is not listed here.
fields:
  spec:
    engine: identity
    version: version
    image: [version, restart]
    imagePullSecrets: restart
    replicas: membership
    resources:
      '*': restart
      requests: restart
      limits: restart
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
    placement:
      '*': restart
      nodeSelector: restart
      tolerations: restart
      affinity: restart
      topologySpreadConstraints: restart
      priorityClassName: restart
    podLabels: [restart, free-form]
    podAnnotations: [restart, free-form]
    backup:
      schedule: inert
      keep: inert
      storage:
        size: inert
        storageClassName: inert
      s3:
        bucket: inert
        prefix: inert
        endpoint: inert
        region: inert
        credentialsSecret: inert
    adopt:
      statefulSet: inert
      authoritySecret: inert
      passwordSecret:
        name: inert
        key: inert
      tokenKeySecret:
        name: inert
        key: inert
    restore:
      backup: inert
      s3:
        bucket: inert
        prefix: inert
        endpoint: inert
        region: inert
        credentialsSecret: inert
        key: inert
      claim:
        name: inert
        file: inert
