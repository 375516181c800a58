- {name: an object, from: [etcd, cluster], change: {"0": null}, expect: [error], says: an ensemble of 3 members}
- {name: a single member, from: [etcd, cluster], given: {spec/replicas: 1}, change: {"0": null}, expect: [warning]}
- {name: a rename, from: [crdbcluster], change: {metadata/name: sql2}, expect: [error]}
- {name: a component, from: [cluster], change: {$component/name: other}, expect: [error]}
- {name: a component that is no quorum, from: [cluster], given: {spec/componentSpecs/-: {name: ui, componentDef: ui}}, change: {spec/componentSpecs/1: null}, expect: []}
- {name: a StatefulSet that is none, from: [etcd, cluster], given: {$container/image: "postgres:17"}, change: {"0": null}, expect: []}
- {name: its namespace, from: [etcd], given: {"-": {apiVersion: v1, kind: Namespace, metadata: {name: db}}}, change: {"1": null}, expect: [error]}
- {name: another namespace, from: [etcd], given: {"-": {apiVersion: v1, kind: Namespace, metadata: {name: web}}}, change: {"1": null}, expect: []}
- name: waived on the old object
  from: [etcd, cluster]
  given: {metadata/annotations: {quorate.dev/waive: cluster-deletion, quorate.dev/waive-reason: retired}}
  change: {"0": null}
  expect: [info cluster-deletion waived]
- {name: scaled to zero first, from: [etcd, cluster], given: {spec/replicas: 0}, change: {"0": null}, expect: [error]}
- {name: a QuorumCluster that keeps its claims, from: [quorumcluster], change: {"0": null}, expect: [error], says: Its claims stay}
- {name: a QuorumCluster that deletes them, from: [quorumcluster], given: {spec/terminationPolicy: Delete}, change: {"0": null}, expect: [error], says: all data with them}
- {name: a QuorumCluster with a waiver, from: [quorumcluster], given: {metadata/annotations: &retired {quorate.dev/waive: cluster-deletion, quorate.dev/waive-reason: Retired.}}, change: {"0": null}, expect: [info cluster-deletion waived]}
- {name: no waiver gets past DoNotTerminate, from: [quorumcluster], given: {spec/replicas: 1, spec/terminationPolicy: DoNotTerminate, metadata/annotations: *retired}, change: {"0": null}, expect: [error], says: change spec.terminationPolicy first}
