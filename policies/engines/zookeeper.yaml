# yaml-language-server: $schema=../schemas/engine.schema.json
title: ZooKeeper
memory:
  floor: 128Mi # a JVM's own needs, before any heap
  reservations:
    # In the order in which the start scripts let them win.
    heap:
      - {env: _JAVA_OPTIONS, after: -Xmx}
      - {config: JVMFLAGS, after: -Xmx}
      - {env: JVMFLAGS, after: -Xmx}
      - {env: JVMFLAGS, after: '-XX:MaxHeapSize='}
      - {env: SERVER_JVMFLAGS, after: -Xmx}
      - {env: KAFKA_HEAP_OPTS, after: -Xmx}
      - {env: PULSAR_EXTRA_OPTS, after: -Xmx}
      - {env: PULSAR_MEM, after: -Xmx}
      - {flag: --heap}
      - {env: ZOO_HEAP_SIZE, unit: m}
      - {env: ZK_SERVER_HEAP, unit: m}
      - {env: JAVA_TOOL_OPTIONS, after: -Xmx} # loses to the -Xmx that a start script passes
actions: [join, leave, role-probe] # ZooKeeper has no call that moves leadership

recognition:
  images: [zookeeper, cp-zookeeper, kubernetes-zookeeper]
  aliases: ['(.*-)?zk(-(cluster|ensemble|chart|helm))?']
  servers:
    - zkServer.sh start-foreground
    - zkServer.sh start
    - start-zookeeper
    - zookeeper-server-start
    - zookeeper-server-start.sh
    - kafka-run-class.sh org.apache.zookeeper.server.quorum.QuorumPeerMain
    - org.apache.zookeeper.server.quorum.QuorumPeerMain
    - zookeeper_run.sh # Strimzi's
    - pulsar zookeeper
    - pulsar configuration-store
    - pulsar global-zookeeper
    - pulsar-daemon start zookeeper
    - pulsar-daemon start configuration-store
    - pulsar-daemon start global-zookeeper
  lookAlikes: [zkCli.sh, zkCleanup.sh, zookeeper-shell, zookeeper-shell.sh]
  # Clients have ZOO_SERVERS and ZOOKEEPER_SERVERS too, with the client port.
  signs:
    - {settings: [{env: ZOO_MY_ID}]}
    - {settings: [{env: ZOO_SERVER_ID}]}
    - {settings: [{env: ZOOKEEPER_SERVER_ID}]}
    - {settings: [{env: ZOO_SERVERS, after: ':2888:'}]}
    - {settings: [{env: ZOOKEEPER_SERVERS, after: ':2888:'}]}
    - {settings: [{env: ZOOKEEPER_CLIENT_PORT}, {env: ZOOKEEPER_TICK_TIME}]}
    - {settings: [{config: initLimit}, {config: dataDir}], ports: [2181]}
    - {ports: [2888, 3888]}

layouts:
  # Pulsar's scripts copy these variables into its configuration.
  - when: {programs: [pulsar, pulsar-daemon]}
    workingDirectory: /pulsar
    directories:
      data: [{env: PULSAR_PREFIX_dataDir}, {env: dataDir}, {config: dataDir}, {default: data/zookeeper}, {default: data/global-zookeeper}]
      transaction log: [{env: PULSAR_PREFIX_dataLogDir}, {config: dataLogDir}]
  - when: {programs: [zookeeper_run.sh]}
    directories:
      data: [{default: /var/lib/zookeeper/data}]
  # The images write zoo.cfg only when there is none. Without a directory of its own, the log lies with the data.
  - when: {settings: [{config: dataDir}]}
    directories:
      data: [{config: dataDir}]
      transaction log: [{config: dataLogDir}]
  - when: {images: ['.*kubernetes-zookeeper.*'], settings: [{flag: --data_dir}]}
    directories:
      data: [{flag: --data_dir}, {default: /var/lib/zookeeper/data}]
      transaction log: [{flag: --data_log_dir}, {default: /var/lib/zookeeper/log}]
  - when: {images: ['.*cp-zookeeper.*']}
    directories:
      data: [{env: ZOOKEEPER_DATA_DIR}, {default: /var/lib/zookeeper/data}]
      transaction log: [{env: ZOOKEEPER_DATA_LOG_DIR}, {default: /var/lib/zookeeper/log}]
  # Kafka's scripts read only the file that they are given.
  - when: {programs: [zookeeper-server-start, zookeeper-server-start.sh, kafka-run-class.sh]}
    directories:
      data: [{config: dataDir}, {default: /tmp/zookeeper}]
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{env: ZOO_DATA_DIR}, {default: /bitnami/zookeeper/data}]
      transaction log: [{env: ZOO_DATA_LOG_DIR}]
  - when: {images: ['.*pravega/.*']}
    directories:
      data: [{default: /data}]
  - directories:
      data: [{env: ZOO_DATA_DIR}, {default: /data}]
      transaction log: [{env: ZOO_DATA_LOG_DIR}, {default: /datalog}]

