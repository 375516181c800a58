- name: an operation without its target
  from: []
  operations: [&restart {type: Restart, restart: [{componentName: main}]}]
  expect: [warning]
  says: Cluster db/kb was not found
- name: a target in another namespace
  from: [cluster]
  given: {metadata/namespace: other}
  operations: [*restart]
  expect: [warning]
- {name: a backup needs no target, from: [], operations: [{type: Backup}], expect: []}
- name: no such component
  from: [cluster]
  operations: [{type: Restart, restart: [{componentName: mian}]}]
  expect: [warning]
  says: has no component "mian"
- name: more leave than there are
  from: [cluster]
  operations: [{type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: 4}}]}]
  expect: [warning]
- {name: a custom operation, from: [cluster], operations: [{type: Custom}], expect: [warning]}
- name: an unknown definition
  from: [cluster]
  given: {$component/componentDef: house}
  change: {$component/replicas: 1}
  expect: [info]
- name: an unknown definition that nothing changed
  from: [cluster]
  given: {$component/componentDef: house}
  expect: []
- name: the annotation names it
  from: [cluster]
  given: {$component/componentDef: house, metadata/annotations: {quorate.dev/engine: etcd}}
  change: {$component/replicas: 5}
  expect: [info]
  says: memberJoin
- name: the stock etcd of 0.9 may lack join
  from: [cluster]
  given: {apiVersion: apps.kubeblocks.io/v1alpha1}
  change: {$component/replicas: 5}
  expect: [info]
- name: a path from a Secret
  from: [etcd]
  change: &secret
    $container/args: null
    $container/env: [{name: ETCD_DATA_DIR, valueFrom: {secretKeyRef: {name: a, key: b}}}]
  created: true
  expect: [info]
- name: unless there is no volume for it
  from: [etcd]
  change: {<<: *secret, $container/volumeMounts: null}
  created: true
  expect: [error ephemeral-data]
- name: a ConfigMap out of view
  from: [keeper]
  change: {"1": null}
  created: true
  expect: [info]
  says: configuration was not found
- name: a script out of view
  from: [etcd]
  change: {$container/args: null, $container/command: [/scripts/start.sh]}
  created: true
  expect: [info]
- name: a hostPath
  from: [crdbcluster]
  change: {spec/dataStore: {hostPath: {path: /mnt}}}
  created: true
  expect: [info]
- {name: a placeholder, from: [etcd], change: {spec/replicas: "${REPLICAS}"}, expect: [error, info], says: no default}
- name: an image that is no longer recognised
  from: [etcd]
  change: {$container/image: "acme/kv:v3.5.21"}
  expect: [warning]
  says: judged as if it still were
- name: and that hides no cut
  from: [etcd]
  change: {$container/image: "acme/kv:v3.5.21", spec/replicas: 1}
  expect: [warning, error scale-in-below-quorum, warning unsafe-rollout]
- name: a server that becomes a proxy cannot be judged
  from: [etcd]
  change: {$container/args: [grpc-proxy, start]}
  expect: [error]
- name: an operator is named as its owner
  from: [etcd]
  change:
    metadata/ownerReferences: [{apiVersion: etcd.aenix.io/v1alpha1, kind: EtcdCluster, name: kv, uid: a}]
    spec/replicas: 1
  expect: [error]
- name: the newer CrdbCluster
  from: [crdbcluster]
  change: {spec: {regions: [{nodes: 3}]}}
  created: true
  expect: [info]
- name: a sourced file may name the directory
  from: [etcd]
  change: {$container/args: null, $container/command: [sh, -c, ". /shared/env; exec etcd"]}
  created: true
  expect: [info]
- name: the default moves with the folder
  from: [etcd]
  change: {$container/args: null, $container/command: [sh, -c, "cd /tmp; cd /srv/etcd; exec etcd"]}
  created: true
  expect: [info]
- name: "Altinity in a newer version of its API"
  from: [altinity]
  given: {apiVersion: clickhouse-keeper.altinity.com/v9}
  created: true
  expect: [info]
- {name: "Altinity in the known one", from: [altinity], created: true, expect: []}
- name: "KeeperCluster in a newer version of its API"
  from: [keepercluster]
  given: {apiVersion: clickhouse.com/v9}
  created: true
  expect: [info]
- {name: "KeeperCluster in the known one", from: [keepercluster], created: true, expect: []}
- name: "etcd-io in a newer version of its API"
  from: [etcd-io]
  given: {apiVersion: operator.etcd.io/v9}
  created: true
  expect: [info]
- {name: "etcd-io in the known one", from: [etcd-io], created: true, expect: []}
- name: "Aenix in a newer version of its API"
  from: [aenix]
  given: {apiVersion: etcd.aenix.io/v9}
  created: true
  expect: [info]
- {name: "Aenix in the known one", from: [aenix], created: true, expect: []}
- name: "Cozystack in a newer version of its API"
  from: [cozystack]
  given: {apiVersion: etcd-operator.cozystack.io/v9}
  created: true
  expect: [info]
- {name: "Cozystack in the known one", from: [cozystack], created: true, expect: []}
- name: "Druid in a newer version of its API"
  from: [druid]
  given: {apiVersion: druid.gardener.cloud/v9}
  created: true
  expect: [info]
- {name: "Druid in the known one", from: [druid], created: true, expect: []}
- name: "Pravega in a newer version of its API"
  from: [pravega]
  given: {apiVersion: zookeeper.pravega.io/v9}
  created: true
  expect: [info]
- {name: "Pravega in the known one", from: [pravega], created: true, expect: []}
- name: "regions in a newer version of its API"
  from: [crdb-regions]
  given: {apiVersion: crdb.cockroachlabs.com/v9}
  created: true
  expect: [info]
- {name: "regions in the known one", from: [crdb-regions], created: true, expect: []}
- {name: "a sound CrdbCluster", from: [crdbcluster], created: true, expect: []}
- {name: "a sound QuorumCluster", from: [quorumcluster], created: true, expect: []}
- name: "a CrdbCluster in a newer version of its API"
  from: [crdbcluster]
  given: {apiVersion: crdb.cockroachlabs.com/v9}
  created: true
  expect: [info]
- name: an unknown field of an operation on what is no quorum
  from: [cluster]
  given: {$component/componentDef: mysql-8.0}
  operations: [{type: Restart, restart: [{componentName: main}], novel: true}]
  expect: []
