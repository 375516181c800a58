# yaml-language-server: $schema=../schemas/engine.schema.json
# Galera in Percona Server. Sources: Galera's docs on quorum, and MySQL's manual on upgrade paths.
title: XtraDB Cluster
memory:
  floor: 128Mi
# A node joins by itself, and leaves the group when it stops cleanly.
actions: []

recognition:
  cues: [xtradb]
  images: [percona-xtradb-cluster]
  aliases: [percona-xtradb-cluster, pxc-db]
  servers: [mysqld]
  requires: ['\A\S*xtradb-cluster']

layouts:
  - directories:
      data: [{flag: --datadir}, {config: datadir}, {default: /var/lib/mysql}]
stockImages:
  - images: ['(.*/)?percona/percona-xtradb-cluster[:@].*']
    keepsDefaults: true
    volumes: [/var/lib/mysql]

recovery: [{flag: --wsrep-new-cluster, guess: true}]

versions:
  tags: ['percona-xtradb-cluster:(\d+\.\d+.*)']
  oldest: '5.6'
  newest: '9.7'
  # No series with long-term support may be skipped.
  gates:
    - {from: '5.7', to: '8.0'}
    - {from: '8.0', to: '8.1'}
    - {from: '8.4', to: '9.0'}
