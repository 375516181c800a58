- name: "the mounted ConfigMap is deleted"
  from: [keeper]
  change: {"1": null}
  expect: [error]
  says: the ConfigMap ck
  at: "spec.template.spec.volumes[0].configMap.name"
- name: "it goes together with its mount"
  from: [etcd]
  given: &mounted
    $container/volumeMounts/-: {name: extra, mountPath: /extra}
    $pod/volumes: [{name: extra, configMap: {name: extra}}]
    -: &extra {apiVersion: v1, kind: ConfigMap, metadata: {name: extra, namespace: db}, data: {LOG: debug}}
  change: {"1": null, $container/volumeMounts/1: null, $pod/volumes: null}
  expect: []
- name: "only its volume is left, which nothing mounts"
  from: [etcd]
  given: *mounted
  change: {"1": null, $container/volumeMounts/1: null}
  expect: []
- {name: "it is renamed", from: [etcd], given: *mounted, change: {1/metadata/name: other}, expect: [error]}
- name: "it is renamed, and the pods follow"
  from: [etcd]
  given: *mounted
  change: {1/metadata/name: other, $pod/volumes/0/configMap/name: other}
  expect: []
- name: "an optional one is deleted"
  from: [etcd]
  given: {$container/envFrom: [{configMapRef: {name: extra, optional: true}}], -: *extra}
  change: {"1": null}
  expect: []
- name: "one that was never in view"
  from: [etcd]
  change: {$container/envFrom: [{configMapRef: {name: elsewhere}}]}
  expect: []
- name: "a key goes"
  from: [etcd]
  given: &keyed {$container/env: [{name: LOG, valueFrom: {configMapKeyRef: {name: extra, key: LOG}}}], -: *extra}
  change: {1/data: {LEVEL: debug}}
  expect: [error]
  says: the key LOG
- {name: "a key gets another value", from: [etcd], given: *keyed, change: {1/data/LOG: info}, expect: []}

- name: "a Secret's key goes"
  from: [etcd-listed]
  given: {$container/env/-: {name: REGION, valueFrom: {secretKeyRef: {name: peers, key: region}}}, "-": {apiVersion: v1, kind: Secret, metadata: {name: peers, namespace: db}, stringData: {region: north, zone: a}}}
  change: {2/stringData/region: null}
  expect: [error]
  says: "key region of the Secret"
- name: "another key goes"
  from: [etcd-listed]
  given: {$container/env/-: {name: REGION, valueFrom: {secretKeyRef: {name: peers, key: region}}}, "-": {apiVersion: v1, kind: Secret, metadata: {name: peers, namespace: db}, stringData: {region: north, zone: a}}}
  change: {2/stringData/zone: null}
  expect: []
- name: "the Secret's name is misspelt"
  from: [etcd-listed]
  given: {$container/env/-: {name: REGION, valueFrom: {secretKeyRef: {name: peers, key: region}}}, "-": {apiVersion: v1, kind: Secret, metadata: {name: peers, namespace: db}, stringData: {region: north, zone: a}}}
  change: {$container/env/2/valueFrom/secretKeyRef/name: peeers}
  expect: [warning]
  says: "not found"
- name: "one that is made elsewhere takes its place"
  from: [etcd-listed]
  given: {$container/env/-: {name: REGION, valueFrom: {secretKeyRef: {name: peers, key: region}}}, "-": {apiVersion: v1, kind: Secret, metadata: {name: peers, namespace: db}, stringData: {region: north, zone: a}}}
  change: {$container/env/2/valueFrom/secretKeyRef/name: from-vault}
  expect: []
- name: the pods' account is deleted
  from: [etcd-listed]
  given: &account {$pod/serviceAccountName: members, "-": {apiVersion: v1, kind: ServiceAccount, metadata: {name: members, namespace: db}}}
  change: {"2": null}
  expect: [warning]
  says: the ServiceAccount members
- {name: or misspelt, from: [etcd-listed], given: *account, change: {$pod/serviceAccountName: membres}, expect: [warning]}
- {name: the pods move to an account that is made elsewhere, from: [etcd-listed], given: *account, change: {$pod/serviceAccountName: workload-identity}, expect: []}
- {name: a new reference is one keystroke from another, from: [etcd], given: *mounted, change: {$container/envFrom: [{configMapRef: {name: exrta}}]}, expect: [warning], says: nearly like}
- {name: a new reference to a sibling that is made elsewhere, from: [etcd], given: *mounted, change: {$container/envFrom: [{configMapRef: {name: extra2}}]}, expect: []}
- name: "an account, classes and a node that only a cluster could show"
  from: [etcd]
  change: {$pod/serviceAccountName: kv, $pod/priorityClassName: high, $pod/runtimeClassName: gvisor, $pod/nodeSelector: {pool: db}}
  expect: []
- name: "the pods' PriorityClass is deleted"
  from: [etcd]
  given: {$pod/priorityClassName: high, "-": {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}}
  change: {"1": null}
  expect: [warning]
  says: the PriorityClass high
