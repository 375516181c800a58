# Claims
- rule: storage-change
  name: claims get a prefix
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/persistentVolumeClaimName: disk}
  expect: [error]
  says: gives way to disk-*
- rule: storage-change
  name: the prefix is the template's name alone
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/persistentVolumeClaimName: data}
  expect: [error]
- rule: storage-change
  name: the usual prefix is spelt out
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/persistentVolumeClaimName: data-kb-main}
  expect: []
- rule: storage-change
  name: the prefix goes
  from: [cluster]
  given: &prefixed {$component/volumeClaimTemplates/0/persistentVolumeClaimName: disk}
  change: {$component/volumeClaimTemplates/0/persistentVolumeClaimName: null}
  expect: [error]
- rule: storage-change
  name: a prefixed claim grows
  from: [cluster]
  given: *prefixed
  change: {$component/volumeClaimTemplates/0/spec/resources/requests/storage: 9Gi}
  expect: []
- rule: storage-change
  name: a prefixed claim shrinks
  from: [cluster]
  given: *prefixed
  change: {$component/volumeClaimTemplates/0/spec/resources/requests/storage: 7Gi}
  expect: [error]
- rule: storage-change
  name: the prefix as an annotation
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/annotations: {apps.kubeblocks.io/pvc-name-prefix: disk}}
  expect: [error]
- rule: storage-change
  name: another annotation of the claim
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/annotations: {team: a}}
  expect: []
- rule: storage-change
  name: a prefix under an unknown definition
  from: [cluster]
  given: {$component/componentDef: acme-etcd}
  change: *prefixed
  expect: [error]
- rule: storage-change
  name: an instance template's claim drops the component's prefix
  from: [cluster]
  given: {<<: *prefixed, $component/instances: [{name: a}]}
  change: {$component/instances/0/volumeClaimTemplates: [{name: data, persistentVolumeClaimName: disk}]}
  expect: [error]
- rule: storage-change
  name: it keeps the prefix by annotation
  from: [cluster]
  given: {<<: *prefixed, $component/instances: [{name: a}]}
  change:
    $component/instances/0/volumeClaimTemplates: [{name: data, annotations: {apps.kubeblocks.io/pvc-name-prefix: disk}}]
  expect: []
- rule: storage-change
  name: an instance template's claim is smaller
  from: [cluster]
  given: &template {$component/instances: [{name: a}]}
  change: {$component/instances/0/volumeClaimTemplates: [{name: data, spec: {resources: {requests: {storage: 4Gi}}}}]}
  expect: [error]
- rule: storage-change
  name: an instance template's claim is larger
  from: [cluster]
  given: *template
  change: {$component/instances/0/volumeClaimTemplates: [{name: data, spec: {resources: {requests: {storage: 9Gi}}}}]}
  expect: []
- rule: ephemeral-data
  name: an instance template's own volume becomes an emptyDir
  from: [cluster]
  given:
    $component/volumeClaimTemplates: null
    $component/instances: [{name: a, replicas: 3, volumes: [{name: data, persistentVolumeClaim: {claimName: kept}}]}]
  change: {$component/instances/0/volumes: [{name: data, emptyDir: {}}]}
  expect: [error]
- rule: storage-change
  name: the shorthand's volume shrinks
  from: [legacy]
  given: &short {spec/componentSpecs: null, spec/replicas: 3, spec/storage/size: 8Gi}
  change: {spec/storage/size: 4Gi}
  expect: [error]
- rule: storage-change
  name: the shorthand's volume grows
  from: [legacy]
  given: *short
  change: {spec/storage/size: 9Gi}
  expect: []
- rule: scale-in-below-quorum
  name: the shorthand shrinks
  from: [legacy]
  given: *short
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true

# Deletion
- rule: cluster-deletion
  name: one member is wiped out with its backups
  from: [cluster, etcd]
  given: &wiped {spec/terminationPolicy: WipeOut, $component/replicas: 1}
  change: {"0": null}
  expect: [error]
  says: backups
- rule: cluster-deletion
  name: one member whose backups stay
  from: [cluster, etcd]
  given: {$component/replicas: 1}
  change: {"0": null}
  expect: [warning]
  says: set to be erased
