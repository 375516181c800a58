- name: StatefulSet 3 to 1
  from: [etcd]
  change: {spec/replicas: 1}
  expect: [error]
  says: Only 1 of 3 voters would remain and quorum is 2
  at: spec.replicas
  fixes: true
- {name: leaving replicas out means one, from: [zookeeper], change: {spec/replicas: null}, expect: [error], fixes: true}
- name: 5 to 3 keeps quorum
  from: [etcd]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [warning unmanaged-membership]
- name: 5 to 2
  from: [keeper]
  given: {spec/replicas: 5}
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  fixes: true
- name: 6 to 3
  from: [etcd]
  given: {spec/replicas: 6}
  change: {spec/replicas: 3}
  expect: [error]
  says: Stop at 5 voters
  fixes: true
- {name: 2 to 1, from: [etcd], given: {spec/replicas: 2}, change: {spec/replicas: 1}, expect: [error], fixes: true}
- {name: a new single member, from: [etcd], change: {spec/replicas: 1}, created: true, expect: []}
- {name: zero is a stop, from: [etcd], change: {spec/replicas: 0}, expect: [warning scale-to-zero]}
- name: ordinals shifted by two
  from: [etcd]
  change: {spec/ordinals/start: 2}
  expect: [error]
  at: spec.ordinals.start
- name: ordinals shifted by one
  from: [etcd]
  change: {spec/ordinals/start: 1}
  expect: [warning unmanaged-membership]
- {name: the default first ordinal spelt out, from: [etcd], change: {spec/ordinals/start: 0}, expect: []}
- name: observers may all go
  from: [zookeeper]
  given:
    spec/replicas: 7
    $container/env: &observers
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888:participant;0.0.0.0:2181
          server.4=zk-3.zk:2888:3888:observer;2181 server.5=zk-4.zk:2888:3888:observer;2181
          server.6=zk-5.zk:2888:3888:observer;2181 server.7=zk-6.zk:2888:3888:observer;2181
  change: {spec/replicas: 3}
  expect: []
- name: more replicas are no fix when the list of members was cut too
  from: [zookeeper]
  given: {$container/env: *observers}
  change: {spec/replicas: 1, $container/env/0/value: "server.1=zk-0.zk:2888:3888;2181"}
  expect: [error, warning unsafe-rollout]
- name: voters in other StatefulSets count
  from: [etcd]
  given:
    $container/args/-: "--initial-cluster=kv-0=http://kv-0:2380,kv-1=http://kv-1:2380,kv-2=http://kv-2:2380,east=http://a:2380,west=http://b:2380"
  change: {spec/replicas: 1}
  expect: [warning unmanaged-membership]
- name: CockroachDB 3 to 2
  from: [cockroach]
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  says: can never finish
  fixes: true
- name: CockroachDB 4 to 3
  from: [cockroach]
  given: {spec/replicas: 4}
  change: {spec/replicas: 3}
  expect: [warning unmanaged-membership]
- name: CrdbCluster 6 to 3
  from: [crdbcluster]
  given: {spec/nodes: 6}
  change: {spec/nodes: 3}
  expect: [error]
  says: Stop at 4
  fixes: true
- name: CrdbCluster 3 to 1
  from: [crdbcluster]
  change: {spec/nodes: 1}
  expect: [error, error invalid-manifest]
  fixes: true

- {name: component 3 to 1, from: [cluster], change: {$component/replicas: 1}, expect: [error], fixes: true}
- {name: old add-on 3 to 1, from: [legacy], change: {$component/replicas: 1}, expect: [error], fixes: true}
- name: two members offline
  from: [cluster]
  change: {$component/offlineInstances: [kb-main-0, kb-main-1]}
  expect: [error]
  at: "spec.componentSpecs[0].offlineInstances[0]"
- {name: one member offline, from: [cluster], change: {$component/offlineInstances: [kb-main-1]}, expect: []}
- name: members moved to a template
  from: [cluster]
  change: {$component/instances: [{name: big, replicas: 2}]}
  expect: [error]
- {name: one member moved to a template, from: [cluster], change: {$component/instances: [{name: big}]}, expect: []}
- name: a template renamed
  from: [cluster]
  given: {$component/instances: [{name: a, replicas: 3}]}
  change: {$component/instances/0/name: b}
  expect: [error]
  says: None of 3
