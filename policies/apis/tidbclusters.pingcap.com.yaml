# yaml-language-server: $schema=../schemas/api.schema.json
# The placement driver of a TiDB under its operator's first API.
group: pingcap.com
kind: TidbCluster
plural: tidbclusters
scope: Namespaced
versions: [v1alpha1]
title: TiDB
role: declares

ensemble:
  engine: tidb-pd
  when:
    all:
      - {field: spec.pd, set: true}
      - {field: [spec.cluster.name, spec.pdAddresses], set: false}
  size: {field: spec.pd.replicas}
  podNames: '{name}-pd-{ordinal}'
  podLabels: {app.kubernetes.io/instance: '{name}', app.kubernetes.io/component: pd}
  membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
  stopped: {field: [spec.pd.suspendAction.suspendStatefulSet, spec.suspendAction.suspendStatefulSet], is: 'true'}
  rollout:
    manual: {field: [spec.pd.statefulSetUpdateStrategy, spec.statefulSetUpdateStrategy], is: OnDelete}
  version: [spec.pd.version, spec.version]
  resources: spec.pd
  storage:
    field: spec.pd
    claimName: {default: pd}
    size: {field: spec.pd.requests.storage}
    class: spec.pd.storageClassName
  identity:
    cluster domain: {field: spec.clusterDomain, default: none}
    peer TLS: {field: spec.tlsCluster.enabled, default: 'false'}
  weaknesses:
    unspread: {field: [spec.pd.affinity, spec.pd.topologySpreadConstraints, spec.affinity, spec.topologySpreadConstraints, spec.pd.schedulerName, spec.schedulerName], set: false}
    checks-off: {field: 'metadata.annotations["tidb.pingcap.com/force-upgrade"]', is: 'true'}
unchecked:
  - when:
      all:
        - {field: spec.pd.replicas, matches: '[1-9]\d*'}
        - {field: [spec.cluster.name, spec.pdAddresses], set: true}
    message: These members join the PD of another TidbCluster, so their quorum was not judged.
    remedy: Count the members of all of them before you change their number.

fields:
  spec:
    pd:
      '*': restart
      replicas: membership
      suspendAction: membership
      statefulSetUpdateStrategy: membership
      version: [version, restart]
      requests:
        '*': restart
        storage: storage
      storageClassName: storage
      baseImage: [restart, default=pingcap/pd]
      initWaitTime: [restart, default=0]
      startTimeout: [restart, default=30]
      maxFailoverCount: inert
      service: inert
      spareVolReplaceReplicas: inert
    version: [version, restart]
    cluster: membership
    pdAddresses: membership
    suspendAction: membership
    statefulSetUpdateStrategy: membership
    clusterDomain: [identity, restart]
    tlsCluster: [identity, restart]
    imagePullPolicy: [restart, default=IfNotPresent]
    acrossK8s: restart
    affinity: restart
    annotations: restart
    dnsConfig: restart
    dnsPolicy: restart
    hostNetwork: restart
    imagePullSecrets: restart
    labels: restart
    nodeSelector: restart
    podSecurityContext: restart
    preferIPv6: restart
    priorityClassName: restart
    schedulerName: restart
    serviceAccount: restart
    startScriptV2FeatureFlags: restart
    startScriptVersion: restart
    timezone: restart
    tolerations: restart
    topologySpreadConstraints: restart
    configUpdateStrategy: inert
    discovery: inert
    enableDynamicConfiguration: inert
    enablePVCReplace: inert
    enablePVReclaim: inert
    helper: inert
    paused: inert
    pdms: inert
    podManagementPolicy: inert
    pump: inert
    pvReclaimPolicy: inert
    recoveryMode: inert
    services: inert
    ticdc: inert
    tidb: inert
    tiflash: inert
    tikv: inert
    tiproxy: inert