- rule: cluster-deletion
  name: one member whose claim stays
  from: [cluster, etcd]
  given: {<<: *wiped, $component/persistentVolumeClaimRetentionPolicy/whenDeleted: Retain}
  change: {"0": null}
  expect: [warning]
- rule: cluster-deletion
  name: setting WipeOut deletes nothing
  from: [cluster]
  change: {spec/terminationPolicy: WipeOut}
  expect: []

# Shards
- rule: cluster-deletion
  name: fewer shards
  from: [sharded]
  change: {spec/shardings/0/shards: 1}
  expect: [error]
  says: 3 of 4 shards
  at: "spec.shardings[0].shards"
- {rule: cluster-deletion, name: more shards, from: [sharded], change: {spec/shardings/0/shards: 5}, expect: []}
- rule: cluster-deletion
  name: left out there are none
  from: [sharded]
  change: {spec/shardings/0/shards: null}
  expect: [error]
- rule: not-checked
  name: a placeholder is no fewer
  from: [sharded]
  change: {spec/shardings/0/shards: "${SHARDS}"}
  expect: [info]
- rule: cluster-deletion
  name: a shard goes offline
  from: [sharded]
  change: &offline {spec/shardings/0/offline: [kb-part-x7q]}
  expect: [error]
  says: kb-part-x7q
- rule: cluster-deletion
  name: an old offline shard is forgotten
  from: [sharded]
  given: *offline
  change: {spec/shardings/0/offline: null}
  expect: []
- rule: cluster-deletion
  name: a sharding is renamed
  from: [sharded]
  change: {spec/shardings/0/name: other}
  expect: [error, error identity-change]
- rule: cluster-deletion
  name: fewer shards of what is no quorum
  from: [sharded]
  given: {spec/shardings/0/template/componentDef: redis-cluster}
  change: {spec/shardings/0/shards: 3}
  expect: [info not-checked]
- rule: cluster-deletion
  name: a new shard template takes the place of a shard
  from: [sharded]
  change: &hot {spec/shardings/0/shardTemplates: [{name: hot, shards: 1, replicas: 3}]}
  expect: [error]
  says: 1 of 4 shards
- rule: cluster-deletion
  name: a new shard template adds one
  from: [sharded]
  change: {<<: *hot, spec/shardings/0/shards: 5}
  expect: []
- rule: cluster-deletion
  name: a shard template has no shards unless it says so
  from: [sharded]
  change: {spec/shardings/0/shardTemplates: [{name: hot, replicas: 2}]}
  expect: []
- rule: not-checked
  name: a shard template takes a running shard over
  from: [sharded]
  change: {<<: *hot, spec/shardings/0/shardTemplates/0/shardIDs: [x7q]}
  expect: [error]
  says: takes over 1 running shard
- rule: cluster-deletion
  name: a shard template is renamed
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/name: warm}
  expect: [error, error identity-change]
- rule: invalid-manifest
  name: shard templates ask for too many
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/shards: 5}
  expect: [error]
- rule: scale-in-below-quorum
  name: a shard template has one replica unless it says more
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/replicas: null}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: the sharding's size does not reach a shard template
  from: [sharded]
  given: {<<: *hot, spec/shardings/0/shards: 1}
  change: {spec/shardings/0/template/replicas: 1}
  expect: []
- rule: scale-in-below-quorum
  name: a shard template's ordinals move
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/ordinals: {discrete: [2, 3, 4]}}
  expect: [error]
- rule: scale-in-below-quorum
  name: a shard template's pods go to an instance template
  from: [sharded]
  given: *hot
  change: &inShard {spec/shardings/0/shardTemplates/0/instances: [{name: a, replicas: 3}]}
  expect: [error]
- rule: scale-in-below-quorum
  name: a shard template's ordinals become flat
  from: [sharded]
  given: {spec/shardings/0/shardTemplates: [{name: hot, shards: 1, replicas: 3, instances: [{name: a, replicas: 3}]}]}
  change: {spec/shardings/0/shardTemplates/0/flatInstanceOrdinal: true}
  expect: [error]
- rule: version-path
  name: a shard template goes back a release
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/serviceVersion: 3.4.42}
  expect: [error]
- rule: version-path
  name: a shard template goes on a release
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/serviceVersion: 3.6.14}
  expect: []
