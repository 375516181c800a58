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
  images: [cockroach, cockroach-unstable, cockroachdb]
  aliases: ['(.*-)?crdb(-(cluster|chart|helm))?']
  servers: [cockroach start, cockroach.sh start]
  standalone: [cockroach start-single-node, cockroach.sh start-single-node]
  lookAlikes: [cockroach init, cockroach sql, cockroach cert, cockroach node, cockroach workload, cockroach demo, cockroach mt, cockroach debug]
  signs:
    - {settings: [{flag: --max-sql-memory}]}
    - {settings: [{flag: --join}, {flag: --certs-dir}]}
    - {settings: [{flag: --join, after: ':2625'}]}
    - {settings: [{flag: --join}], ports: [26257]}

layouts:
  - workingDirectory: /cockroach
    directories:
      store: [{flag: --store}, {flag: -s}, {default: cockroach-data}]

handshakes:
  insecure mode: '--insecure(=true)?(\s|$)'

  name of the cluster: '--cluster-name[= ]'
transitions:
  name of the cluster: '--disable-cluster-name-verification'
leaveCommands: ['.*node decommission.*']

quorumChecks: ['.*/health\?(.*&)?ready=(1|true).*', '.*cockroach (sql|node status).*']

processChecks: ['/health/?', '/_status/vars', 'true']
rejoinSettings: '--(certs-dir|cluster-name|advertise-(addr|host)|listen-addr|max-offset)[= ]\S+'
startup: {flags: cockroachdb}
ports: {peer: [[26257], [26258]], other: [8080]}

versions:
  tags: ['cockroach.*:(?:latest-|arm64-|amd64-)?v?(.*)']
  oldest: '19.1'
  newest: '26.3'
  # Only the innovation releases may be skipped: 24.2, 25.1, 25.3, 26.1 and 26.3.
  gates:
    - {from: '19.1', to: '19.2'}
    - {from: '19.2', to: '20.1'}
    - {from: '20.1', to: '20.2'}
    - {from: '20.2', to: '21.1'}
    - {from: '21.1', to: '21.2'}
    - {from: '21.2', to: '22.1'}
    - {from: '22.1', to: '22.2'}
    - {from: '22.2', to: '23.1'}
    - {from: '23.1', to: '23.2'}
    - {from: '23.2', to: '24.1'}
    - {from: '24.1', to: '24.2'}
    - {from: '24.3', to: '25.1'}
    - {from: '25.2', to: '25.3'}
    - {from: '25.4', to: '26.1'}
    - {from: '26.2', to: '26.3'}
  downgradeSteps: Check with SHOW CLUSTER SETTING version that the upgrade has not been finalised.
  dropped:
    - {since: '21.1', flags: [storage-engine=rocksdb]}
  hazards:
    - {fixedIn: [23.2.29, 24.1.26, 24.3.27, 25.2.13, 25.4.5], rare: true, harm: can delete live data when a range splits during garbage collection} # A-162085
    - {fixedIn: [24.3.31, 25.2.17, 25.4.9, 26.1.3], rare: true, harm: can corrupt a partial index that is built while its table is updated} # A-166122

managed:
  oldest: "23.1"
  image: cockroachdb/cockroach:v{version}
  finalizesUpgrades: true
  owned:
    - store|s|join|j|cluster-name|disable-cluster-name-verification
    - (listen|advertise|http|sql|advertise-sql|advertise-http|locality-advertise)-(addr|host|port)|host|port|p
    - certs-dir|insecure|accept-sql-without-tls
    # No node starts with one of these beside --log.
    - logtostderr|no-color|redactable-logs|sql-audit-dir|log-(dir|dir-max-size|file-max-size|group-max-size|file-verbosity)
    # The operator connects as root, with certificates of its own.
    - disallow-root-login|(root|node)-cert-(distinguished-name|san)
    - background|version|help|h

kubeblocks:
  serviceKinds: [cockroachdb, cockroach]