stockImages:
  - images: ['.*bitnami.*/zookeeper([:@].*)?']
    reservations: {heap: 1024m}
    ignores: [KAFKA_HEAP_OPTS, ZK_SERVER_HEAP, JAVA_TOOL_OPTIONS]
  - {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], reservations: {heap: 1024m}, ignores: [ZK_SERVER_HEAP, JAVA_TOOL_OPTIONS]}
  - images: ['.*cp-zookeeper.*']
    volumes: [/var/lib/zookeeper/data, /var/lib/zookeeper/log]
    scripts: [/etc/confluent/docker/run]
    reservations: {heap: 512m}
    ignores: [JVMFLAGS, SERVER_JVMFLAGS, ZOO_HEAP_SIZE, ZK_SERVER_HEAP, JAVA_TOOL_OPTIONS]
  - images: ['(.*/)?pulsar(-all)?([:@].*)?']
    reservations: {heap: 2g}
    ignores: [JVMFLAGS, SERVER_JVMFLAGS, KAFKA_HEAP_OPTS, ZOO_HEAP_SIZE, ZK_SERVER_HEAP, JAVA_TOOL_OPTIONS]
  - {images: ['.*kubernetes-zookeeper.*'], reservations: {heap: 2g}, ignores: [KAFKA_HEAP_OPTS, ZOO_HEAP_SIZE, JAVA_TOOL_OPTIONS]}
  - images: ['(docker\.io/|(.*/)?library/)?zookeeper([:@].*)?']
    volumes: [/data, /datalog]
    scripts: [/docker-entrypoint.sh]
    reservations: {heap: 1000m}
    ignores: [KAFKA_HEAP_OPTS, ZOO_HEAP_SIZE, JAVA_TOOL_OPTIONS]
  # In another registry it may be a copy of any of them. Under another name on Docker Hub it is somebody's own build.
  - {images: ['(localhost|[^/]*[.:][^/]*)/zookeeper([:@].*)?', '[^/]*[.:][^/]*/(.*/)?(mirror|proxy|cache|docker[^/]*|hub)/zookeeper([:@].*)?'], volumes: [/data, /datalog], scripts: [/docker-entrypoint.sh], reservations: {heap: 1000m}, ignores: [JAVA_TOOL_OPTIONS]}

peers:
  from: [{env: ZOO_SERVERS}, {env: ZOOKEEPER_SERVERS}, {files: all}, {env: ZOO_CFG_EXTRA}]
  hostLists: {ZOOKEEPER_SERVERS: ':2888:3888'} # Pulsar's generate-zookeeper-config.sh
  traces: '\bserver\.["''\d$%]|dynamicConfigFile'
  entry: '(?:server\.\d+=)?([^\s=;,:"'']+):\d+:\d+(?::observer|:participant)?(?:::\d+)?'
  count: [{flag: --servers}, {env: SERVERS}]
  idVariables: [ZOO_MY_ID, ZOO_SERVER_ID, ZOOKEEPER_SERVER_ID, MY_ID]
  marks:
    server id: '^server\.(\d+)=|::(\d+)$'
    peer service: '-\d+\.([^.:]+)'
    pair of peer ports: ':(\d+:\d+)'
    cluster domain: '\.svc\.([a-z0-9.-]*[a-z0-9])'
  nonVoter: ':observer'
  binding: true
