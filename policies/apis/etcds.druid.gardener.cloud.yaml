# yaml-language-server: $schema=../schemas/api.schema.json
# Gardener's Etcd.
group: druid.gardener.cloud
kind: Etcd
plural: etcds
scope: Namespaced
versions: [v1alpha1]
title: Druid
role: declares
reader: DruidReader
scale: spec.replicas

ensemble:
  engine: etcd
  peerAuthority: {secret: spec.etcd.peerUrlTls.tlsCASecretRef.name, key: {field: spec.etcd.peerUrlTls.tlsCASecretRef.dataKey}}
  size: {field: spec.replicas}
  podLabels:
    app.kubernetes.io/part-of: '{name}'
    app.kubernetes.io/managed-by: etcd-druid
  membership: {joining: singly, removes: false} # Its sidecars add learners.
  budget: keeps-quorum
  image: {field: spec.etcd.image}
  resources: spec.etcd.resources
  sidecarResources: [spec.backup.resources]
  defaults:
    spec.etcd.resources: {requests: {cpu: 50m, memory: 128Mi}}
    spec.backup.resources: {requests: {cpu: 50m, memory: 128Mi}}
  spreading: spec.schedulingConstraints
  storage:
    field: spec.volumeClaimTemplate
    claimName: {field: spec.volumeClaimTemplate, default: '{name}'}
    size: {field: spec.storageCapacity, default: 16Gi}
    class: spec.storageClass
  identity:
    peer scheme: {field: spec.etcd.peerUrlTls, whenSet: https, default: http, effect: migrates}
    peer port: {field: spec.etcd.serverPort, default: '2380', effect: migrates}
    prefix of the members' names: {field: spec.memberNamePrefix, default: none}

fields:
  metadata:
    '*': inert
    annotations:
      # Others only put edits off, which are judged when they are made.
      '*': inert
      druid.gardener.cloud/disable-etcd-runtime-component-creation: membership
  spec:
    replicas: membership
    memberNamePrefix: identity
    storageCapacity: storage
    storageClass: storage
    volumeClaimTemplate: storage
    selector: inert # The operator makes its own.
    annotations: restart
    labels: restart
    priorityClassName: restart
    runAsRoot: [restart, default=false]
    schedulingConstraints: restart
    sharedConfig:
      autoCompactionMode: [restart, default=periodic]
      autoCompactionRetention: [restart, default=30m]
    etcd: # The pods carry a checksum of etcd's configuration.
      image: [version, restart]
      serverPort: [identity, restart, default=2380]
      peerUrlTls:
        '*': [identity, restart]
        skipClientSANVerification: [restart, default=false]
        clientTLSSecretRef: inert
        tlsCASecretRef: like spec.etcd.clientUrlTls.tlsCASecretRef
      additionalAdvertisePeerURLs: restart # The members keep their own addresses too.
      bootstrapWithExistingCluster:
        members: [membership, restart]
        clientEndpoints: restart
      authSecretRef: inert
      backendBboltFreelistType: [restart, default=array]
      clientPort: [restart, default=2379]
      clientService: inert
      clientUrlTls:
        '*': restart
        tlsCASecretRef:
          '*': restart
          dataKey: [restart, default=ca.crt]
      defragmentationSchedule: restart
      enableGRPCGateway: [restart, default=false]
      etcdDefragTimeout: [restart, default=15m]
      heartbeatDuration: [restart, default=10s]
      metrics: [restart, default=basic]
      quota: [restart, default=8Gi]
      resources: restart
      snapshotCount: [restart, default=10000]
      wrapperPort: [restart, default=9095]
    backup: # A sidecar of each member.
      '*': restart
      snapshotCompaction: inert # A Job.
      deltaSnapshotMemoryLimit: [restart, default=100Mi]
      enableProfiling: [restart, default=false]
      etcdSnapshotTimeout: [restart, default=15m]
      garbageCollectionPolicy: [restart, default=LimitBased]
      maxBackupsLimitBasedGC: [restart, default=7]
      port: [restart, default=8080]
      tls: like spec.etcd.clientUrlTls
