# yaml-language-server: $schema=../schemas/api.schema.json
# Elasticsearch under Elastic's operator (ECK), which moves data and votes away from a node before it removes that.
group: elasticsearch.k8s.elastic.co
kind: Elasticsearch
plural: elasticsearches
scope: Namespaced
versions: [v1]
title: ECK
role: declares

ensemble:
  engine: elasticsearch
  groups:
    - each: spec.nodeSets
      name: {field: $group.name}
      size: {field: $group.count, default: 0}
      votes:
        any:
          - {field: ['$group.config["node.roles"]', $group.config.node.roles], matches: '.*\bmaster\b.*'}
          - all:
              - {field: ['$group.config["node.roles"]', $group.config.node.roles], set: false}
              - not: {field: ['$group.config["node.master"]', $group.config.node.master], is: 'false'}
  voters: {odd: true}
  podNames: '{name}-es-{group}-{ordinal}'
  podLabels: {elasticsearch.k8s.elastic.co/cluster-name: '{name}'}
  membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
  budget:
    field: spec.podDisruptionBudget.spec
    default: 1
    onlyVoters: {field: 'spec.podDisruptionBudget.spec.selector.matchLabels["elasticsearch.k8s.elastic.co/node-master"]', is: 'true'}
    when:
      all:
        - any: # An empty one turns the operator's off.
            - {field: spec.podDisruptionBudget, set: false}
            - {field: spec.podDisruptionBudget.spec, set: true}
        # With these it selects some node sets, which may have no master.
        - not: {field: 'spec.podDisruptionBudget.spec.selector.matchLabels["elasticsearch.k8s.elastic.co/node-master"]', is: 'false'}
        - {field: 'spec.podDisruptionBudget.spec.selector.matchLabels["elasticsearch.k8s.elastic.co/node-data"]', set: false}
        - {field: 'spec.podDisruptionBudget.spec.selector.matchLabels["elasticsearch.k8s.elastic.co/statefulset-name"]', set: false}
        - {field: spec.podDisruptionBudget.spec.selector.matchExpressions, set: false}
  version: spec.version
  resources: ['$group.podTemplate.spec.containers[name=elasticsearch].resources', $group.resources]
  reservations:
    heap: {field: '$group.podTemplate.spec.containers[name=elasticsearch].env[name=ES_JAVA_OPTS].value', after: -Xmx}
  restarts: [$group, spec]
  declaredElsewhere: [spec.nodeSets]
  storage:
    field: $group.volumeClaimTemplates[metadata.name=elasticsearch-data].spec
    claimName: {default: elasticsearch-data}
    size: {field: $volume.resources.requests.storage, default: 1Gi}
    class: $volume.storageClassName
    hostPath: $group.podTemplate.spec.volumes[name=elasticsearch-data].hostPath
    ephemeral:
      when: {field: '$group.podTemplate.spec.volumes[name=elasticsearch-data].emptyDir', set: true}
      reason: elasticsearch-data is an emptyDir
      fix: none
  weaknesses:
    deletion-erases-data:
      not: {field: spec.volumeClaimDeletePolicy, is: DeleteOnScaledownOnly}
    checks-off: {field: 'metadata.annotations["eck.k8s.elastic.co/disable-upgrade-predicates"]', matches: .+}

fields:
  spec:
    version: [version, restart]
    nodeSets:
      name: identity
      count: membership
      config: [membership, restart, free-form]
      volumeClaimTemplates: storage
      podTemplate: [storage, restart]
      resources: restart
      zoneAwareness: restart
    podDisruptionBudget: membership
    volumeClaimDeletePolicy: storage
    updateStrategy: inert # Masters restart singly whatever it says.
    image: restart
    monitoring: restart
    remoteClusterServer: restart
    secureSettings: restart
    auth: inert
    http: inert
    remoteClusters: inert
    revisionHistoryLimit: inert
    serviceAccountName: inert
    transport: inert