- name: a template's ordinals moved
  from: [cluster]
  given: {$component/instances: [{name: a, replicas: 3, ordinals: {ranges: [{start: 0, end: 2}]}}]}
  change: {$component/instances/0/ordinals: {discrete: [2, 7, 9]}}
  expect: [error]
- name: with flat ordinals a template takes pods over
  from: [cluster]
  given: {$component/flatInstanceOrdinal: true}
  change: {$component/instances: [{name: a, replicas: 2, ordinals: {discrete: [0, 1]}}]}
  expect: []
- {name: instances of 0.8 are names, from: [legacy], change: {$component/instances: [kb-main-0, kb-main-1]}, expect: []}
- name: each shard is a quorum
  from: [cluster]
  given:
    spec/componentSpecs: null
    spec/shardings: &shardings
      - name: part
        shards: 4
        template: {name: part, componentDef: etcd, replicas: 3, volumeClaimTemplates: [{name: data}]}
  change: {spec/shardings/0/template/replicas: 1}
  expect: [error]
  fixes: true
- name: a shard template
  from: [cluster]
  given:
    spec/componentSpecs: null
    spec/shardings: *shardings
    spec/shardings/0/shardTemplates: [{name: hot, shards: 1, replicas: 5}]
  change: {spec/shardings/0/shardTemplates/0/replicas: 1}
  expect: [error]
  fixes: true
- name: the shorthand of 0.x
  from: [legacy]
  given:
    spec/componentSpecs: null
    spec/replicas: 3
    spec/storage: {size: 8Gi}
    spec/resources: {cpu: "0", memory: "0"}
  change: {spec/replicas: 1}
  expect: [error]
  at: spec.replicas
  fixes: true
- name: stock ZooKeeper has three voters whatever its size
  from: [cluster]
  given: &zookeeper
    $component/componentDef: zookeeper
    $component/replicas: 6
    $component/volumeClaimTemplates/-: {name: snapshot-log}
  change: {$component/replicas: 3}
  expect: []
- name: stock ZooKeeper loses voters 0 and 1
  from: [cluster]
  given: *zookeeper
  change: {$component/offlineInstances: [kb-main-0, kb-main-1]}
  expect: [error]
- name: any definition with voting roles
  from: [cluster, definition]
  given: {$component/componentDef: ledger, 1/metadata/name: ledger-2, 1/spec/serviceKind: ledger}
  change: {$component/replicas: 1}
  expect: [error]
  says: the ensemble stops serving
  fixes: true
- name: roles without a vote are no quorum
  from: [cluster, definition]
  given:
    $component/componentDef: cache
    1/metadata/name: cache
    1/spec/serviceKind: redis
    1/spec/roles: [{name: primary}, {name: replica}]
  change: {$component/replicas: 1}
  expect: []

- name: operation by delta
  from: [cluster]
  operations: [{type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: 2}}]}]
  expect: [error]
  at: "spec.horizontalScaling[0].scaleIn.replicaChanges"
  fixes: true
- name: operation by names
  from: [cluster]
  operations:
    - type: HorizontalScaling
      horizontalScaling: [{componentName: main, scaleIn: {onlineInstancesToOffline: [kb-main-0, kb-main-2]}}]
  expect: [error]
- name: operation that swaps two
  from: [cluster]
  operations:
    - type: HorizontalScaling
      horizontalScaling:
        - {componentName: main, scaleOut: {newInstances: [{name: big, replicas: 2}]}, scaleIn: {replicaChanges: 2}}
  expect: [error]
- name: operation that swaps one
  from: [cluster]
  operations:
    - type: HorizontalScaling
      horizontalScaling:
        - {componentName: main, scaleOut: {replicaChanges: 1}, scaleIn: {onlineInstancesToOffline: [kb-main-1]}}
  expect: []
- name: operation on a template
  from: [cluster]
  given: {$component/instances: [{name: a, replicas: 3}]}
  operations:
    - type: HorizontalScaling
      horizontalScaling: [{componentName: main, scaleIn: {instances: [{name: a, replicaChanges: 2}]}}]
  expect: [error]
- name: an explicit count is the whole step
  from: [cluster]
  given: {$component/replicas: 5}
  operations:
    - type: HorizontalScaling
      horizontalScaling:
        - {componentName: main, scaleIn: {replicaChanges: 2, onlineInstancesToOffline: [kb-main-3, kb-main-4]}}
  expect: []
- name: rebuilding a majority
  from: [cluster]
  operations:
    - type: RebuildInstance
      rebuildFrom: [{componentName: main, inPlace: true, instances: [{name: kb-main-0}, {name: kb-main-1}]}]
  expect: [error]
