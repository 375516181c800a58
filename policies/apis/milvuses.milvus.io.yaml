# yaml-language-server: $schema=../schemas/api.schema.json
# The etcd inside a Milvus, which its operator installs from Bitnami's chart with these values.
group: milvus.io
kind: Milvus
plural: milvuses
scope: Namespaced
versions: [v1beta1]
title: Milvus
role: declares
operatorAccount: system:serviceaccount:milvus-operator:milvus-operator # Its StatefulSet is a Helm release's, and has no owner.

ensemble:
  engine: etcd
  part: etcd
  when:
    not: {field: spec.dependencies.etcd.external, is: 'true'}
  groups:
    - when: {field: spec.mode, is: cluster}
      size: {field: spec.dependencies.etcd.inCluster.values.replicaCount, default: 3}
    - when: {not: {field: spec.mode, is: cluster}}
      size: {field: spec.dependencies.etcd.inCluster.values.replicaCount, default: 1}
  podNames: '{name}-etcd-{ordinal}'
  podLabels: {app.kubernetes.io/name: etcd, app.kubernetes.io/instance: '{name}-etcd'}
  membership: {joining: singly, removes: false}
  budget:
    field: spec.dependencies.etcd.inCluster.values.pdb
    when: {field: spec.dependencies.etcd.inCluster.values.pdb.create, is: 'true'}
  version: spec.dependencies.etcd.inCluster.values.image.tag
  resources: spec.dependencies.etcd.inCluster.values.resources
  storage:
    field: spec.dependencies.etcd.inCluster.values.persistence
    claimName: {default: data}
    size: {field: $volume.size, default: 10Gi}
    class: $volume.storageClass
    ephemeral:
      when: {field: $volume.enabled, is: 'false'}
      reason: persistence is switched off
      fix: true
  weaknesses:
    deletion-erases-data:
      all:
        - {field: spec.dependencies.etcd.inCluster.pvcDeletion, is: 'true'}
        - {field: spec.dependencies.etcd.inCluster.deletionPolicy, is: Delete}

fields:
  spec:
    '*': inert # Milvus's own components.
    mode: membership
    dependencies:
      '*': inert
      etcd:
        external: membership
        endpoints: inert
        inCluster:
          chartVersion: [restart, written-back]
          deletionPolicy: storage
          pvcDeletion: storage
          values:
            '*': [restart, written-back]
            replicaCount: membership
            pdb: membership
            persistence: storage
            image:
              '*': [restart, written-back]
              tag: [version, restart, written-back]
