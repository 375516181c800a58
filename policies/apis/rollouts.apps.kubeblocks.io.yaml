# KubeBlocks' Rollout, from 1.1. A field has the class of what the Rollout does to its Cluster.
spec:
  clusterName: membership
  components:
    name: membership
    compDef: [version, restart]
    serviceVersion: [version, restart]
    replicas: membership
    instanceMeta: inert
    strategy:
      inplace: membership
      replace:
        perInstanceIntervalSeconds: inert
        scaleDownDelaySeconds: inert
        schedulingPolicy: inert # of the new members only
      create:
        canary: inert
        promotion: inert # it is judged as if it were promoted
        schedulingPolicy: inert
  shardings:
    name: membership
    shardingDef: version
    compDef: [version, restart]
    serviceVersion: [version, restart]
    replicas: membership
    instanceMeta: inert
    strategy: like spec.components.strategy