- name: rebuilding one
  from: [cluster]
  operations: [{type: RebuildInstance, rebuildFrom: [{componentName: main, instances: [{name: kb-main-0}]}]}]
  expect: []
- name: two operations that arrive together add up
  from: [cluster]
  given: {$component/replicas: 7}
  operations:
    - &two {type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: 2}}]}
    - *two
  expect: [error]
  says: Only 3 of 7
- name: without a baseline each operation stands alone
  from: [cluster]
  given: {$component/replicas: 5}
  operations: [*two, *two]
  created: true
  expect: []
- name: an edit and an operation add up
  from: [cluster]
  given: {$component/replicas: 7}
  change: {$component/replicas: 5}
  operations: [*two]
  expect: [error]
- name: the list is cut and the pods stay
  from: [zookeeper]
  given: {$container/env: *observers}
  change: {$container/env/0/value: "server.1=zk-0.zk:2888:3888"}
  expect: [error]
- name: voters become observers
  from: [zookeeper]
  given: {$container/env: *observers}
  change:
    $container/env/0/value: >-
      server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888:observer;2181 server.3=zk-2.zk:2888:3888:observer;2181
  expect: [error, warning unsafe-rollout]
- name: an old stock add-on with voting roles
  from: [legacy]
  given: {spec/clusterDefinitionRef: apecloud-mysql, $component/componentDefRef: mysql}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- name: a QuorumCluster takes any step
  from: [quorumcluster]
  given: {spec/replicas: 15}
  change: {spec/replicas: 3}
  expect: []
- name: a QuorumCluster replaces every member
  from: [quorumcluster]
  change: {spec/offlineMembers: [demo-0, demo-1, demo-2]}
  expect: []
- name: a QuorumCluster to one
  from: [quorumcluster]
  given: {spec/replicas: null}
  change: {spec/replicas: 1}
  expect: [error]
  says: "Only 1 of 3 voters would remain. They leave safely"
  at: spec.replicas
  fixes: true
- name: a QuorumCluster to two
  from: [quorumcluster]
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  fixes: true
- name: a stopped QuorumCluster to one
  from: [quorumcluster]
  given: {spec/stopped: true}
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- name: a QuorumCluster from two to one
  from: [quorumcluster]
  given: {spec/replicas: 2}
  change: {spec/replicas: 1}
  expect: []
- name: a QuorumCluster of CockroachDB
  from: [quorumcluster]
  given: {spec/engine: cockroachdb, spec/version: 25.2.1}
  change: {spec/replicas: 1}
  expect: [error]
  says: never possible
  fixes: true
- name: a growth that added no voter taken back
  from: [quorumcluster]
  given: {status/members: [{name: demo-0, role: Leader}, {name: demo-1, role: Joining}]}
  change: {spec/replicas: 1}
  expect: []
- name: to one while a member is being replaced
  from: [quorumcluster]
  given: {status/members: [{name: demo-0, role: Leader}, {name: demo-1, role: Voter}, {name: demo-3, role: Joining}]}
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- name: "Altinity 5 to 2"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 5}
  change: {spec/configuration/clusters/0/layout/replicasCount: 2}
  expect: [error, warning even-voters]
  fixes: true
- name: "Altinity 5 to 3"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 5}
  change: {spec/configuration/clusters/0/layout/replicasCount: 3}
  expect: []
- name: "KeeperCluster 5 to 1"
  from: [keepercluster]
  given: {spec/replicas: 5}
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- name: "KeeperCluster 5 to 3"
  from: [keepercluster]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: []
- name: "etcd-io 5 to 2"
  from: [etcd-io]
  given: {spec/size: 5}
  change: {spec/size: 2}
  expect: [error, warning even-voters]
  fixes: true
- {name: "etcd-io 5 to 3", from: [etcd-io], given: {spec/size: 5}, change: {spec/size: 3}, expect: []}
- name: "Aenix 5 to 2"
  from: [aenix]
  given: {spec/replicas: 5}
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  fixes: true
- name: "Aenix 5 to 3"
  from: [aenix]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [warning unmanaged-membership]
- name: "Cozystack 5 to 2"
  from: [cozystack]
  given: {spec/replicas: 5}
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  fixes: true
- {name: "Cozystack 5 to 3", from: [cozystack], given: {spec/replicas: 5}, change: {spec/replicas: 3}, expect: []}
- name: "Druid 5 to 2"
  from: [druid]
  given: {spec/replicas: 5}
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  fixes: true
- name: "Druid 5 to 3"
  from: [druid]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [warning unmanaged-membership]
