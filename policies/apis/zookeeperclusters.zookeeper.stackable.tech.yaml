# yaml-language-server: $schema=../schemas/api.schema.json
# Stackable's ZooKeeper. The operator writes one static list for all role groups, and a new list restarts every server.
group: zookeeper.stackable.tech
kind: ZookeeperCluster
plural: zookeeperclusters
scope: Namespaced
versions: [v1alpha1]
title: Stackable
role: declares

ensemble:
  engine: zookeeper
  groups:
    - eachKey: spec.servers.roleGroups
      size: {field: $group.replicas, default: 1}
      firstId: {field: [$group.config.myidOffset, spec.servers.config.myidOffset], default: 1}
  podNames: '{name}-server-{group}-{ordinal}'
  podLabels: {app.kubernetes.io/name: zookeeper, app.kubernetes.io/instance: '{name}'}
  membership: {joining: together, removes: true}
  stopped: {field: spec.clusterOperation.stopped, is: 'true'}
  budget:
    field: spec.servers.roleConfig.podDisruptionBudget
    default: 1
    when:
      not: {field: spec.servers.roleConfig.podDisruptionBudget.enabled, is: 'false'}
  version: spec.image.productVersion
  memoryLimit: [$group.config.resources.memory.limit, spec.servers.config.resources.memory.limit]
  restarts: [$group, spec]
  declaredElsewhere: [spec.servers.roleGroups]
  storage:
    field: [$group.config.resources.storage.data, spec.servers.config.resources.storage.data]
    claimName: {default: data}
    size: {field: [$group.config.resources.storage.data.capacity, spec.servers.config.resources.storage.data.capacity], default: 1Gi}
    class: [$group.config.resources.storage.data.storageClass, spec.servers.config.resources.storage.data.storageClass]
  identity:
    authority of the peers: {field: spec.clusterConfig.tls.quorumSecretClass, default: tls}

fields:
  spec:
    image:
      '*': restart
      productVersion: [version, restart]
      pullPolicy: [restart, default=Always]
    clusterConfig:
      '*': restart
      tls:
        quorumSecretClass: [identity, restart, default=tls]
        serverSecretClass: [restart, default=tls]
    clusterOperation:
      stopped: membership
      reconciliationPaused: inert
    objectOverrides: restart
    servers:
      '*': restart
      config:
        '*': restart
        myidOffset: [identity, restart]
        resources:
          '*': restart
          storage: storage
      roleConfig:
        listenerClass: inert
        podDisruptionBudget: membership
      roleGroups:
        $key:
          '*': restart
          replicas: membership
          config: like spec.servers.config
