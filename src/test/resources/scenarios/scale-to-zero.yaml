- {name: data and membership are kept, from: [zookeeper], change: &zero {spec/replicas: 0}, expect: [warning]}
- {name: already at zero, from: [etcd], given: *zero, change: {metadata/labels: {team: a}}, expect: []}
- {name: back from zero, from: [etcd], given: *zero, change: {spec/replicas: 3}, expect: []}
- name: a stop hook removes each member
  from: [etcd]
  given: {$container/lifecycle/preStop/exec/command: [sh, -c, "etcdctl --endpoints=kv member remove $ID"]}
  change: *zero
  expect: [error]
  says: out of the membership
- name: a stop hook that only waits
  from: [etcd]
  given: {$container/lifecycle/preStop/exec/command: [sh, -c, "# etcdctl member remove\nsleep 5"]}
  change: *zero
  expect: [warning]
- name: claims go with the pods
  from: [etcd]
  change: {<<: *zero, spec/persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}}
  expect: [error]
  says: claims are deleted
- name: there are no claims
  from: [etcd]
  given: {$container/volumeMounts: null}
  change: *zero
  expect: [error]
  says: is on no volume
- name: KubeBlocks refuses it
  from: [cluster]
  change: {$component/replicas: 0}
  expect: [error]
  says: they keep running
- name: by an operation
  from: [cluster]
  operations: [{type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: 3}}]}]
  expect: [error]
- {name: how an old Cluster was stopped, from: [legacy], change: {$component/replicas: 0}, expect: [warning]}
- {name: the stop field, from: [cluster], change: {$component/stop: true}, expect: []}
- {name: a QuorumCluster stops, from: [quorumcluster], change: {spec/stopped: true}, expect: []}
- name: a QuorumCluster starts
  from: [quorumcluster]
  given: {spec/stopped: true}
  change: {spec/stopped: null}
  expect: []
- {name: "KeeperCluster to zero", from: [keepercluster], change: {spec/replicas: 0}, expect: [error]}
- name: "KeeperCluster stays at zero"
  from: [keepercluster]
  given: {spec/replicas: 0}
  change: {metadata/labels: {a: b}}
  expect: []
- {name: "Aenix to zero", from: [aenix], change: {spec/replicas: 0}, expect: [warning]}
- {name: "Aenix stays at zero", from: [aenix], given: {spec/replicas: 0}, change: {metadata/labels: {a: b}}, expect: []}
- {name: "Cozystack to zero", from: [cozystack], change: {spec/replicas: 0}, expect: [warning]}
- name: "Cozystack stays at zero"
  from: [cozystack]
  given: {spec/replicas: 0}
  change: {metadata/labels: {a: b}}
  expect: []
- {name: "Druid to zero", from: [druid], change: {spec/replicas: 0}, expect: [warning]}
- {name: "Druid stays at zero", from: [druid], given: {spec/replicas: 0}, change: {metadata/labels: {a: b}}, expect: []}
- {name: "regions to zero", from: [crdb-regions], change: {spec/regions/0/nodes: 0}, expect: [error]}
- name: "regions stays at zero"
  from: [crdb-regions]
  given: {spec/regions/0/nodes: 0}
  change: {metadata/labels: {a: b}}
  expect: []
- {name: "Altinity stops", from: [altinity], change: {spec/stop: "Yes"}, expect: []}
- {name: "a CrdbCluster", from: [crdbcluster], change: {spec/nodes: 0}, expect: [error, error invalid-manifest]}
- {name: "a CrdbCluster that grows", from: [crdbcluster], change: {spec/nodes: 4}, expect: []}
- name: two of three workloads of one ensemble stop
  from: [etcd, etcd]
  given:
    metadata/name: kv-a
    spec/replicas: 1
    $container/args/-: &threeSets --initial-cluster=kv-a-0=http://kv-a-0.kv:2380,kv-b-0=http://kv-b-0.kv:2380,kv-c-0=http://kv-c-0.kv:2380
    1/metadata/name: kv-b
    1/spec/replicas: 1
    1/spec/template/spec/containers/0/args/-: *threeSets
  change: {spec/replicas: 0, 1/spec/replicas: 0}
  expect: [error, error]
  says: in other workloads
