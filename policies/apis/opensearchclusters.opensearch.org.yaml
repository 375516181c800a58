# yaml-language-server: $schema=../schemas/api.schema.json
# OpenSearch's own operator. It removes a manager without first taking its vote away.
group: opensearch.org
kind: OpenSearchCluster
plural: opensearchclusters
scope: Namespaced
versions: [v1]
title: OpenSearch
role: declares

ensemble:
  engine: opensearch
  groups:
    - each: spec.nodePools
      name: {field: $group.component}
      size: {field: $group.replicas}
      votes: {field: $group.roles, matches: cluster_manager|master}
      budget:
        field: $group.pdb
        when: {field: $group.pdb.enable, is: 'true'}
  podNames: '{name}-{group}-{ordinal}'
  podLabels: {opensearch.org/opensearch-cluster: '{name}'}
  membership: {joining: singly, removes: false}
  version: spec.general.version
  resources: $group.resources
  reservations:
    heap: {field: $group.jvm, after: -Xmx}
  restarts: [$group, spec.general, spec.security]
  storage:
    field: $group.persistence
    claimName: {default: data}
    size: {field: $group.diskSize, default: 30Gi}
    class: $volume.pvc.storageClass
    hostPath: $volume.hostPath
    ephemeral:
      when: {field: $volume.emptyDir, set: true}
      reason: persistence is an emptyDir
      fix: none

fields:
  spec:
    general:
      '*': restart
      version: [version, restart]
      httpPort: [restart, default=9200]
      setVMMaxMapCount: [restart, default=true]
      drainDataNodes: inert
      monitoring: inert
      snapshotRepositories: inert
    nodePools:
      component: identity
      replicas: membership
      roles: [membership, restart]
      pdb: membership
      diskSize: storage
      persistence: [storage, restart]
      additionalConfig: restart
      affinity: restart
      annotations: restart
      env: restart
      initContainers: restart
      jvm: restart
      labels: restart
      nodeSelector: restart
      priorityClassName: restart
      probes: restart
      resources: restart
      sidecarContainers: restart
      tolerations: restart
      topologySpreadConstraints: restart
    security:
      tls: restart
      config: inert
    bootstrap: inert
    confMgmt: inert
    dashboards: inert
    initHelper: inert