- rule: ephemeral-data
  name: a shard template's definition needs another claim
  from: [sharded]
  created: true
  change: {<<: *hot, spec/shardings/0/shardTemplates/0/compDef: zookeeper}
  expect: [error]
  fixes: true
- rule: storage-change
  name: a shard template's claims get a prefix
  from: [sharded]
  given: *hot
  change: {spec/shardings/0/shardTemplates/0/volumeClaimTemplates: [{name: data, persistentVolumeClaimName: disk}]}
  expect: [error]
- rule: identity-change
  name: a shard template turns peers' TLS off
  from: [sharded]
  given: {<<: *hot, spec/shardings/0/template/tls: true}
  change: {spec/shardings/0/shardTemplates/0/env: [{name: PEER_TLS, value: "false"}]}
  expect: [error]
- rule: cluster-deletion
  name: fewer shards in 0.9
  from: [legacy]
  given: &oldShards
    spec/componentSpecs: null
    spec/shardingSpecs:
      - name: part
        shards: 3
        template: {name: part, componentDefRef: etcd, replicas: 3, volumeClaimTemplates: [{name: data}]}
  change: {spec/shardingSpecs/0/shards: 2}
  expect: [error]
- rule: cluster-deletion
  name: more shards in 0.9
  from: [legacy]
  given: *oldShards
  change: {spec/shardingSpecs/0/shards: 4}
  expect: []
- rule: cluster-deletion
  name: a sharding of 0.9 is renamed
  from: [legacy]
  given: *oldShards
  change: {spec/shardingSpecs/0/name: other}
  expect: [error, error identity-change]

# Members
- rule: scale-in-below-quorum
  name: flat ordinals rename a template's pods
  from: [cluster]
  given: &two {$component/instances: [{name: a, replicas: 2}]}
  change: {$component/flatInstanceOrdinal: true}
  expect: [error]
  at: "spec.componentSpecs[0].flatInstanceOrdinal"
- rule: scale-in-below-quorum
  name: flat ordinals without templates rename nothing
  from: [cluster]
  change: {$component/flatInstanceOrdinal: true}
  expect: []
- rule: scale-in-below-quorum
  name: an instance template is renamed
  from: [cluster]
  given: *two
  change: {$component/instances/0/name: b}
  expect: [error]
- rule: scale-in-below-quorum
  name: an instance template's ordinals move
  from: [cluster]
  given: *two
  change: {$component/instances/0/ordinals: {discrete: [5, 6]}}
  expect: [error]
- rule: scale-in-below-quorum
  name: an instance template's ordinals are spelt out
  from: [cluster]
  given: *two
  change: {$component/instances/0/ordinals: {ranges: [{start: 0, end: 1}]}}
  expect: []
- rule: scale-in-below-quorum
  name: the component's ordinals move
  from: [cluster]
  change: {$component/ordinals: {ranges: [{start: 2, end: 4}]}}
  expect: [error]
- rule: scale-in-below-quorum
  name: the component's ordinals are spelt out
  from: [cluster]
  change: {$component/ordinals: {ranges: [{start: 0, end: 2}]}}
  expect: []
- rule: live-quorum
  name: pods whose ordinals no manifest shows are not taken to be down
  from: [cluster]
  given: {<<: *two, $component/flatInstanceOrdinal: true}
  down: [kb-main-0]
  change: {$component/env: [{name: A, value: b}]}
  expect: []
- rule: scale-to-zero
  name: claims that are kept change nothing of the refusal
  from: [cluster]
  given: {$component/componentDef: acme-etcd, $component/persistentVolumeClaimRetentionPolicy/whenScaled: Retain}
  change: {$component/replicas: 0}
  expect: [error]
  says: refuses
- rule: scale-to-zero
  name: the way back from a refused zero
  from: [cluster]
  given: {$component/replicas: 0}
  change: {$component/replicas: 3}
  expect: []

# Versions
- rule: version-path
  name: a new member skips a release
  from: [cluster]
  given: {$component/serviceVersion: 3.4.42}
  change: {$component/replicas: 5, $component/instances: [{name: a, replicas: 2, serviceVersion: 3.6.14}]}
  expect: [error]
