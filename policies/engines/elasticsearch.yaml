# yaml-language-server: $schema=../schemas/engine.schema.json
# The nodes that can be elected to lead. Sources: Elastic's docs on discovery, voting and upgrades, and the common charts.
title: Elasticsearch
memory:
  floor: 256Mi
  reservations:
    heap: [{env: ES_JAVA_OPTS, after: -Xmx}, {env: ELASTICSEARCH_HEAP_SIZE}]
# The engine keeps its own set of voters, and shrinks that as nodes go, down to three.
actions: []

recognition:
  cues: [elasticsearch]
  images: [elasticsearch, elasticsearch-oss]
  aliases: [elasticsearch, elasticsearch-oss, eck-elasticsearch]
  servers: [elasticsearch]
  requires: ['(?i)(seed|unicast)[._]hosts|initial[._](master|cluster_manager)[._]nodes|ELASTICSEARCH_CLUSTER_HOSTS']
  unless: ['(?i)discovery[._]type\s*[=:]\s*["'']?single-node']
  presumed: true

clustering:
  roles:
    list: '(?m)(?:^\s*node\.roles|^ELASTICSEARCH_NODE_ROLES)[ \t]*[=:](.*(?:\n[ \t]*- .*)*)|^(?:\s*node\.master|ELASTICSEARCH_NODE_TYPE)[ \t]*[=:][ \t"'']*([^\s"'']+)'
    voter: '\b(master|cluster_manager)\b|^true$'
  siblings:
    labels: [app.kubernetes.io/name, chart]
    settings:
      - [{env: cluster.name}, {env: ELASTICSEARCH_CLUSTER_NAME}]
      - [{env: discovery.seed_hosts}, {env: discovery.zen.ping.unicast.hosts}, {env: ELASTICSEARCH_CLUSTER_HOSTS}]
  identities:
    name of the cluster: [{env: cluster.name}, {env: ELASTICSEARCH_CLUSTER_NAME}, {config: cluster.name}]

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{env: ELASTICSEARCH_DATA_DIR}, {default: /bitnami/elasticsearch/data}]
  - workingDirectory: /usr/share/elasticsearch
    directories:
      data: [{env: path.data}, {config: path.data}, {default: data}]
stockImages:
  - images: ['(.*/)?elasticsearch/elasticsearch(-oss)?[:@].*', '((.*/)?library/|docker\.io/)?elasticsearch([:@].*)?']
    keepsDefaults: true
  - {images: ['.*bitnami.*'], keepsDefaults: true}

quorumChecks: ['.*/_cluster/health.*']
localChecks: ['.*local=true.*', '.*\.es_start_file.*'] # Elastic's chart asks only until the node has joined once

versions:
  tags: ['elasticsearch.*:(\d+\.\d+.*)']
  oldest: '5.0'
  newest: '9.3'
  gates:
    - {from: '5.6', to: '6.0'}
    - {from: '6.8', to: '7.0'}
    - {from: '7.17', to: '8.0'}
    - {from: '8.18', to: '9.0'}
  downgradeSteps: A node does not start on the data of a later release, so restore a snapshot into a new cluster instead.
  noPatchDowngrades: true

kubeblocks:
  addOns:
    - definitions: 'elasticsearch-master(-v?\d.*)?'
      volumes:
        data: [data]
