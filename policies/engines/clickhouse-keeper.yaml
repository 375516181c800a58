# yaml-language-server: $schema=../schemas/engine.schema.json
title: ClickHouse Keeper
memory:
  floor: 64Mi # an idle member takes about 30Mi, and catching up takes more
actions: [join, leave, role-probe, hand-over]

recognition:
  images: [clickhouse-keeper]
  servers: [clickhouse-keeper, clickhouse keeper]
  lookAlikes: [clickhouse-keeper-client, clickhouse keeper-client, clickhouse-keeper client, clickhouse-keeper-converter]
  signs:
    - {settings: [{files: all, after: '<keeper_server'}, {files: all, after: '<raft_configuration'}]}
    - {ports: [9181, 9234]}
  embedded:
    images: [clickhouse, clickhouse-server]
    config: keeper_server

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      log: [{config: log_storage_path}, {config: storage_path}, {default: /bitnami/clickhouse-keeper/coordination}, {default: /bitnami/clickhouse/coordination}]
      snapshots: [{config: snapshot_storage_path}, {config: storage_path}, {default: /bitnami/clickhouse-keeper/coordination}, {default: /bitnami/clickhouse/coordination}]
  # The image's own configuration names the first default, and the program falls back on the second.
  - directories:
      log: [{config: log_storage_path}, {config: storage_path}, {config: path, guess: true}, {default: /var/lib/clickhouse/coordination/log}, {default: /var/lib/clickhouse-keeper/logs}]
      snapshots: [{config: snapshot_storage_path}, {config: storage_path}, {config: path, guess: true}, {default: /var/lib/clickhouse/coordination/snapshots}, {default: /var/lib/clickhouse-keeper/snapshots}]

stockImages:
  - {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*']}
  - {images: ['(.*/)?clickhouse(-keeper|-server)?([:@].*)?'], volumes: [/var/lib/clickhouse]}

peers:
  from: [{files: all}]
  entry: '(?s)<server>.*?<hostname>\s*([^<\s]+)\s*</hostname>.*?</server>'
  nonVoter: '<can_become_leader>\s*(false|0)'
  binding: true
  traces: '\bhostname\b|include_from|\bincl=|from_(env|zk)='
  idVariables: [KEEPER_SERVER_ID, MY_ID]
  marks:
    server id: '<id>\s*(\d+)'
    peer service: '<hostname>\s*[a-z0-9-]+-\d+\.([^.<\s]+)'
    peer port: '<port>\s*(\d+)'
    cluster domain: '\.svc\.([a-z0-9.-]*[a-z0-9])'
ports: {peer: [[9234], [9444]], other: [2181, 2281, 7000, 9181, 9182, 9281, 9363]}
handshakes:
  TLS between peers: '(?s)<raft_configuration>.*<secure>\s*(true|1)\s*<.*</raft_configuration>'

peerTls:
  authority: [{config: caConfig}]
joinCommands: ['.*reconfig add.*']
leaveCommands: ['.*reconfig remove.*']

recovery: [{flag: --force-recovery}, {config: force_recovery}]
quorumChecks:
  - '/ready/?(\?.*)?'
  - '.*keeper[- ]client .*\b(ls|get|exists|touch|create)\b.*'
  - '.*\b(srvr|stat|mntr)\b.*\bgrep\b.*(Mode|leader|follower|zk_server_state).*'

processChecks: ['.*\bruok\b.*', 'true']
rejoinSettings: '<(certificateFile|privateKeyFile|caConfig|verificationMode|cipherList|interserver_listen_host|enable_ipv6)>[^<]*'
startup: {flags: clickhouse-keeper}
versions:
  tags: ['clickhouse(?:-keeper|-server)?:v?(.*)']
  oldest: '21.1'
  newest: '26.8'
  gates:
    - {from: '24.9', to: '25.7', advised: '25.3'} # 24.9 to 24.11 turn Raft's TLS off, so an upgraded member does not rejoin
  formats:
    - {since: '26.8', what: snapshots of format 8}
    - {since: '26.1', what: log entries of the requests CheckStat and TryRemove}

managed:
  # Up to 24.8 the Raft port asks for no certificate, 24.9 to 24.11 have no TLS there, and around 24.10 a joiner refuses to join.
  oldest: "25.3"
  image: clickhouse/clickhouse-keeper:{version}
  buildNumbers: true
  movesLeader: true
  needsBash: true
  elements: true
  owned:
    - (.*\.)?(server_id|listen_host|tcp_port(_secure)?|path|(log_|snapshot_)?storage_path)
    - (.*\.)?((latest_|old_)?(log|snapshot)|state)_storage_disk.*
    - (.*\.)?(raft_configuration|openSSL|http_control)(\..*)?
    - (.*\.)?(enable_reconfiguration|four_letter_word_(allow|white)_list|force_sync|force_recovery|superdigest)
    - keeper_server|include_from|interserver_listen_host

kubeblocks:
  serviceKinds: [clickhouse-keeper]
  addOns:
    - definitions: '(clickhouse|ch)-keeper(-v?\d.*)?'
      components: [clickhouse/ch-keeper]
      legacyDefinitions: [ch-keeper]
      volumes:
        data: [data]
      peerTls: true
