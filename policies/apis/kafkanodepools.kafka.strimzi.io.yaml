# yaml-language-server: $schema=../schemas/api.schema.json
# Some of the nodes of a Strimzi Kafka, whose file says how they are read.
group: kafka.strimzi.io
kind: KafkaNodePool
plural: kafkanodepools
scope: Namespaced
versions: [v1, v1beta2]
title: Strimzi
role: declares
scale: spec.replicas
partOf: {kind: Kafka, label: strimzi.io/cluster}

fields:
  spec:
    replicas: membership
    roles: [membership, restart]
    storage: storage
    resources: restart
    jvmOptions: restart
    template:
      '*': inert
      pod: restart
      kafkaContainer: restart
      initContainer: restart
