# yaml-language-server: $schema=../schemas/api.schema.json
# Percona's XtraDB Cluster. Its pods stop one after the other, and each leaves the group as it does.
group: pxc.percona.com
kind: PerconaXtraDBCluster
plural: perconaxtradbclusters
scope: Namespaced
versions: [v1]
title: XtraDB
role: declares
scale: spec.pxc.size

ensemble:
  engine: xtradb-cluster
  size: {field: spec.pxc.size}
  podNames: '{name}-pxc-{ordinal}'
  podLabels: {app.kubernetes.io/instance: '{name}', app.kubernetes.io/component: pxc}
  membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
  stopped: {field: spec.pause, is: 'true'}
  rollout:
    manual: {field: spec.updateStrategy, is: OnDelete}
  budget: {field: spec.pxc.podDisruptionBudget, default: 1}
  image: {field: spec.pxc.image}
  resources: spec.pxc.resources
  storage:
    field: spec.pxc.volumeSpec
    claimName: {default: datadir}
    size: {field: $volume.persistentVolumeClaim.resources.requests.storage}
    class: $volume.persistentVolumeClaim.storageClassName
    hostPath: $volume.hostPath
    ephemeral:
      when:
        all:
          - {field: $volume.emptyDir, set: true}
          - {field: $volume.persistentVolumeClaim, set: false}
      reason: volumeSpec is an emptyDir
      fix: none
  weaknesses:
    unspread: {field: spec.pxc.affinity.antiAffinityTopologyKey, is: none}
    deletion-erases-data: {field: metadata.finalizers, matches: '(percona\.com/)?delete-pxc-pvc'}
  refusals:
    - when:
        all:
          - {field: spec.pxc.size, matches: '[0-246-9]|\d\d+'}
          - not:
              any:
                - {field: spec.unsafeFlags.pxcSize, is: 'true'}
                - {field: spec.allowUnsafeConfigurations, is: 'true'}
      message: The operator runs only a cluster of 3 or 5.
      remedy: Use one of those sizes.

fields:
  spec:
    pxc:
      size: membership
      image: [version, restart]
      volumeSpec: storage
      podDisruptionBudget: membership
      affinity: restart
      annotations: restart
      configuration: restart
      containerSecurityContext: restart
      envVarsSecret: restart
      extraPVCs: restart
      gracePeriod: restart
      hookScript: restart
      imagePullPolicy: restart
      imagePullSecrets: restart
      labels: restart
      lifecycle: restart
      livenessDelaySec: restart
      livenessProbes: restart
      mysqlAllocator: restart
      nodeSelector: restart
      podSecurityContext: restart
      priorityClassName: restart
      readinessDelaySec: restart
      readinessProbes: restart
      resources: restart
      runtimeClassName: restart
      schedulerName: restart
      serviceAccountName: restart
      sidecarPVCs: restart
      sidecarResources: restart
      sidecarVolumes: restart
      sidecars: restart
      sslInternalSecretName: restart
      sslSecretName: restart
      tolerations: restart
      topologySpreadConstraints: restart
      vaultSecretName: restart
      autoRecovery: inert
      enabled: inert
      expose: inert
      replicationChannels: inert
    pause: membership
    updateStrategy: membership
    crVersion: restart
    initContainer: restart
    initImage: restart
    logCollectorSecretName: restart
    logcollector: restart
    pmm: restart
    secretsName: restart
    sslInternalSecretName: restart
    sslSecretName: restart
    tls: restart
    vaultSecretName: restart
    allowUnsafeConfigurations: inert
    backup: inert
    enableCRValidationWebhook: inert
    enableVolumeExpansion: inert
    haproxy: inert
    ignoreAnnotations: inert
    ignoreLabels: inert
    passwordGenerationOptions: inert
    platform: inert
    proxysql: inert
    unsafeFlags: inert
    upgradeOptions: inert
    users: inert
