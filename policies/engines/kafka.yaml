# yaml-language-server: $schema=../schemas/engine.schema.json
# Kafka's own quorum (KRaft). Sources: its docs on KRaft and on upgrades, and the start scripts of the images.
title: Kafka
memory:
  floor: 128Mi
  reservations:
    heap: [{env: KAFKA_HEAP_OPTS, after: -Xmx}]
actions: [join, leave]

recognition:
  cues: [kafka, cp-server]
  images: [kafka, kafka-native, cp-kafka, cp-server]
  aliases: [kafka, kafka-native, cp-kafka, cp-server]
  servers: [kafka-server-start.sh, kafka-server-start]
  lookAlikes:
    - connect-distributed.sh
    - connect-distributed
    - connect-standalone.sh
    - connect-mirror-maker.sh
    - kafka-mirror-maker.sh
    - zookeeper-server-start.sh
    - zookeeper-server-start
    - kafka-console-consumer.sh
    - kafka-console-producer.sh
  requires: ['(?i)process[._]roles']

clustering:
  roles:
    list: '(?m)(?:^KAFKA_(?:CFG_)?PROCESS_ROLES|process\.roles)[ \t]*=[ \t]*["'']?([^\n"'']+)'
    voter: controller
  joinsByHand: true
  joinsWith: '(?i)controller[._]quorum[._]auto[._]join[._]enable\s*=\s*true'
  fixed:
    with: '(?i)controller[._]quorum[._]voters[ \t]*=[ \t]*["'']?[\d$]'
    reason: a quorum that is listed in controller.quorum.voters cannot change while it runs
    growsSince: '3.8' # Earlier releases compare the list with the voters on their disk, and exit.
  siblings: {labels: [app.kubernetes.io/instance, app.kubernetes.io/name]}
  identities:
    cluster id: [{env: KAFKA_KRAFT_CLUSTER_ID}, {env: KAFKA_CLUSTER_ID}, {env: CLUSTER_ID}]
  adding: In a dynamic quorum, add each with kafka-metadata-quorum.sh add-controller once it has caught up. Kafka does not support growing a static one while it runs.
  removing: Run kafka-metadata-quorum.sh remove-controller for each before it stops.

peers:
  from: [{env: KAFKA_CFG_CONTROLLER_QUORUM_VOTERS}, {env: KAFKA_CONTROLLER_QUORUM_VOTERS}, {config: controller.quorum.voters}]
  entry: '(\d+)@([^:,\s"'']+)(?::\d+)?'
  binding: true
  discovery: [{env: KAFKA_CFG_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS}, {env: KAFKA_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS}, {config: controller.quorum.bootstrap.servers}]
  marks:
    server id: '^(\d+)@'
    peer service: '@[a-z0-9-]+-\d+\.([^.:]+)'
    peer port: ':(\d+)$'

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{env: KAFKA_CFG_LOG_DIRS}, {env: KAFKA_CFG_LOG_DIR}, {config: log.dirs}, {config: log.dir}, {default: /bitnami/kafka/data}]
      metadata log: [{env: KAFKA_CFG_METADATA_LOG_DIR}, {config: metadata.log.dir}]
  - when: {images: ['(.*/)?cp-(kafka|server)[:@].*']}
    directories:
      data: [{env: KAFKA_LOG_DIRS}, {config: log.dirs}, {default: /var/lib/kafka/data}]
      metadata log: [{env: KAFKA_METADATA_LOG_DIR}, {config: metadata.log.dir}]
  # Apache's image declares a volume at /var/lib/kafka/data, and does not use it unless it is told to.
  - directories:
      data: [{env: KAFKA_LOG_DIRS}, {env: KAFKA_LOG_DIR}, {config: log.dirs}, {config: log.dir}, {default: /tmp/kafka-logs}]
      metadata log: [{env: KAFKA_METADATA_LOG_DIR}, {config: metadata.log.dir}]
stockImages:
  - images: ['(.*/)?(apache/kafka|confluentinc/cp-(kafka|server))[:@].*']
    keepsDefaults: true
    volumes: [/var/lib/kafka/data]
    scripts: [/etc/kafka/docker/run, /etc/confluent/docker/run]
  - images: ['.*bitnami.*']
    keepsDefaults: true
    scripts: [/entrypoint.sh, /run.sh, /opt/bitnami/scripts/kafka/entrypoint.sh, /opt/bitnami/scripts/kafka/run.sh]

data:
  backends:
    - {pattern: '(?i)zookeeper[._]metadata[._]migration[._]enable\s*=\s*true'}
    - {pattern: '(?i)process[._]roles[ \t]*=[ \t]*\S', name: KRaft}
    - {pattern: '(?i)zookeeper[._]connect[ \t]*=[ \t]*\S', name: ZooKeeper}
  copies:
    holder: broker
    variablePrefixes: [KAFKA_CFG_, KAFKA_]
    otherDefaults: ['.*bitnami.*', '.*-debian-\d+-r\d+.*']
    settings:
      default.replication.factor: {}
      min.insync.replicas: {minimumOf: default.replication.factor}
      offsets.topic.replication.factor: {default: 3}
      transaction.state.log.replication.factor: {}
      transaction.state.log.min.isr: {minimumOf: transaction.state.log.replication.factor}

# Confluent's tags count its platform's releases, so they are left out.
versions:
  tags: ['kafka(?:-native)?:(?:.*-kafka-)?([2-4]\..*)']
  oldest: '2.0'
  newest: '4.3'
  gates:
    - {from: '3.3', to: '4.0'}
  formats:
    - {since: '4.0', what: new level of metadata}
    - {since: '4.3', what: new level of metadata}

kubeblocks:
  serviceKinds: [kafka-controller]
  addOns:
    - definitions: 'kafka-(combine|controller)(-v?\d.*)?'
      components: [kafka/kafka-combine, kafka/kafka-controller]
      volumes:
        metadata log: [metadata]
      lacks: [join, leave]
