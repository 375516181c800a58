# yaml-language-server: $schema=../schemas/api.schema.json
# The placement driver of a TiDB under its operator's second API.
group: core.pingcap.com
kind: PDGroup
plural: pdgroups
scope: Namespaced
versions: [v1alpha1]
title: TiDB 2
role: declares
scale: spec.replicas

ensemble:
  engine: tidb-pd
  size: {field: spec.replicas}
  podLabels: {} # Its pods have random names, so none can be matched to a member.
  membership: {joining: singly, removes: true, stepwise: true, waitsForRollouts: true}
  version: spec.template.spec.version
  fixedResources: spec.template.spec.resources
  storage:
    field: spec.template.spec.volumes[name=data]
    claimName: {default: data}
    size: {field: $volume.storage}
    class: $volume.storageClassName
  identity:
    cluster: {field: spec.cluster.name, default: none}

fields:
  spec:
    replicas: membership
    cluster: identity
    template:
      metadata: inert
      spec:
        '*': restart
        version: [version, restart]
        volumes: storage
        updateStrategy: inert
    bootstrapped: inert
    features: inert
    minReadySeconds: inert
    schedulePolicies: inert
