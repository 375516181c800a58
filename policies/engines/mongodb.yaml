# yaml-language-server: $schema=../schemas/engine.schema.json
# A replica set. Sources: MongoDB's manual, and the start scripts of the images.
title: MongoDB
memory:
  floor: 128Mi
  reservations:
    cache: [{flag: --wiredTigerCacheSizeGB, unit: Gi}, {config: cacheSizeGB, unit: Gi}]
actions: [join, leave]

recognition:
  cues: [mongo]
  images: [mongo, mongodb, mongodb-sharded, 'mongodb-(community|enterprise)-server', percona-server-mongodb]
  aliases: [mongodb, mongodb-sharded, mongodb-replicaset, psmdb-db, percona-server-mongodb]
  servers: [mongod]
  lookAlikes: [mongos, mongodump, mongorestore]
  requires: ['--replSet\b|\breplSetName\b|MONGODB_REPLICA_SET_NAME=\S']
  unless: ['MONGODB_SHARDING_MODE=mongos']

clustering:
  # Whether Bitnami's hidden members vote depends on the image, so they are not counted.
  roles:
    list: '(?mi)^MONGODB_REPLICA_SET_MODE=(\w+)|^\w*(?:TYPE|ROLE)=(arbiter)$|^metadata\.name=(?:.*-)?(arb|arbiter)(?:-\d+)?$'
    voter: primary|secondary
    arbiter: (?i)arb
  joinsByHand: true
  joinsWith: '\brs\.add\(|mongo(db)?-k8s-sidecar'
  siblings:
    labels: [app.kubernetes.io/instance, app.kubernetes.io/name]
    settings: [[{env: MONGODB_REPLICA_SET_NAME}, {flag: --replSet}]]
  identities:
    name of the replica set: [{flag: --replSet}, {env: MONGODB_REPLICA_SET_NAME}, {config: replSetName}]
  adding: Add each with rs.add() on the primary, and let it catch up before the next.
  removing: Run rs.remove() on the primary for each, one at a time, before it stops.
joiningImages: ['.*bitnami.*', '.*-debian-\d+-r\d+.*']
leaveCommands: ['.*rs\.remove\(.*']

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{flag: --dbpath}, {env: MONGODB_DATA_DIR}, {config: dbPath}, {default: /bitnami/mongodb/data/db}]
  - directories:
      data: [{flag: --dbpath}, {config: dbPath}, {default: /data/db}]
stockImages:
  - images: ['((.*/)?library/|docker\.io/)?mongo([:@].*)?']
    keepsDefaults: true
    volumes: [/data/db, /data/configdb]
  - {images: ['.*bitnami.*'], keepsDefaults: true}

versions:
  tags: ['(?:percona-server-)?mongo.*:(\d+\.\d+.*)']
  oldest: '3.4'
  newest: '8.0'
  gates:
    - {from: '3.6', to: '4.0'}
    - {from: '4.0', to: '4.2'}
    - {from: '4.2', to: '4.4'}
    - {from: '4.4', to: '5.0'}
    - {from: '5.0', to: '6.0'}
    - {from: '6.0', to: '7.0'}
    - {from: '7.0', to: '8.0'}
  downgradeSteps: Check first that the feature compatibility version is still that of the older series.

kubeblocks:
  serviceKinds: [mongodb]
  addOns:
    - definitions: '(mongodb|mongo-shard|mongo-config-server)(-v?\d.*)?'
      components: [mongodb/mongodb]
      volumes:
        data: [data]
