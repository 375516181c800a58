# yaml-language-server: $schema=../schemas/api.schema.json
# Percona's MongoDB, in which each replica set is an ensemble, and so are the config servers.
group: psmdb.percona.com
kind: PerconaServerMongoDB
plural: perconaservermongodbs
scope: Namespaced
versions: [v1]
title: Percona MongoDB
role: declares

ensemble:
  engine: mongodb
  each: [spec.replsets, spec.sharding.configsvrReplSet]
  name: {field: $part.name, default: cfg}
  part: '{part}'
  when:
    all:
      - not: {field: spec.unmanaged, is: 'true'} # Otherwise its pods are members of another cluster's sets.
      - any: [{field: $part.name, set: true}, {field: spec.sharding.enabled, is: 'true'}] # The configuration servers have no name.
  groups:
    - size: {field: $part.size}
      podNames: '{name}-{part}-{ordinal}'
      budget: {field: $part.podDisruptionBudget, default: 1}
    - when: {field: $part.hidden.enabled, is: 'true'}
      each: $part.hidden
      size: {field: $group.size, default: 0}
      podNames: '{name}-{part}-hidden-{ordinal}'
    - when: {field: $part.arbiter.enabled, is: 'true'}
      each: $part.arbiter
      size: {field: $group.size, default: 0}
      arbiters: true
      podNames: '{name}-{part}-arbiter-{ordinal}'
    - each: $part.externalNodes
      when: {field: $group.votes, matches: '[1-9]'}
      outside: {field: $group.host}
  voters: {most: 7, odd: true}
  podLabels: {app.kubernetes.io/instance: '{name}', app.kubernetes.io/replset: '{part}'}
  membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
  stopped: {field: spec.pause, is: 'true'}
  rollout:
    manual: {field: spec.updateStrategy, is: OnDelete}
  image: {field: spec.image}
  resources: $group.resources
  restarts: [$group, spec]
  declaredElsewhere: [spec.replsets, spec.sharding, $part.hidden, $part.arbiter]
  storage:
    field: $group.volumeSpec
    claimName: {default: mongod-data}
    size: {field: $volume.persistentVolumeClaim.resources.requests.storage}
    class: $volume.persistentVolumeClaim.storageClassName
    hostPath: $volume.hostPath
    ephemeral:
      when:
        all:
          - {field: $volume.emptyDir, set: true}
          - {field: $volume.persistentVolumeClaim, set: false}
      reason: volumeSpec is an emptyDir
      fix: none
  weaknesses:
    unspread: {field: $part.affinity.antiAffinityTopologyKey, is: none}
    deletion-erases-data: {field: metadata.finalizers, matches: '(percona\.com/)?delete-psmdb-pvc'}
  refusals:
    - when:
        all:
          - {field: $part.size, matches: '[012]|\d*[02468]'}
          - not: {field: $part.arbiter.enabled, is: 'true'}
          - not: {field: spec.unsafeFlags.replsetSize, is: 'true'}
          - not: {field: spec.allowUnsafeConfigurations, is: 'true'}
      message: The operator does not run a replica set of an even size, or of fewer than 3.
      remedy: Use 3, 5 or 7.
    - when:
        all:
          - {field: $part.size, matches: '[012]|\d*[13579]'}
          - {field: $part.arbiter.enabled, is: 'true'}
          - not: {field: spec.unsafeFlags.replsetSize, is: 'true'}
          - not: {field: spec.allowUnsafeConfigurations, is: 'true'}
      message: Beside an arbiter, the operator runs only an even size of 4 or more.
      remedy: Use 4 or 6, or take the arbiter away.

fields:
  spec:
    replsets:
      name: identity
      size: membership
      volumeSpec: storage
      podDisruptionBudget: membership
      externalNodes: membership
      arbiter:
        '*': restart
        enabled: membership
        size: membership
        podDisruptionBudget: inert
      hidden:
        '*': restart
        enabled: membership
        size: membership
        volumeSpec: storage
        podDisruptionBudget: inert
      affinity: restart
      annotations: restart
      clusterRole: restart
      configuration: restart
      containerSecurityContext: restart
      env: restart
      envFrom: restart
      hookScript: restart
      hostAliases: restart
      labels: restart
      livenessProbe: restart
      nodeSelector: restart
      podSecurityContext: restart
      priorityClassName: restart
      readinessProbe: restart
      resources: restart
      runtimeClassName: restart
      serviceAccountName: restart
      sidecarPVCs: restart
      sidecarVolumes: restart
      sidecars: restart
      storage: restart
      terminationGracePeriodSeconds: restart
      tolerations: restart
      topologySpreadConstraints: restart
      expose: inert
      nonvoting: inert
      primaryPreferTagSelector: inert
      replsetOverrides: inert
      search: inert
      splitHorizons: inert
    sharding:
      enabled: [membership, restart]
      configsvrReplSet: like spec.replsets
      balancer: inert
      mongos: inert
    image: [version, restart]
    pause: membership
    unmanaged: membership
    updateStrategy: membership
    backup:
      '*': inert
      enabled: restart # Its agent is a container of each pod.
      image: restart
      resources: restart
    crVersion: restart
    imagePullPolicy: restart
    imagePullSecrets: restart
    initContainerSecurityContext: restart
    initImage: restart
    logcollector: restart
    pmm: restart
    schedulerName: restart
    secrets: restart
    tls: restart
    vault: restart
    allowUnsafeConfigurations: inert
    clusterServiceDNSMode: inert
    clusterServiceDNSSuffix: inert
    defaultRWConcern: inert
    enableExternalVolumeAutoscaling: inert
    enableVolumeExpansion: inert
    ignoreAnnotations: inert
    ignoreLabels: inert
    multiCluster: inert
    platform: inert
    revisionHistoryLimit: inert
    roles: inert
    search: inert
    storageScaling: inert
    unsafeFlags: inert
    upgradeOptions: inert
    users: inert
