- {name: an object, from: [etcd, cluster], change: {"0": null}, expect: [error], says: an ensemble of 3 members}
- {name: a single member, from: [etcd, cluster], given: {spec/replicas: 1}, change: {"0": null}, expect: [warning]}
- {name: a rename, from: [crdbcluster], change: {metadata/name: sql2}, expect: [error, error identity-change]}
- {name: a component, from: [cluster], change: {$component/name: other}, expect: [error, error identity-change]}
- name: a component that is no quorum
  from: [cluster]
  given: {spec/componentSpecs/-: {name: ui, componentDef: ui}}
  change: {spec/componentSpecs/1: null}
  expect: []
- name: a StatefulSet that is none
  from: [etcd, cluster]
  given: {$container/image: "postgres:17"}
  change: {"0": null}
  expect: []
- name: its namespace
  from: [etcd]
  given: {"-": {apiVersion: v1, kind: Namespace, metadata: {name: db}}}
  change: {"1": null}
  expect: [error]
- name: another namespace
  from: [etcd]
  given: {"-": {apiVersion: v1, kind: Namespace, metadata: {name: web}}}
  change: {"1": null}
  expect: []
- name: waived on the old object
  from: [etcd, cluster]
  given: {metadata/annotations: {quorate.dev/waive: cluster-deletion, quorate.dev/waive-reason: retired}}
  change: {"0": null}
  expect: [info cluster-deletion waived]
- {name: scaled to zero first, from: [etcd, cluster], given: {spec/replicas: 0}, change: {"0": null}, expect: [error]}
- name: a QuorumCluster that keeps its claims
  from: [quorumcluster]
  change: {"0": null}
  expect: [error]
  says: Its claims stay
- name: a QuorumCluster that deletes them
  from: [quorumcluster]
  given: {spec/terminationPolicy: Delete}
  change: {"0": null}
  expect: [error]
  says: all data with them
- name: a QuorumCluster with a waiver
  from: [quorumcluster]
  given: {metadata/annotations: &retired {quorate.dev/waive: cluster-deletion, quorate.dev/waive-reason: Retired.}}
  change: {"0": null}
  expect: [info cluster-deletion waived]
- name: no waiver gets past DoNotTerminate
  from: [quorumcluster]
  given: {spec/replicas: 1, spec/terminationPolicy: DoNotTerminate, metadata/annotations: *retired}
  change: {"0": null}
  expect: [error]
  says: change spec.terminationPolicy first
- name: "Altinity is deleted"
  from: [altinity]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "Altinity gets a label", from: [altinity], change: {metadata/labels: {team: a}}, expect: []}
- name: "KeeperCluster is deleted"
  from: [keepercluster]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "KeeperCluster gets a label", from: [keepercluster], change: {metadata/labels: {team: a}}, expect: []}
- name: "etcd-io is deleted"
  from: [etcd-io]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "etcd-io gets a label", from: [etcd-io], change: {metadata/labels: {team: a}}, expect: []}
- name: "Aenix is deleted"
  from: [aenix]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "Aenix gets a label", from: [aenix], change: {metadata/labels: {team: a}}, expect: []}
- name: "Cozystack is deleted"
  from: [cozystack]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "Cozystack gets a label", from: [cozystack], change: {metadata/labels: {team: a}}, expect: []}
- name: "Druid is deleted"
  from: [druid]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "Druid gets a label", from: [druid], change: {metadata/labels: {team: a}}, expect: []}
- name: "Pravega is deleted"
  from: [pravega]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "Pravega gets a label", from: [pravega], change: {metadata/labels: {team: a}}, expect: []}
- name: "regions is deleted"
  from: [crdb-regions]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
- {name: "regions gets a label", from: [crdb-regions], change: {metadata/labels: {team: a}}, expect: []}
- {name: "a CrdbCluster gets a label", from: [crdbcluster], change: {metadata/labels: {a: b}}, expect: []}
- name: "Force and Replace arrive"
  from: [etcd]
  given: {}
  change: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true, Replace=true"}}
  expect: [error]
  says: each sync deletes
- name: "on a custom resource too"
  from: [etcd-io]
  given: {}
  change: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true, Replace=true"}}
  expect: [error]
- name: "an edit under them"
  from: [etcd]
  given: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true, Replace=true"}}
  change: {metadata/labels: {a: b}}
  expect: [error]
- name: "they are taken away"
  from: [etcd]
  given: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true, Replace=true"}}
  change: {metadata/annotations: null}
  expect: [warning]
- name: "Replace alone"
  from: [etcd]
  given: {}
  change: {metadata/annotations: {argocd.argoproj.io/sync-options: "Replace=true"}}
  expect: []
- name: "Force alone, with an edit that applies"
  from: [etcd]
  given: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true"}}
  change: {$container/resources/limits/memory: 2Gi}
  expect: []
- name: "Force alone, with one that is refused"
  from: [etcd]
  given: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true"}}
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 16Gi}
  expect: [error, warning storage-change]
- name: "the same under a server-side apply"
  from: [etcd]
  given: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true,ServerSideApply=true"}}
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 16Gi}
  expect: [warning storage-change]
- name: "Force alone, with one that is refused and renames"
  from: [etcd]
  given: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true"}}
  change: {spec/serviceName: other}
  expect: [error, error identity-change]
- name: "Force and Replace with a cut to one"
  from: [etcd]
  change: {metadata/annotations: {argocd.argoproj.io/sync-options: "Force=true,Replace=true"}, spec/replicas: 1}
  expect: [error, error scale-in-below-quorum]
- {name: an object moves to another file, from: [etcd], change: {$file: db/kv.yaml}, expect: []}
- name: one environment loses its ensemble, and another keeps its namesake
  from: [etcd, etcd]
  given: {$file: prod/kv.yaml, 1/$file: staging/kv.yaml}
  change: {"0": null}
  expect: [error]

- {name: an adopted StatefulSet, from: [etcd, adopter], change: {"0": null}, expect: [info], says: Complete}
- {name: an adopted StatefulSet and the request to adopt it, from: [etcd, adopter], change: {1/spec/adopt: null, "0": null}, expect: [info]}
- {name: an adopted StatefulSet and its cluster, from: [etcd, adopter], change: {"1": null, "0": null}, expect: [error, error]}
- {name: a StatefulSet as its adoption starts, from: [etcd, quorumcluster], change: {1/spec/adopt: {statefulSet: kv}, "0": null}, expect: [error, warning unsafe-adoption], says: before the adoption}
- {name: a StatefulSet that only consents, from: [etcd], given: {metadata/annotations: {quorate.dev/adopted-by: demo}}, change: {"0": null}, expect: [error]}
- {name: a StatefulSet that is adopted in another stage, from: [etcd, adopter], given: {$file: prod/kv.yaml, 1/$file: dev/demo.yaml}, change: {"0": null}, expect: [error]}
- {name: a cluster that adopts, from: [adopter, etcd], change: {"0": null}, expect: [error], says: remove the annotation}