handshakes:
  TLS between peers: '(?i)(\bsslQuorum|\b(ZOO_CFG|PULSAR_PREFIX)_sslQuorum|\bZOO_TLS_QUORUM_ENABLE|\bZOOKEEPER_SSL_QUORUM) *= *"?(true|yes)\b'
transitions:
  TLS between peers: '(?i)(^|\s|[="]|zookeeper\.|ZOO_CFG_|ZOOKEEPER_|PULSAR_PREFIX_)port_?Unification *= *"?true\b'
peerTls:
  authority:
    - {config: ssl.quorum.trustStore.location}
    - {env: ZOO_CFG_EXTRA, after: ssl.quorum.trustStore.location=}
    - {env: ZOO_TLS_QUORUM_TRUSTSTORE_FILE}
    - {env: ZOOKEEPER_SSL_QUORUM_TRUST_STORE_LOCATION}

ports: {peer: [[2888, 3888]], other: [2181, 2281, 3181, 7000, 8080, 9141]}

startup:
  flags: zookeeper
  rootImages: ['(docker\.io/|(.*/)?library/)?zookeeper([:@].*)?']
  programs:
    /apache-zookeeper-{version}-bin/bin/zkServer.sh: ['(docker\.io/|(.*/)?library/)?zookeeper:3\.[6-9]\.\d+\b.*']
  absentPrograms:
    'zkOk\.sh|zookeeper-ready|start-zookeeper|start-foreground': ['(docker\.io/|(.*/)?library/)?zookeeper([:@].*)?']
  java:
    '11': ['(docker\.io/|(.*/)?library/)?zookeeper:3\.[6-9]\b.*', '.*bitnami.*/zookeeper:3\.[6-9]\b.*']
    '17': ['(docker\.io/|(.*/)?library/)?zookeeper:(3\.9\.[1-9]\d*|.*-jre-17)(@.*)?']
  writes:
    /opt/bitnami/zookeeper/conf: ['.*bitnami.*/zookeeper([:@].*)?']
    /etc/kafka: ['.*cp-zookeeper.*']
  generated:
    - when: {images: ['.*bitnami.*/zookeeper([:@].*)?', '.*zookeeper:.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
      directory: [{default: /opt/bitnami/zookeeper/conf}]
      name: zoo.cfg
      keys:
        ZOO_PORT_NUMBER: clientPort
        ZOO_TICK_TIME: tickTime
        ZOO_INIT_LIMIT: initLimit
        ZOO_SYNC_LIMIT: syncLimit
        ZOO_MAX_CLIENT_CNXNS: maxClientCnxns
        ZOO_MAX_SESSION_TIMEOUT: maxSessionTimeout
        ZOO_AUTOPURGE_INTERVAL: autopurge.purgeInterval
        ZOO_AUTOPURGE_RETAIN_COUNT: autopurge.snapRetainCount
        ZOO_4LW_COMMANDS_WHITELIST: 4lw.commands.whitelist
      otherVariables: [ZOO_SERVERS]
      otherKeys:
        ZOO_PRE_ALLOC_SIZE: preAllocSize
        ZOO_SNAPCOUNT: snapCount
        ZOO_MAX_CNXNS: maxCnxns
        ZOO_RECONFIG_ENABLED: reconfigEnabled
        ZOO_PEER_TYPE: peerType
        ZOO_ENABLE_QUORUM_AUTH: quorum.auth.enableSasl
        ZOO_TLS_CLIENT_AUTH: ssl.clientAuth
        ZOO_TLS_CLIENT_KEYSTORE_FILE: ssl.keyStore.location
        ZOO_TLS_CLIENT_TRUSTSTORE_FILE: ssl.trustStore.location
        ZOO_TLS_QUORUM_ENABLE: sslQuorum
        ZOO_TLS_QUORUM_CLIENT_AUTH: ssl.quorum.clientAuth
        ZOO_TLS_QUORUM_KEYSTORE_FILE: ssl.quorum.keyStore.location
        ZOO_TLS_QUORUM_TRUSTSTORE_FILE: ssl.quorum.trustStore.location
      keyPrefix: ZOO_CFG_
      defaults: {clientPort: '2181', tickTime: '2000', initLimit: '10', syncLimit: '5', maxSessionTimeout: '40000', 4lw.commands.whitelist: 'srvr, mntr'}
    - when: {images: ['.*cp-zookeeper.*']}
      directory: [{default: /etc/kafka}]
      name: zookeeper.properties
      keys:
        ZOOKEEPER_CLIENT_PORT: clientPort
        ZOOKEEPER_TICK_TIME: tickTime
        ZOOKEEPER_INIT_LIMIT: initLimit
        ZOOKEEPER_SYNC_LIMIT: syncLimit
        ZOOKEEPER_MAX_CLIENT_CNXNS: maxClientCnxns
        ZOOKEEPER_AUTOPURGE_PURGE_INTERVAL: autopurge.purgeInterval
        ZOOKEEPER_AUTOPURGE_SNAP_RETAIN_COUNT: autopurge.snapRetainCount
    - when: {images: ['(docker\.io/|(.*/)?library/)?zookeeper([:@].*)?']}
      directory: [{env: ZOO_CONF_DIR}, {default: /conf}]
      name: zoo.cfg
      keys:
        ZOO_TICK_TIME: tickTime
        ZOO_INIT_LIMIT: initLimit
        ZOO_SYNC_LIMIT: syncLimit
        ZOO_MAX_CLIENT_CNXNS: maxClientCnxns
        ZOO_AUTOPURGE_PURGEINTERVAL: autopurge.purgeInterval
        ZOO_AUTOPURGE_SNAPRETAINCOUNT: autopurge.snapRetainCount
        ZOO_STANDALONE_ENABLED: standaloneEnabled
        ZOO_ADMINSERVER_ENABLED: admin.enableServer
        ZOO_4LW_COMMANDS_WHITELIST: 4lw.commands.whitelist
        ZOO_DATA_DIR: dataDir
      lines: [ZOO_SERVERS, ZOO_CFG_EXTRA]
      defaults: {dataDir: /data, tickTime: '2000', initLimit: '5', syncLimit: '2', autopurge.purgeInterval: '0'}
      whole: true
      user: 1000
    # Under another name it may be a copy, or a build that has more.
    - when: {images: ['.*/zookeeper([:@].*)?']}
      directory: [{env: ZOO_CONF_DIR}, {default: /conf}]
      name: zoo.cfg
      keys: {ZOO_TICK_TIME: tickTime, ZOO_INIT_LIMIT: initLimit, ZOO_SYNC_LIMIT: syncLimit, ZOO_MAX_CLIENT_CNXNS: maxClientCnxns}
      otherVariables: [ZOO_SERVERS, ZOO_CFG_EXTRA, ZOO_DATA_DIR, ZOO_AUTOPURGE_PURGEINTERVAL]
      otherKeys:
        ZOO_AUTOPURGE_PURGEINTERVAL: autopurge.purgeInterval
        ZOO_AUTOPURGE_SNAPRETAINCOUNT: autopurge.snapRetainCount
        ZOO_STANDALONE_ENABLED: standaloneEnabled
        ZOO_4LW_COMMANDS_WHITELIST: 4lw.commands.whitelist

growth:
  purge:
    - {config: autopurge.purgeInterval}
    - {flag: --purge_interval}
    - {env: ZOO_CFG_EXTRA, after: autopurge.purgeInterval=}
    - {env: ZOO_AUTOPURGE_INTERVAL}
    - {env: ZOO_AUTOPURGE_PURGEINTERVAL}
    - {env: ZOOKEEPER_AUTOPURGE_PURGE_INTERVAL}

joinCommands: ['.*reconfig.* -add.*', '.*zookeeperStart\.sh.*', '.*zu\.jar add.*']
leaveCommands: ['.*reconfig.* -remove.*', '.*zookeeperTeardown\.sh.*', '.*zu\.jar remove.*']

quorumChecks:
  - '.*zkServer\.sh status.*'
  - '.*(zkCli\.sh|zookeeper-shell).* (ls|get|stat|create) .*'
  - '.*\b(srvr|stat|mntr)\b.*\bgrep\b.*(Mode|leader|follower|zk_server_state).*'
processChecks: ['.*\bruok\b.*', '/commands/ruok/?', 'true']
rejoinSettings: '(?i)(ssl.quorum.|quorum.auth.|ZOO_TLS_QUORUM_|ZOO_ENABLE_QUORUM_AUTH|ZOO_QUORUM_(LEARNER|SERVER)_|multiAddress.enabled)[\w.]* *=\S+'

versions:
  # The tags of Confluent's and Pravega's images count their own releases.
  tags: ['zookeeper(?:-.*)?:v?(3\..*)', 'kubernetes-zookeeper:1\.0-(3\..*)']
  oldest: '3.4'
  newest: '3.9'
  gates:
    - {from: 3.4.6, to: '3.5'}
    - {from: '3.5', to: '3.6'}
    - {from: '3.6', to: '3.7'}
    - {from: '3.7', to: '3.9'}
  hazards:
    - {since: [3.9.3], fixedIn: [3.9.4], harm: can lose data when a member rejoins and later leads} # ZOOKEEPER-4925
    - {fixedIn: [3.8.5, 3.9.2], rare: true, harm: can lose transactions in a race while a member catches up} # ZOOKEEPER-4785

managed:
  oldest: "3.6" # reconfig, and TLS from PEM files
  image: zookeeper:{version}
  adopts: true
  backsUp: true
  backupPorts: [2181, 2888]
  escapes: true
  owned:
    # zkServer.sh and the server's own rewriting of zoo.cfg go by how a key starts.
    - (dataDir|dataLogDir|clientPort|secureClientPort|dynamicConfigFile|peerType).*
    - (server\.|group|weight).*|version
    - reconfigEnabled|standaloneEnabled|electionAlg|quorumListenOnAllIPs|observerMasterPort|oraclePath|multiAddress\..*
    - serverCnxnFactory|ssl.*|(client\.)?portUnification
    - 4lw\.commands\.whitelist|admin\..*
    - forceSync|db\.autocreate|datadir\.autocreate|snapshot\.trust\.empty
    - skipACL|(?i:.*super(Digest|User|Password).*)|DigestAuthenticationProvider\..*
    - sessionRequireClientSASLAuth|enforce\.auth\..*|leaderServes # would lock the operator out

kubeblocks:
  serviceKinds: [zookeeper]
  addOns:
    - definitions: 'zookeeper(-v?\d.*)?'
      components: [zookeeper/zookeeper]
      volumes:
        data: [data]
        transaction log: [snapshot-log]
      legacyVolumes:
        data: [data]
        transaction log: [data-log, snapshot-log]
      updateStrategy: BestEffortParallel
      votingOrdinals: 3
      uncertainBeforeV1: [join, leave] # one of the two definitions for KubeBlocks 0.9 has neither
      restartingConfigs: [zookeeper-config, config-log]
    - definitions: '(pulsar|kafka)-zookeeper(-v?\d.*)?'
      components: [pulsar/zookeeper, pulsar-zookeeper/zookeeper, kafka/kafka-zookeeper, clickhouse/zookeeper]
      legacyDefinitions: [zookeeper]
      volumes:
        data: [data]
      uncertainBeforeV1: [join, leave]
