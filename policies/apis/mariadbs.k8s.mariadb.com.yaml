# yaml-language-server: $schema=../schemas/api.schema.json
# MariaDB's own operator. Only Galera has a quorum.
group: k8s.mariadb.com
kind: MariaDB
plural: mariadbs
scope: Namespaced
versions: [v1alpha1]
title: MariaDB
role: declares
scale: spec.replicas

ensemble:
  engine: mariadb-galera
  when: {field: spec.galera.enabled, is: 'true'}
  size: {field: spec.replicas, default: 1}
  podLabels: {app.kubernetes.io/name: mariadb, app.kubernetes.io/instance: '{name}'}
  membership: {joining: singly, removes: true}
  rollout:
    manual: {field: spec.updateStrategy.type, matches: OnDelete|Never}
    maxUnavailable: spec.updateStrategy.rollingUpdate.maxUnavailable
    when: {field: spec.updateStrategy.type, is: RollingUpdate}
  budget: {field: spec.podDisruptionBudget, default: 1}
  image: {field: spec.image}
  resources: spec.resources
  storage:
    field: spec.storage
    claimName: {default: storage}
    size: {field: [spec.storage.size, spec.storage.volumeClaimTemplate.resources.requests.storage]}
    class: [spec.storage.storageClassName, spec.storage.volumeClaimTemplate.storageClassName]
    ephemeral:
      when: {field: spec.storage.ephemeral, is: 'true'}
      reason: the storage is ephemeral
      fix: none
  weaknesses:
    unspread:
      all:
        - not: {field: spec.affinity.antiAffinityEnabled, is: 'true'}
        - {field: [spec.affinity.podAntiAffinity, spec.topologySpreadConstraints], set: false}
    recovery-switch: {field: spec.galera.recovery.forceClusterBootstrapInPod, matches: .+}
    deletion-erases-data: {field: spec.storage.pvcRetentionPolicy.whenDeleted, is: Delete}

fields:
  spec:
    replicas: membership
    podDisruptionBudget: membership
    updateStrategy: membership
    storage: storage
    image: [restart, written-back]
    galera:
      '*': [restart, written-back]
      enabled: [membership, restart]
      primary: inert
      recovery:
        '*': inert
        forceClusterBootstrapInPod: membership
    port: [restart, default=3306]
    affinity: [restart, written-back]
    myCnfConfigMapKeyRef: [restart, written-back]
    passwordSecretKeyRef: [restart, written-back]
    rootPasswordSecretKeyRef: [restart, written-back]
    serviceAccountName: [restart, written-back]
    tls: [restart, written-back]
    args: restart
    command: restart
    enableServiceLinks: restart
    env: restart
    envFrom: restart
    imagePullPolicy: restart
    imagePullSecrets: restart
    inheritMetadata: restart
    initContainers: restart
    lifecycle: restart
    livenessProbe: restart
    myCnf: restart
    nodeSelector: restart
    podMetadata: restart
    podSecurityContext: restart
    priorityClassName: restart
    readinessProbe: restart
    replication: restart
    resources: restart
    rootEmptyPassword: restart
    securityContext: restart
    servicePorts: restart
    sidecarContainers: restart
    startupProbe: restart
    terminationGracePeriodSeconds: restart
    timeZone: restart
    tolerations: restart
    topologySpreadConstraints: restart
    volumeMounts: restart
    volumes: restart
    bootstrapFrom: inert
    cleanupPolicy: inert
    connection: inert
    database: inert
    maintenance: inert
    maxScaleRef: inert
    metrics: inert
    multiCluster: inert
    passwordHashSecretKeyRef: inert
    passwordPlugin: inert
    pointInTimeRecoveryRef: inert
    primaryConnection: inert
    primaryService: inert
    replicasAllowEvenNumber: inert
    secondaryConnection: inert
    secondaryService: inert
    service: inert
    suspend: inert
    username: inert
