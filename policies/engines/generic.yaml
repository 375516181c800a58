# yaml-language-server: $schema=../schemas/engine.schema.json
# For a KubeBlocks definition that flags voting roles, whatever it runs.
title: the ensemble
memory:
  floor: 16Mi
actions: [role-probe]

kubeblocks:
  addOns:
    - definitions: '(apecloud-mysql|polardbx-dn|polardbx-gms|qdrant|influxdb-meta|orchestrator-raft)(-v?\d.*)?'
      components: [apecloud-mysql/mysql, qdrant/qdrant]