- rule: version-path
  name: a new member is one release on
  from: [cluster]
  given: {$component/serviceVersion: 3.5.33}
  change: {$component/replicas: 5, $component/instances: [{name: a, replicas: 2, serviceVersion: 3.6.14}]}
  expect: []
- rule: version-path
  name: an instance template's image skips a release
  from: [cluster]
  given: {<<: *template, $component/serviceVersion: 3.4.42}
  change: {$component/instances/0/image: "etcd:v3.6.14"}
  expect: [error]
- rule: version-path
  name: an instance template's image is one release on
  from: [cluster]
  given: {<<: *template, $component/serviceVersion: 3.5.33}
  change: {$component/instances/0/image: "etcd:v3.6.14"}
  expect: []
- rule: not-checked
  name: an instance template gets another definition
  from: [cluster]
  given: {<<: *template, $component/componentDef: etcd-3}
  change: {$component/instances/0/compDef: etcd-4}
  expect: [info]
- rule: ephemeral-data
  name: the topology selects the engine
  from: [cluster]
  created: true
  change: &byTopology
    spec/clusterDef: milvus
    $component/name: etcd
    $component/componentDef: null
    $component/volumeClaimTemplates: null
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: an old definition's name selects the engine
  from: [legacy]
  created: true
  change: {spec/clusterDefinitionRef: zookeeper, $component/componentDefRef: zookeeper}
  expect: [error]
  fixes: true
- rule: invalid-manifest
  name: the topology cannot change
  from: [cluster]
  given: {spec/topology: standalone}
  change: {spec/topology: cluster}
  expect: [warning]
- rule: invalid-manifest
  name: the topology that KubeBlocks wrote is left out
  from: [cluster]
  given: {spec/topology: standalone}
  change: {spec/topology: null}
  expect: []

# How peers know each other
- rule: identity-change
  name: TLS is switched on
  from: [cluster]
  change: &tls {$component/tls: true, $component/issuer: {name: KubeBlocks}}
  expect: [error]
  says: from plain text to TLS
- rule: identity-change
  name: TLS is switched off
  from: [cluster]
  given: *tls
  change: {$component/tls: null}
  expect: [error]
- rule: identity-change
  name: TLS for clients only
  from: [cluster]
  given: &clients {$component/env: [{name: PEER_TLS, value: "false"}]}
  change: *tls
  expect: []
- rule: identity-change
  name: TLS reaches the peers after all
  from: [cluster]
  given: {<<: [*tls, *clients]}
  change: {$component/env: null}
  expect: [error]
- rule: identity-change
  name: TLS in Keeper
  from: [cluster]
  given: {$component/componentDef: clickhouse-keeper}
  change: *tls
  expect: [error]
- rule: identity-change
  name: TLS in an engine without a profile
  from: [cluster]
  given: {$component/componentDef: mongodb}
  change: *tls
  expect: []
- rule: identity-change
  name: another issuer
  from: [cluster]
  given: *tls
  change: {$component/issuer: {name: UserProvided, secretRef: {name: own}}}
  expect: [error]
- rule: identity-change
  name: another Secret of one's own
  from: [cluster]
  given: {<<: *tls, $component/issuer: {name: UserProvided, secretRef: {name: own}}}
  change: {$component/issuer/secretRef/name: renewed}
  expect: []
- rule: identity-change
  name: peers move to load balancers
  from: [cluster]
  change: &balanced {$component/services: [{name: peer, serviceType: LoadBalancer, podService: true}]}
  expect: [error]
  says: a load balancer
- rule: identity-change
  name: clients get a load balancer
  from: [cluster]
  change: {$component/services: [{name: client, serviceType: LoadBalancer}]}
  expect: []
- rule: identity-change
  name: the load balancers are annotated
  from: [cluster]
  given: *balanced
  change: {$component/services/0/annotations: {team: a}}
  expect: []
- rule: identity-change
  name: a Service of the whole Cluster
  from: [cluster]
  change: {spec/services: [{name: peer, componentSelector: main, spec: {type: LoadBalancer}}]}
  expect: []
- rule: identity-change
  name: 0.8 runs pods without a StatefulSet
  from: [legacy]
  change: {$component/rsmTransformPolicy: ToPod}
  expect: [error]

