- name: the cluster and the consent together
  from: [etcd]
  change:
    metadata/annotations: {quorate.dev/adopted-by: demo}
    "-": {apiVersion: quorate.dev/v1alpha1, kind: QuorumCluster, metadata: {name: demo, namespace: db}, spec: {engine: etcd, version: 3.5.16, resources: {limits: {memory: 512Mi}}, adopt: {statefulSet: kv}}}
  expect: []
- {name: the consent first, from: [etcd], change: {metadata/annotations: {quorate.dev/adopted-by: demo}}, expect: []}
- {name: the consent last, from: [etcd, adopter], change: {metadata/annotations: {quorate.dev/adopted-by: demo}}, expect: []}
- {name: the cluster alone, from: [adopter], created: true, expect: []}
- {name: the consent is withdrawn, from: [etcd, adopter], given: {metadata/annotations: {quorate.dev/adopted-by: demo}}, change: {metadata/annotations: null}, expect: []}

- {name: the same name, from: [adopter], created: true, change: {metadata/name: kv}, expect: [error], says: another name}
- {name: consent to a namesake, from: [etcd], change: {metadata/annotations: {quorate.dev/adopted-by: kv}}, expect: [error], says: another name}
- {name: CockroachDB, from: [adopter], created: true, change: {spec/engine: cockroachdb, spec/version: 25.2.1, spec/resources/limits/memory: 4Gi}, expect: [error], says: cannot adopt}
- {name: consent on Keeper, from: [keeper], change: {metadata/annotations: {quorate.dev/adopted-by: demo}}, expect: [error], says: cannot adopt}
- {name: another engine, from: [adopter, etcd], created: true, change: {spec/engine: zookeeper, spec/version: 3.9.5, spec/resources/limits/memory: 2Gi}, expect: [error], says: kv runs etcd}
- {name: another release, from: [adopter, etcd], created: true, change: {spec/version: 3.6.4}, expect: [error], at: spec.version}
- name: consent to another release
  from: [etcd, adopter]
  given: {1/spec/version: 3.6.4}
  change: {metadata/annotations: {quorate.dev/adopted-by: demo}}
  expect: [error]
- {name: fewer failures survived, from: [adopter, etcd], created: true, change: {1/spec/replicas: 5}, expect: [error], at: spec.replicas}
- {name: two clusters, from: [adopter, adopter], created: true, change: {1/metadata/name: rival}, expect: [error, error], says: only one}
- {name: consent to another cluster, from: [adopter, etcd], created: true, change: {1/metadata/annotations: {quorate.dev/adopted-by: other}}, expect: [warning]}
- {name: the Job of Bitnami's chart, from: [adopter, etcd, removal-job], created: true, expect: [error], says: preUpgradeJob}
- name: the Job goes as the consent comes
  from: [etcd, removal-job]
  change: {metadata/annotations: {quorate.dev/adopted-by: demo}, "1": null}
  expect: []
- name: disaster recovery
  from: [adopter, etcd]
  created: true
  change: {1/spec/template/spec/containers/0/env: [{name: ETCD_DISASTER_RECOVERY, value: "yes"}]}
  expect: [error]
- {name: no StatefulSet is named, from: [adopter], created: true, change: {spec/adopt: {}}, expect: [error invalid-manifest]}

- {name: a cluster that exists, from: [quorumcluster], change: {spec/adopt: {statefulSet: kv}}, expect: [warning], says: does nothing}
- {name: another StatefulSet, from: [adopter], change: {spec/adopt/statefulSet: other}, expect: [warning]}
- name: another StatefulSet while Pending
  from: [adopter]
  given: {status/adoption: {statefulSet: kv, phase: Pending}}
  change: {spec/adopt/statefulSet: other}
  expect: []
- name: another StatefulSet while Joining
  from: [adopter]
  given: {status/adoption: {statefulSet: kv, phase: Joining}}
  change: {spec/adopt/statefulSet: other}
  expect: [error]
- {name: an upgrade that may come after it, from: [adopter, etcd], given: {spec/version: 3.5.32}, change: {spec/version: 3.6.14}, expect: []}

- {name: a scale to zero with no status in view, from: [etcd, adopter], change: {spec/replicas: 0}, expect: [info], says: webhook}
- {name: a scale-in with no status in view, from: [etcd, adopter], change: {spec/replicas: 1}, expect: [info]}
- name: a scale to zero as the cluster comes
  from: [etcd]
  change:
    spec/replicas: 0
    "-": {apiVersion: quorate.dev/v1alpha1, kind: QuorumCluster, metadata: {name: demo, namespace: db}, spec: {engine: etcd, version: 3.5.16, resources: {limits: {memory: 512Mi}}, adopt: {statefulSet: kv}}}
  expect: [error, warning scale-to-zero]
- name: the old members' volumes are not the cluster's
  from: [adopter]
  given: {status: {adoption: {statefulSet: kv, phase: Joining}, members: [{name: kv-0, storage: 8Gi}, {name: demo-0, storage: 2Gi}]}}
  change: {spec/storage/size: 4Gi}
  expect: []
