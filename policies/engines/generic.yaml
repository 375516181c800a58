# yaml-language-server: $schema=../schemas/engine.schema.json
# For a KubeBlocks definition that flags voting roles, whatever it runs.
title: the ensemble
memory:
  floor: 16Mi
actions: [role-probe]

kubeblocks:
  addOns:
    - definitions: '(apecloud-mysql|mongodb|mongo-shard|mongo-config-server|polardbx-dn|polardbx-gms|tidb-pd|qdrant|influxdb-meta|orchestrator-raft|mariadb-galera)(-v?\d.*)?'
      components: [apecloud-mysql/mysql, mongodb/mongodb, qdrant/qdrant]
