# yaml-language-server: $schema=../schemas/api.schema.json
# A replica set under MongoDB's community operator.
group: mongodbcommunity.mongodb.com
kind: MongoDBCommunity
plural: mongodbcommunity
scope: Namespaced
versions: [v1]
title: MongoDB
role: declares

ensemble:
  engine: mongodb
  groups:
    - size: {field: spec.members, minimum: 1}
      memberOverrides:
        each: spec.memberConfig
        votes:
          not: {field: $member.votes, is: '0'}
    - size: {field: spec.arbiters, default: 0}
      arbiters: true
      podNames: '{name}-arb-{ordinal}'
  voters: {most: 7}
  podLabels: {app: '{name}-svc'}
  membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
  version: spec.version
  dataVersion: spec.featureCompatibilityVersion
  resources: spec.statefulSet.spec.template.spec.containers[name=mongod].resources
  sidecarResources: ['spec.statefulSet.spec.template.spec.containers[name=mongodb-agent].resources']
  spreading: spec.statefulSet.spec.template.spec
  storage:
    field: spec.statefulSet.spec.volumeClaimTemplates[metadata.name=data-volume].spec
    claimName: {default: data-volume}
    size: {field: $volume.resources.requests.storage, default: 10G}
    class: $volume.storageClassName
    hostPath: spec.statefulSet.spec.template.spec.volumes[name=data-volume].hostPath
    ephemeral:
      when: {field: 'spec.statefulSet.spec.template.spec.volumes[name=data-volume].emptyDir', set: true}
      reason: data-volume is an emptyDir
      fix: none
  weaknesses:
    deletion-erases-data: {field: spec.statefulSet.spec.persistentVolumeClaimRetentionPolicy.whenDeleted, is: Delete}

fields:
  spec:
    members: membership
    arbiters: membership
    memberConfig:
      votes: membership
      priority: inert
      tags: inert
    version: [version, restart]
    featureCompatibilityVersion: version
    statefulSet:
      metadata: inert
      spec:
        '*': inert
        template: restart
        volumeClaimTemplates: storage
    additionalMongodConfig: [restart, free-form]
    agent: restart
    security:
      '*': inert
      tls: restart
    type: inert
    users: inert
    prometheus: inert
    replicaSetHorizons: inert
    additionalConnectionStringConfig: inert
    automationConfig: inert
