# yaml-language-server: $schema=../schemas/api.schema.json
# Oracle's operator for MySQL, which takes each deleted pod out of the group.
group: mysql.oracle.com
kind: InnoDBCluster
plural: innodbclusters
scope: Namespaced
versions: [v2]
title: InnoDB
role: declares

ensemble:
  engine: innodb-cluster
  size: {field: spec.instances, default: 1, minimum: 1}
  podLabels: {mysql.oracle.com/cluster: '{name}', component: mysqld, mysql.oracle.com/instance-type: group-member}
  membership: {joining: singly, removes: true, stepwise: true}
  budget: {field: spec.instances, fixed: 1}
  version: spec.version
  resources: spec.podSpec.containers[name=mysql].resources
  spreading: spec.podSpec
  storage:
    field: spec.datadirVolumeClaimTemplate
    claimName: {default: datadir}
    size: {field: $volume.resources.requests.storage, default: 2Gi}
    class: $volume.storageClassName
  refusals:
    - when: {field: spec.instances, matches: '\d\d+'}
      message: A group has at most 9 members.
      remedy: Add readReplicas instead.

fields:
  spec:
    instances: membership
    version: [version, restart]
    datadirVolumeClaimTemplate: storage
    baseServerId: [restart, default=1000]
    tlsUseSelfSigned: [restart, default=false]
    datadirPermissions: restart
    edition: restart
    imagePullPolicy: restart
    imagePullSecrets: restart
    imageRepository: restart
    keyring: restart
    logs: restart
    metrics: restart
    mycnf: restart
    podSpec: restart
    serviceAccountName: restart
    serviceFqdnTemplate: restart
    tlsCASecretName: restart
    tlsSecretName: restart
    backupProfiles: inert
    backupSchedules: inert
    initDB: inert
    podAnnotations: inert
    podLabels: inert
    readReplicas: inert
    router: inert
    secretName: inert
    service: inert
