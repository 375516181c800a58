# yaml-language-server: $schema=../schemas/engine.schema.json
title: CockroachDB
voting:
  perRange: true
  fewestVoters: 3 # a range never keeps fewer replicas, so a decommission below three cannot finish
  mostFailures: 1 # at the default replication factor, two nodes can hold the majority of a range
memory:
  floor: 256Mi # the vendor's own smoke test runs in 300Mi
  reservations:
    cache: [{flag: --cache}]
    SQL memory: [{flag: --max-sql-memory}]
actions: [leave] # nodes join by themselves, and no node leads the cluster

recognition:
  images: [cockroach, cockroach-unstable]
  servers: [cockroach start, cockroach.sh start]
  standalone: [cockroach start-single-node, cockroach.sh start-single-node]
  lookAlikes: [cockroach init, cockroach sql, cockroach cert, cockroach node, cockroach workload, cockroach demo, cockroach mt, cockroach debug]

layouts:
  - workingDirectory: /cockroach
    directories:
      store: [{flag: --store}, {flag: -s}, {default: cockroach-data}]

leaveCommands: ['.*node decommission.*']

managed:
  image: cockroachdb/cockroach:v{version}
  owned:
    - store|s|join|j|cluster-name|disable-cluster-name-verification
    - (listen|advertise|http|sql|advertise-sql|advertise-http|locality-advertise)-(addr|host|port)|host|port|p
    - certs-dir|insecure|accept-sql-without-tls
    - background|version|help|h

kubeblocks:
  serviceKinds: [cockroachdb, cockroach]
