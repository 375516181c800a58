# What `ci/oracle systems` tries. A base is the manifest of its engine after the steps of `fit`, and gets the edits for its size and its own.
edits:
  3:
    - set $set/spec/template/metadata/annotations/restarted once
    - set $set/spec/replicas 1
    - set $set/spec/replicas 5
    - remove $mount
  5:
    - set $set/spec/replicas 3
bases:
  - name: kafka
    engine: kafka
    edits:
      - set $set/spec/replicas 5 ; env KAFKA_CONTROLLER_QUORUM_VOTERS 0@kafka-0.kafka:9093,1@kafka-1.kafka:9093,2@kafka-2.kafka:9093,3@kafka-3.kafka:9093,4@kafka-4.kafka:9093
  - name: kafka-5
    engine: kafka
    fit:
      - set $set/spec/replicas 5
      - env KAFKA_CONTROLLER_QUORUM_VOTERS 0@kafka-0.kafka:9093,1@kafka-1.kafka:9093,2@kafka-2.kafka:9093,3@kafka-3.kafka:9093,4@kafka-4.kafka:9093
  - {name: mongodb, engine: mongodb}
  - {name: mongodb-5, engine: mongodb, fit: [set $set/spec/replicas 5]}
  - {name: rabbitmq, engine: rabbitmq}
  - {name: rabbitmq-5, engine: rabbitmq, fit: [set $set/spec/replicas 5]}
  - {name: consul, engine: consul}
  - {name: consul-5, engine: consul, fit: [set $set/spec/replicas 5]}
  - {name: consul-leaving, engine: consul, fit: [replace $config/data false true]}
  - {name: nats, engine: nats}
  - {name: nats-5, engine: nats, fit: [set $set/spec/replicas 5]}
