- name: "5 to 3"
  from: [etcd]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [warning]
  says: takes them out
- name: "with a stop hook"
  from: [etcd]
  given: {spec/replicas: 5, $container/lifecycle/preStop/exec/command: [sh, -c, "etcdctl member remove $ID"]}
  change: {spec/replicas: 3}
  expect: []
- name: "with the Job of Bitnami's chart"
  from: [etcd]
  given: {$container/image: "bitnami/etcd:3.6.4", spec/replicas: 5, metadata/labels: {helm.sh/chart: etcd-12.0.18}}
  change: {spec/replicas: 3}
  expect: []
- name: "a node is not decommissioned"
  from: [cockroach]
  given: {spec/replicas: 4}
  change: {spec/replicas: 3}
  expect: [warning]
  says: decommissions
- {name: "a node joins by itself", from: [cockroach], change: {spec/replicas: 4}, expect: []}
- {name: "an old add-on", from: [legacy], change: {$component/replicas: 5}, expect: [warning]}
- {name: "a new one", from: [cluster, definition], change: {$component/replicas: 5}, expect: []}
- {name: "Aenix 5 to 3", from: [aenix], given: {spec/replicas: 5}, change: {spec/replicas: 3}, expect: [warning]}
- {name: "Druid 5 to 3", from: [druid], given: {spec/replicas: 5}, change: {spec/replicas: 3}, expect: [warning]}
- {name: "Aenix keeps its size", from: [aenix], change: {metadata/labels: {a: b}}, expect: []}
- {name: "Druid adds learners", from: [druid], change: {spec/replicas: 5}, expect: []}
- name: "regions, in a mode that does not decommission"
  from: [crdb-regions]
  given: {spec/regions/0/nodes: 4, spec/mode: CreateOnly}
  change: {spec/regions/0/nodes: 3}
  expect: [warning]
- name: "regions, in the usual mode"
  from: [crdb-regions]
  given: {spec/regions/0/nodes: 4}
  change: {spec/regions/0/nodes: 3}
  expect: []
- name: the Job of a chart removes what its list lacks
  from: [etcd]
  given:
    metadata/labels: {helm.sh/chart: store-12.0.20}
    spec/replicas: 5
    $container/image: "bitnami/etcd:3.6.4"
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380,kv-3=http://kv-3.kv:2380,kv-4=http://kv-4.kv:2380"
  change:
    spec/replicas: 3
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  expect: []
- name: a scale behind the back of that chart
  from: [etcd]
  given:
    metadata/labels: {helm.sh/chart: store-12.0.20}
    spec/replicas: 5
    $container/image: "bitnami/etcd:3.6.4"
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380,kv-3=http://kv-3.kv:2380,kv-4=http://kv-4.kv:2380"
  change: {spec/replicas: 3}
  expect: [warning]

- name: "three servers with no list"
  from: [zookeeper-listed]
  change: {$container/env/0: null}
  created: true
  expect: [error]
  says: "Nothing tells"
- name: "one needs none"
  from: [zookeeper-listed]
  change: {$container/env/0: null, spec/replicas: 1}
  created: true
  expect: []
- name: "three of etcd with no list"
  from: [etcd-listed]
  change: {$container/args/4: null}
  created: true
  expect: [error]
  says: "Nothing tells"
- name: "etcd has stored the list that goes"
  from: [etcd-listed]
  change: {$container/args/4: null}
  expect: [warning]
  says: "loses its data"
- name: "discovery takes its place"
  from: [etcd-listed]
  change: {$container/args/4: --discovery-srv=kv}
  created: true
  expect: []
