# yaml-language-server: $schema=../schemas/engine.schema.json
# Vault with Raft storage. Sources: its docs on integrated storage, autopilot and upgrades, and its Helm chart.
title: Vault
memory:
  floor: 16Mi
# A new node votes only once it is stable. By default a dead one is never removed.
actions: [leave]

recognition:
  cues: [vault]
  images: [vault, vault-enterprise]
  aliases: [vault, vault-enterprise]
  servers: [vault server]
  lookAlikes: [vault agent, vault proxy]
  requires: ['(^|[\s{,"=])storage"?[\s:=\[{]+"?raft\b'] # in HCL or JSON
  unless: ['\s--?dev(=true)?(\s|$)']
configVariables: [VAULT_LOCAL_CONFIG] # the image's entry point writes it to a file

clustering:
  identities:
    id of the first node: [{env: VAULT_RAFT_NODE_ID}, {config: node_id}, {default: the one that it drew}]
  removing: Run vault operator raft remove-peer for each, one at a time, before it stops.
leaveCommands: ['.*vault operator raft remove-peer.*']

layouts:
  - directories:
      data: [{env: VAULT_RAFT_PATH}, {config: raft path}]
data:
  backends:
    - {pattern: 'operator\s+migrate|storage_destination'}
    - pattern: '(?:^|[\s{,"=])storage"?[\s:=\[{]+"?(raft|file|consul|inmem|etcd|zookeeper|s3|gcs|azure|dynamodb|postgresql|mysql|mssql|cockroachdb|cassandra|couchdb|spanner|swift|oci|alicloudoss|aerospike|foundationdb|manta)\b'
      name: $1 storage

recovery: [{flag: -recovery}] # makes a cluster of one
restarts:
  byHand: true # standbys first, and the active node last
  unsealedBy: '(^|[\s{,"=])seal"?[\s:=\[{]+"?\w|_SEAL_TYPE='
# Only the active node passes, unless standbys are let through.
quorumChecks: ['/v1/sys/health(\?.*)?']
localChecks: ['.*[?&](standbyok(=true|=1|&|$)|standbycode=[23]).*']

versions:
  tags: ['vault(?:-enterprise)?:(\d+\.\d+.*)']
  oldest: '1.0'
  downgradeSteps: The way back needs a snapshot from before the upgrade.
