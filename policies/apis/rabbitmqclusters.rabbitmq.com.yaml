# yaml-language-server: $schema=../schemas/api.schema.json
# RabbitMQ's own operator.
group: rabbitmq.com
kind: RabbitmqCluster
plural: rabbitmqclusters
scope: Namespaced
versions: [v1beta1]
title: RabbitMQ
role: declares

ensemble:
  engine: rabbitmq
  size: {field: [spec.override.statefulSet.spec.replicas, spec.replicas], default: 1}
  podNames: '{name}-server-{ordinal}'
  podLabels: {app.kubernetes.io/name: '{name}', app.kubernetes.io/component: rabbitmq}
  membership:
    joining: singly
    removes: false
    noShrinking: the operator refuses to remove a node, and then applies no other edit either
  rollout:
    manual: {field: spec.override.statefulSet.spec.updateStrategy.type, is: OnDelete}
    maxUnavailable: spec.override.statefulSet.spec.updateStrategy.rollingUpdate.maxUnavailable
  image: {field: spec.image}
  resources: spec.resources
  storage:
    field: spec.persistence
    claimName: {default: persistence}
    size:
      field: ['spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name=persistence].spec.resources.requests.storage', spec.persistence.storage]
      default: 10Gi
    class: ['spec.override.statefulSet.spec.volumeClaimTemplates[metadata.name=persistence].spec.storageClassName', spec.persistence.storageClassName]
    ephemeral:
      when: {field: spec.persistence.storage, matches: '0+(\.0*)?[A-Za-z]*'}
      reason: a storage of 0 means an emptyDir
      fix: 10Gi
  weaknesses:
    deletion-erases-data: {field: spec} # It owns its claims.
    # A node waits to stop until no queue needs it, but no longer than this.
    checks-off: {field: spec.terminationGracePeriodSeconds, matches: '[0-5]?\d'}

fields:
  spec:
    replicas: membership
    image: [version, restart, written-back]
    imagePullSecrets: [restart, written-back]
    persistence:
      storage: storage
      storageClassName: storage
      emptyDir: restart
    override:
      service: inert
      statefulSet:
        metadata: inert
        spec:
          '*': inert
          replicas: membership
          updateStrategy: membership
          volumeClaimTemplates: storage
          template: restart
    terminationGracePeriodSeconds: [restart, default=604800]
    delayStartSeconds: [restart, default=30]
    resources: [restart, written-back]
    affinity: restart
    rabbitmq: restart
    secretBackend: restart
    tls: restart
    tolerations: restart
    autoEnableAllFeatureFlags: inert
    service: inert
    skipPostDeploySteps: inert
