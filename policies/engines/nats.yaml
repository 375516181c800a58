# yaml-language-server: $schema=../schemas/engine.schema.json
# NATS with JetStream, where every server is in the meta group. Sources: its docs on clustering, and its release notes.
title: NATS JetStream
memory:
  floor: 8Mi
actions: [leave]

recognition:
  cues: [nats]
  images: [nats]
  aliases: [nats]
  servers: [nats-server]
  requires: ['\s--?(js|jetstream)(=true)?(\s|$)|(^|[\s{,"])jetstream"?[\s:=]*(\{|"?(enabled|true))']
  unless: ['\bjetstream"?[\s:=]*\{[^{}]*\benabled?"?[\s:=]*false']
  clustered: ['\s--?(cluster|routes)[= ]|(^|[\s{,"])cluster"?[\s:=]*\{']
  presumed: true

clustering:
  identities:
    name of the first server: [{flag: --name}, {flag: --server_name}, {flag: -n}, {env: SERVER_NAME}, {env: NATS_SERVER_NAME}]
    name of the cluster: [{flag: --cluster_name}, {config: cluster name}]
  removing: Run nats server cluster peer-remove for each, one at a time.
leaveCommands: ['.*nats .*server (cluster|raft) peer-remove.*']

data:
  inMemoryWith: '\bmax_file(_store)?"?[\s:=]*"?0\b'

layouts:
  - directories:
      store:
        - {flag: -sd}
        - {flag: --store_dir}
        - {config: jetstream store_dir}
        - {config: jetstream storedir}
        - {config: jetstream store}
        - {config: store_dir}
        - {config: storedir}
        - {default: /tmp/nats/jetstream}

# These need a leader of the meta group. So does js-server-only, but only before 2.11.
quorumChecks: ['/healthz(\?js-meta-only=(true|1))?']

versions:
  tags: ['nats:(\d+\.\d+.*)']
  oldest: '2.2'
  formats:
    - {since: '2.10', what: streams in a new format, readSince: 2.9.22}
    - {since: '2.12', what: stream state in a new format, readSince: 2.11.9}