# Restarts, which show on members without a volume
- rule: ephemeral-data
  name: a variable restarts
  from: [cluster]
  given: &bare {$component/volumeClaimTemplates: null}
  change: {$component/env: [{name: A, value: b}]}
  expect: [error]
- rule: ephemeral-data
  name: defaults are spelt out
  from: [cluster]
  given: *bare
  change:
    $component/tls: false
    $component/issuer: {name: UserProvided}
    $component/disableExporter: false
    $component/podUpdatePolicy: PreferInPlace
    $component/flatInstanceOrdinal: false
    $component/enableInstanceAPI: false
    $component/network: {hostNetwork: false}
    $component/serviceVersion: 3.6.14
    spec/topology: standalone
  expect: [info standing]
- rule: ephemeral-data
  name: the defaults of 0.x are written back
  from: [legacy]
  given: *bare
  change:
    spec/affinity: {podAntiAffinity: Preferred, tenancy: SharedNode}
    spec/monitor: {}
    spec/resources: {cpu: "0", memory: "0"}
    spec/storage: {size: "0"}
    $component/monitor: false
    $component/noCreatePDB: false
    $component/rsmTransformPolicy: ToSts
    $component/switchPolicy: {type: Noop}
  expect: [info standing]
- rule: ephemeral-data
  name: anti-affinity becomes required
  from: [legacy]
  given: *bare
  change: {spec/affinity/podAntiAffinity: Required}
  expect: [error]
- rule: ephemeral-data
  name: the Cluster's runtime class goes
  from: [cluster]
  given: {<<: *bare, spec/runtimeClassName: kata}
  change: {spec/runtimeClassName: null}
  expect: [error]
- rule: ephemeral-data
  name: a node selector restarts
  from: [cluster]
  given: *bare
  change: {spec/schedulingPolicy/nodeSelector: {disk: ssd}}
  expect: [error]
- rule: ephemeral-data
  name: it only moves to the component
  from: [cluster]
  given: {<<: *bare, spec/schedulingPolicy/nodeSelector: {disk: ssd}}
  change: {spec/schedulingPolicy: null, $component/schedulingPolicy/nodeSelector: {disk: ssd}}
  expect: [info standing]
- rule: ephemeral-data
  name: a toleration is patched in
  from: [cluster]
  given: *bare
  change: {spec/schedulingPolicy/tolerations: [{operator: Exists}]}
  expect: [info standing]
- rule: ephemeral-data
  name: a restart is asked for
  from: [cluster]
  given: *bare
  change: &asked {$component/annotations: {kubeblocks.io/restart: now}}
  expect: [error]
- rule: ephemeral-data
  name: the request is taken away
  from: [cluster]
  given: {<<: [*bare, *asked]}
  change: {$component/annotations: null}
  expect: [info standing]
- rule: ephemeral-data
  name: an instance template's request is taken away
  from: [cluster]
  given: {<<: *bare, $component/instances: [{name: a, annotations: {kubeblocks.io/restart: now}}]}
  change: {$component/instances/0/annotations: null}
  expect: [error]
- rule: ephemeral-data
  name: a label under ReCreate
  from: [cluster]
  given: {<<: *bare, $component/podUpdatePolicy: ReCreate}
  change: &label {$component/labels: {team: a}}
  expect: [error]
- rule: ephemeral-data
  name: an annotation arrives with ReCreate
  from: [cluster]
  given: *bare
  change: {$component/annotations: {team: a}, $component/podUpdatePolicy: ReCreate}
  expect: [error]
- rule: ephemeral-data
  name: a label arrives as ReCreate goes
  from: [cluster]
  given: {<<: *bare, $component/podUpdatePolicy: ReCreate}
  change: {<<: *label, $component/podUpdatePolicy: null}
  expect: [info standing]
- rule: ephemeral-data
  name: ReCreate alone
  from: [cluster]
  given: *bare
  change: {$component/podUpdatePolicy: ReCreate}
  expect: [info standing]
- rule: ephemeral-data
  name: the stock etcd restarts for another ConfigMap
  from: [cluster]
  given: *bare
  change: &config {$component/configs: [{name: config, configMap: {name: own}}]}
  expect: [error]
