# yaml-language-server: $schema=../schemas/engine.schema.json
# The nodes that can be elected to lead. Sources: OpenSearch's docs on forming a cluster and on upgrades, and the common charts.
title: OpenSearch
memory:
  floor: 256Mi
  reservations:
    heap: [{env: OPENSEARCH_JAVA_OPTS, after: -Xmx}, {env: OPENSEARCH_HEAP_SIZE}]
# The engine keeps its own set of voters, and shrinks that as nodes go, down to three.
actions: []

recognition:
  cues: [opensearch]
  images: [opensearch]
  aliases: [opensearch, opensearch-cluster]
  servers: [opensearch]
  requires: ['(?i)(seed|unicast)[._]hosts|initial[._](master|cluster_manager)[._]nodes|OPENSEARCH_CLUSTER_HOSTS']
  unless: ['(?i)discovery[._]type\s*[=:]\s*["'']?single-node']
  presumed: true

clustering:
  roles:
    list: '(?m)(?:^\s*node\.roles|^OPENSEARCH_NODE_ROLES)[ \t]*[=:](.*(?:\n[ \t]*- .*)*)|^(?:\s*node\.master|OPENSEARCH_NODE_TYPE)[ \t]*[=:][ \t"'']*([^\s"'']+)'
    voter: '\b(master|cluster_manager)\b|^true$'
  siblings:
    labels: [app.kubernetes.io/name, chart]
    settings:
      - [{env: cluster.name}, {env: OPENSEARCH_CLUSTER_NAME}]
      - [{env: discovery.seed_hosts}, {env: discovery.zen.ping.unicast.hosts}, {env: OPENSEARCH_CLUSTER_HOSTS}]
  identities:
    name of the cluster: [{env: cluster.name}, {env: OPENSEARCH_CLUSTER_NAME}, {config: cluster.name}]

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{env: OPENSEARCH_DATA_DIR}, {default: /bitnami/opensearch/data}]
  - workingDirectory: /usr/share/opensearch
    directories:
      data: [{env: path.data}, {config: path.data}, {default: data}]
stockImages:
  - images: ['(.*/)?opensearchproject/opensearch[:@].*']
    keepsDefaults: true
  - {images: ['.*bitnami.*'], keepsDefaults: true}

quorumChecks: ['.*/_cluster/health.*']
localChecks: ['.*local=true.*', '.*\.es_start_file.*'] # Elastic's chart asks only until the node has joined once

versions:
  tags: ['opensearch.*:(\d+\.\d+.*)']
  oldest: '1.0'
  newest: '3.6'
  gates:
    - {from: '2.0', to: '3.0'}
  downgradeSteps: A node does not start on the data of a later release, so restore a snapshot into a new cluster instead.
  noPatchDowngrades: true

kubeblocks:
  addOns:
    - definitions: 'opensearch(-core)?(-v?\d.*)?'
      volumes:
        data: [data]
