# yaml-language-server: $schema=../schemas/engine.schema.json
# Every node counts for the metadata store. Sources: RabbitMQ's guides to clustering, upgrades and quorum queues.
title: RabbitMQ
voting:
  mostFailures: 1 # a quorum queue has three members by default, however many nodes there are
memory:
  floor: 96Mi
actions: [leave]

recognition:
  cues: [rabbitmq]
  images: [rabbitmq]
  aliases: [rabbitmq, rabbitmq-ha]
  servers: [rabbitmq-server]
  lookAlikes: [rabbitmqadmin]
  requires: ['(?i)cluster_formation|peer_discovery|autocluster|join_cluster|cluster_nodes|RABBITMQ_CLUSTER_NODE_NAME']
  presumed: true

clustering:
  identities:
    name of the first node: [{env: RABBITMQ_NODENAME}, {env: RABBITMQ_NODE_NAME}]
  removing: Run rabbitmqctl forget_cluster_node for each, one at a time.
leaveCommands: ['.*rabbitmqctl.* (forget_cluster_node|reset)\b.*']

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami, /opt/bitnami]}
    directories:
      data: [{env: RABBITMQ_MNESIA_DIR}, {env: RABBITMQ_MNESIA_BASE}, {default: /bitnami/rabbitmq/mnesia}, {default: /opt/bitnami/rabbitmq/var/lib/rabbitmq/mnesia}]
  - directories:
      data: [{env: RABBITMQ_MNESIA_DIR}, {env: RABBITMQ_MNESIA_BASE}, {default: /var/lib/rabbitmq/mnesia}]
stockImages:
  - images: ['((.*/)?library/|docker\.io/)?rabbitmq([:@].*)?']
    volumes: [/var/lib/rabbitmq]

recovery: [{env: RABBITMQ_FORCE_BOOT}]
restarts:
  # A node that starts opens no listener, and is not "running", before it has heard from its peers.
  checksThatAwaitPeers:
    - tcp
    - '.*\b(node_health_check|check_running|check_port_connectivity|check_port_listener|check_virtual_hosts|check_(local_)?alarms|await_startup)\b.*'
    - '.*/api/(health|aliveness-test).*'

versions:
  tags: ['rabbitmq:(\d+\.\d+.*)']
  oldest: '3.6'
  newest: '4.3'
  gates:
    - {from: 3.7.18, to: '3.8'}
    - {from: '3.8', to: '3.9'}
    - {from: '3.9', to: '3.10'}
    - {from: '3.10', to: '3.11'}
    - {from: 3.11.18, to: '3.12'}
    - {from: '3.12', to: '3.13'}
    - {from: '3.13', to: '4.0'}
    - {from: '4.2', to: '4.3'}
  downgradeSteps: RabbitMQ supports no downgrade, so move the clients to a new cluster instead.

kubeblocks:
  serviceKinds: [rabbitmq]
  addOns:
    - definitions: 'rabbitmq(-v?\d.*)?'
      components: [rabbitmq/rabbitmq]
      volumes:
        data: [data]