- rule: ephemeral-data
  name: the controller keeps one that is taken away
  from: [cluster]
  given: {<<: [*bare, *config]}
  change: {$component/configs: null}
  expect: [info standing]
- rule: ephemeral-data
  name: the ConfigMap is edited
  from: [cluster]
  given: &withMap
    <<: [*bare, *config]
    "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: own, namespace: db}, data: {etcd.conf: "log-level: info"}}
  change: {1/data/etcd.conf: "log-level: debug"}
  expect: [error]
- rule: ephemeral-data
  name: the ConfigMap is labelled
  from: [cluster]
  given: *withMap
  change: {1/metadata/labels: {team: a}}
  expect: [info standing]
- rule: ephemeral-data
  name: the stock Keeper reloads
  from: [cluster]
  given: &keeper {<<: *bare, $component/componentDef: clickhouse-keeper}
  change: {$component/configs: [{name: clickhouse-keeper-tpl, configHash: a1, variables: {A: b}}]}
  expect: [info standing]
- rule: ephemeral-data
  name: unless the Cluster asks for a restart
  from: [cluster]
  given: *keeper
  change: {$component/configs: [{name: clickhouse-keeper-tpl, configHash: a1, restart: true}]}
  expect: [error]
- rule: ephemeral-data
  name: an unknown definition may restart for any file
  from: [cluster]
  given: {<<: *bare, $component/componentDef: acme-etcd}
  change: {$component/configs: [{name: any, variables: {A: b}}]}
  expect: [error]
- rule: ephemeral-data
  name: accounts and backups restart nothing
  from: [cluster]
  given: *bare
  change: {$component/systemAccounts: [{name: root}], spec/backup: {enabled: true}}
  expect: [info standing]
- rule: live-quorum
  name: an instance template's variable restarts only its own
  from: [cluster]
  given: *template
  down: [kb-main-a-0]
  change: {$component/instances/0/env: [{name: A, value: b}]}
  expect: []
- rule: live-quorum
  name: the component's variable restarts all
  from: [cluster]
  given: *template
  down: [kb-main-a-0]
  change: {$component/env: [{name: A, value: b}]}
  expect: [error]
- rule: not-checked
  name: a field of a newer Cluster
  from: [cluster]
  change: {$component/quorumMode: fast}
  expect: [error]

# Budgets
- rule: disruption-budget
  name: a budget over a component
  from: [cluster]
  given: &budget
    "-":
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kb, namespace: db}
      spec:
        maxUnavailable: 1
        selector: {matchLabels: {app.kubernetes.io/instance: kb, apps.kubeblocks.io/component-name: main}}
  change: &looser {1/spec/maxUnavailable: 2}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: it keeps two of three
  from: [cluster]
  given: *budget
  change: {1/spec/maxUnavailable: null, 1/spec/minAvailable: 2}
  expect: []
- rule: disruption-budget
  name: it is another component's
  from: [cluster]
  given: *budget
  change: {<<: *looser, 1/spec/selector/matchLabels/apps.kubeblocks.io~1component-name: ui}
  expect: [warning]
  says: No disruption budget
- rule: disruption-budget
  name: it selects by the component's own label
  from: [cluster]
  given: {<<: [*budget, *label]}
  change: {<<: *looser, 1/spec/selector/matchLabels: {team: a}}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: it counts the other components' pods
  from: [cluster]
  given: &shared
    <<: *budget
    spec/componentSpecs/-: {name: ui, componentDef: ui, replicas: 2}
    1/spec/selector/matchLabels: {app.kubernetes.io/instance: kb}
  change: {1/spec/maxUnavailable: null, 1/spec/minAvailable: 2}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: it keeps all of them but one
  from: [cluster]
  given: *shared
  change: {1/spec/maxUnavailable: null, 1/spec/minAvailable: 4}
  expect: []
- rule: disruption-budget
  name: a share of all shards may be most of one
  from: [sharded]
  given: &overShards {<<: *budget, 1/spec/selector/matchLabels: {apps.kubeblocks.io/sharding-name: part}}
  change: {1/spec/maxUnavailable: 25%}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: all shards' pods but one are kept
  from: [sharded]
  given: *overShards
  change: {1/spec/maxUnavailable: null, 1/spec/minAvailable: 11}
  expect: []
