# yaml-language-server: $schema=../schemas/api.schema.json
# Aenix's EtcdCluster, whose operator hands the size straight to a StatefulSet.
group: etcd.aenix.io
kind: EtcdCluster
plural: etcdclusters
scope: Namespaced
versions: [v1alpha1]
title: Aenix
role: declares
reader: AenixReader

ensemble:
  engine: etcd
  peerAuthority: {secret: spec.security.tls.peerTrustedCASecret}
  size: {field: spec.replicas, default: 3}
  podLabels:
    app.kubernetes.io/name: etcd
    app.kubernetes.io/instance: '{name}'
    app.kubernetes.io/managed-by: etcd-operator
  membership: {joining: never, removes: false}
  spreading: spec.podTemplate.spec
  storage:
    field: spec.storage.volumeClaimTemplate.spec
    claimName: {field: spec.storage.volumeClaimTemplate.metadata.name, default: data}
    size: {field: spec.storage.volumeClaimTemplate.spec.resources.requests.storage, default: 4Gi}
    class: spec.storage.volumeClaimTemplate.spec.storageClassName
    ephemeral:
      when: {field: spec.storage.emptyDir, set: true}
      reason: the data is on an emptyDir
  identity:
    peer service: {field: spec.headlessServiceTemplate.metadata.name, default: '{name}-headless'}

fields:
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
