# yaml-language-server: $schema=../schemas/engine.schema.json
# Galera in MariaDB. Sources: Galera's docs on quorum, and the start scripts of the images.
title: MariaDB Galera
memory:
  floor: 64Mi
# A node joins by itself, and leaves the group when it stops cleanly.
actions: []

recognition:
  cues: [mariadb]
  images: [mariadb-galera, mariadb]
  aliases: [mariadb-galera]
  servers: [mariadbd]
  requires: ['(?i)gcomm://|wsrep[_-]cluster[_-]address|\A\S*mariadb-galera']

clustering:
  identities:
    name of the cluster: [{flag: --wsrep-cluster-name}, {env: MARIADB_GALERA_CLUSTER_NAME}, {config: wsrep_cluster_name}]

layouts:
  - when: {images: ['.*bitnami.*', '.*-debian-\d+-r\d+.*'], mounts: [/bitnami]}
    directories:
      data: [{env: MARIADB_DATA_DIR}, {default: /bitnami/mariadb/data}]
  - directories:
      data: [{flag: --datadir}, {config: datadir}, {default: /var/lib/mysql}]
stockImages:
  - images: ['((.*/)?library/|docker\.io/)?mariadb([:@].*)?']
    keepsDefaults: true
    volumes: [/var/lib/mysql]
  - {images: ['.*bitnami.*'], keepsDefaults: true}

recovery: [{flag: --wsrep-new-cluster, guess: true}, {env: MARIADB_GALERA_CLUSTER_BOOTSTRAP}, {env: MARIADB_GALERA_FORCE_SAFETOBOOTSTRAP}]

kubeblocks:
  addOns:
    - definitions: 'mariadb-galera(-v?\d.*)?'
      volumes:
        data: [data]
