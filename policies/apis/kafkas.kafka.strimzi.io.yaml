# yaml-language-server: $schema=../schemas/api.schema.json
# Strimzi's Kafka. Its nodes are declared by its KafkaNodePools, and up to Strimzi 0.45 it may have a ZooKeeper.
group: kafka.strimzi.io
kind: Kafka
plural: kafkas
scope: Namespaced
versions: [v1, v1beta2]
title: Strimzi
role: declares

ensembles:
  - engine: kafka
    when:
      any:
        - {field: spec.zookeeper, set: false}
        - {field: 'metadata.annotations["strimzi.io/kraft"]', matches: migration|rollback|enabled}
    groups:
      - eachPart: KafkaNodePool
        size: {field: $group.spec.replicas}
        votes: {field: $group.spec.roles, matches: controller}
        holdsCopies: {field: $group.spec.roles, matches: broker}
        podNames: '{name}-{group}-{ordinal}'
        ordinals: $group.status.nodeIds
        resources: [$group.spec.resources, spec.kafka.resources]
        reservations:
          heap: {field: [$group.spec.jvmOptions.-Xmx, spec.kafka.jvmOptions.-Xmx]}
        spreading: [$group.spec.template.pod, spec.kafka.template.pod]
        restarts: [$group.spec, spec.kafka]
        storage:
          field: $group.spec.storage
          claimName: {default: data}
          volumes:
            when: {field: $group.spec.storage.type, is: jbod}
            each: $group.spec.storage.volumes
            name: {field: $volume.id}
            claimName: {default: 'data-{volume}'}
          size: {field: $volume.size}
          class: $volume.class
          ephemeral:
            when: {field: $volume.type, is: ephemeral}
            reason: the storage is of the type ephemeral
            fix: none
      # Brokers beside a ZooKeeper, which only hold copies.
      - when:
          all:
            - {field: spec.zookeeper, set: true}
            - not: {field: 'metadata.annotations["strimzi.io/node-pools"]', is: enabled}
        size: {field: spec.kafka.replicas, default: 0}
        votes: {field: spec.zookeeper, set: false}
        holdsCopies: {field: spec.kafka}
        podNames: '{name}-kafka-{ordinal}'
    podLabels: {strimzi.io/cluster: '{name}', strimzi.io/name: '{name}-kafka'}
    founded: {field: status.clusterId, set: true}
    membership:
      joining: singly
      removes: true
      noGrowth: Strimzi's quorum of controllers is static
      noShrinking: Strimzi's quorum of controllers is static
    budget: {field: spec.kafka.template.podDisruptionBudget, default: 1}
    version: spec.kafka.version
    dataVersion: [spec.kafka.metadataVersion, spec.kafka.version]
    settings: spec.kafka.config
    backends:
      - name: KRaft
        when:
          any:
            - {field: spec.zookeeper, set: false}
            - {field: 'metadata.annotations["strimzi.io/kraft"]', is: enabled}
      - name: ZooKeeper
        when:
          all:
            - {field: spec.zookeeper, set: true}
            - not: {field: 'metadata.annotations["strimzi.io/kraft"]', matches: migration|rollback}
    weaknesses:
      deletion-erases-data:
        any:
          - {field: $group.spec.storage.deleteClaim, is: 'true'}
          - {field: '$group.spec.storage.volumes[deleteClaim=true].deleteClaim', is: 'true'}

  - engine: zookeeper
    part: zookeeper
    each: spec.zookeeper
    when:
      not: {field: 'metadata.annotations["strimzi.io/kraft"]', is: enabled}
    size: {field: $part.replicas, minimum: 1}
    podNames: '{name}-zookeeper-{ordinal}'
    podLabels: {strimzi.io/cluster: '{name}', strimzi.io/name: '{name}-zookeeper'}
    membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
    budget: {field: $part.template.podDisruptionBudget, default: 1}
    resources: $part.resources
    reservations:
      heap: {field: $part.jvmOptions.-Xmx}
    spreading: $part.template.pod
    restarts: [$part]
    storage:
      field: $part.storage
      claimName: {default: data}
      size: {field: $volume.size}
      class: $volume.class
      ephemeral:
        when: {field: $volume.type, is: ephemeral}
        reason: the storage is of the type ephemeral
        fix: none
    weaknesses:
      deletion-erases-data: {field: $part.storage.deleteClaim, is: 'true'}
      handing-over: {field: 'metadata.annotations["strimzi.io/kraft"]', is: migration}

fields:
  spec:
    kafka:
      replicas: membership
      version: [version, restart]
      metadataVersion: version
      config: [restart, free-form]
      storage: inert # Only brokers beside a ZooKeeper take it.
      template:
        '*': inert
        pod: restart
        kafkaContainer: restart
        initContainer: restart
        podDisruptionBudget:
          maxUnavailable: membership
          metadata: inert
      image: restart
      listeners: restart
      authorization: restart
      rack: restart
      brokerRackInitImage: restart
      livenessProbe: restart
      readinessProbe: restart
      jvmOptions: restart
      jmxOptions: restart
      resources: restart
      metricsConfig: restart
      tieredStorage: restart
      quotas: restart
      logging: inert
    zookeeper:
      replicas: membership
      storage: storage
      template:
        '*': inert
        pod: restart
        zookeeperContainer: restart
        podDisruptionBudget:
          maxUnavailable: membership
          metadata: inert
      image: restart
      config: restart
      livenessProbe: restart
      readinessProbe: restart
      jvmOptions: restart
      jmxOptions: restart
      resources: restart
      metricsConfig: restart
      logging: restart
    entityOperator: inert
    clusterCa: inert
    clientsCa: inert
    cruiseControl: inert
    jmxTrans: inert
    kafkaExporter: inert
    maintenanceTimeWindows: inert