- name: "Pravega 5 to 2"
  from: [pravega]
  given: {spec/replicas: 5}
  change: {spec/replicas: 2}
  expect: [error, warning even-voters]
  fixes: true
- {name: "Pravega 5 to 3", from: [pravega], given: {spec/replicas: 5}, change: {spec/replicas: 3}, expect: []}
- name: "regions 5 to 2"
  from: [crdb-regions]
  given: {spec/regions/0/nodes: 5}
  change: {spec/regions/0/nodes: 2}
  expect: [error, warning even-voters]
  fixes: true
- name: "regions 5 to 3"
  from: [crdb-regions]
  given: {spec/regions/0/nodes: 5}
  change: {spec/regions/0/nodes: 3}
  expect: []
- name: "Altinity takes zero for one"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicasCount: 0}
  expect: [error]
  fixes: true
- name: "Altinity lists more replicas than it counts"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicas: [{}, {}, {}]}
  change: {spec/configuration/clusters/0/layout/replicasCount: 1}
  expect: []
- name: "a region goes"
  from: [crdb-regions]
  given: {spec/regions/-: {code: west, nodes: 3}}
  change: {spec/regions/1: null}
  expect: [error]
- {name: "CrdbCluster 5 to 3", from: [crdbcluster], given: {spec/nodes: 5}, change: {spec/nodes: 3}, expect: []}
- name: "CrdbCluster 7 to 3"
  from: [crdbcluster]
  given: {spec/nodes: 7}
  change: {spec/nodes: 3}
  expect: [error]
  fixes: true
- name: a start script is told of one server
  from: [zookeeper]
  given: {$container/env: [{name: SERVERS, value: "3"}]}
  change: {$container/env: [{name: SERVERS, value: "1"}]}
  expect: [error]
- name: a manifest with nothing but the size
  from: [etcd]
  change: {spec: {replicas: 1}}
  expect: [error, error invalid-manifest, warning not-checked]
  fixes: true
- name: one beside the whole object
  from: [etcd]
  change: {-: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv, namespace: db}, spec: {replicas: 1}}}
  expect: [error]
  fixes: true
- name: one that keeps the size
  from: [etcd]
  change: {-: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv, namespace: db}, spec: {replicas: 3}}}
  expect: []
- name: an edit to such a manifest
  from: [etcd]
  given: {-: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv, namespace: db}, spec: {replicas: 3}}}
  change: {1/spec/replicas: 1}
  expect: [error]
  fixes: true
- name: a component that leaves out its definition
  from: [cluster]
  change: {$component/componentDef: null, $component/replicas: 1}
  expect: [error, warning not-checked, info not-checked]
  fixes: true
- name: a growth whose members never came up is taken back
  from: [etcd]
  change: {spec/replicas: 1}
  down: [kv-1, kv-2]
  expect: [warning]
  fixes: true
- name: an object shrinks as it moves to another file
  from: [etcd]
  change: {$file: db/kv.yaml, spec/replicas: 1}
  expect: [error]
- name: each environment is compared with its own baseline
  from: [etcd, etcd]
  given: {$file: prod/kv.yaml, 1/$file: staging/kv.yaml, 1/spec/replicas: 1}
  change: {spec/replicas: 1}
  expect: [error]
- name: two workloads of one ensemble shrink together
  from: [etcd, etcd]
  given: &twoSets
    metadata/name: kv-a
    spec/replicas: 3
    $container/args/-: &sixPods --initial-cluster=kv-a-0=http://kv-a-0.kv:2380,kv-a-1=http://kv-a-1.kv:2380,kv-a-2=http://kv-a-2.kv:2380,kv-b-0=http://kv-b-0.kv:2380,kv-b-1=http://kv-b-1.kv:2380,kv-b-2=http://kv-b-2.kv:2380,kv-c-0=http://kv-c-0.kv:2380
    1/metadata/name: kv-b
    1/spec/replicas: 3
    1/spec/template/spec/containers/0/args/-: *sixPods
  change: {spec/replicas: 1, 1/spec/replicas: 1}
  expect: [error, error]
  says: Only 3 of 7
- {name: only one of them does, from: [etcd, etcd], given: *twoSets, change: {spec/replicas: 1}, expect: [warning unmanaged-membership]}
