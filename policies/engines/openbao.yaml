# yaml-language-server: $schema=../schemas/engine.schema.json
# OpenBao with Raft storage. Sources: its docs on integrated storage, autopilot and upgrades, and its Helm chart.
title: OpenBao
memory:
  floor: 16Mi
# A new node votes only once it is stable. By default a dead one is never removed.
actions: [leave]

recognition:
  cues: [bao]
  images: [openbao, 'openbao-(hsm-)?ubi']
  aliases: [openbao, 'openbao-(hsm-)?ubi']
  servers: [bao server]
  lookAlikes: [bao agent, bao proxy]
  requires: ['(^|[\s{,"=])storage"?[\s:=\[{]+"?raft\b'] # in HCL or JSON
  unless: ['\s--?dev(=true)?(\s|$)']
configVariables: [BAO_LOCAL_CONFIG] # the image's entry point writes it to a file

clustering:
  identities:
    id of the first node: [{env: BAO_RAFT_NODE_ID}, {env: VAULT_RAFT_NODE_ID}, {config: node_id}, {default: the one that it drew}]
  removing: Run bao operator raft remove-peer for each, one at a time, before it stops.
leaveCommands: ['.*bao operator raft remove-peer.*']

layouts:
  - directories:
      data: [{env: BAO_RAFT_PATH}, {env: VAULT_RAFT_PATH}, {config: raft path}]
data:
  backends:
    - {pattern: 'operator\s+migrate|storage_destination'}
    - pattern: '(?:^|[\s{,"=])storage"?[\s:=\[{]+"?(raft|file|inmem|postgresql)\b'
      name: $1 storage

recovery: [{flag: -recovery}] # makes a cluster of one
restarts:
  byHand: true # standbys first, and the active node last
  unsealedBy: '(^|[\s{,"=])seal"?[\s:=\[{]+"?\w|_SEAL_TYPE='
# Only the active node passes, unless standbys are let through.
quorumChecks: ['/v1/sys/health(\?.*)?']
localChecks: ['.*[?&](standbyok(=true|=1|&|$)|standbycode=[23]).*']

versions:
  tags: ['openbao.*:(\d+\.\d+.*)']
  oldest: '2.0'
  downgradeSteps: The way back needs a snapshot from before the upgrade.
