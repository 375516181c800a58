- {name: "a flag", from: [etcd], change: {$container/args/-: --force-new-cluster}, expect: [error]}
- {name: "turned off", from: [etcd], change: {$container/args/-: --force-new-cluster=false}, expect: []}
- name: "a variable"
  from: [etcd]
  change: {$container/env: [{name: ETCD_FORCE_NEW_CLUSTER, value: "true"}]}
  expect: [error]
- name: "in a comment"
  from: [etcd]
  change:
    $container/args: null
    $container/command: [sh, -c, "# --force-new-cluster\nexec etcd --data-dir=/srv/etcd/member"]
  expect: []
- name: "Keeper's"
  from: [keeper]
  change: {$container/command: [clickhouse-keeper, --force-recovery]}
  expect: [error]
- name: "etcd-io with it"
  from: [etcd-io]
  change: {spec/etcdOptions: [--force-new-cluster]}
  expect: [error, info unsafe-rollout, info unsafe-rollout]
- name: "etcd-io without"
  from: [etcd-io]
  change: {spec/etcdOptions: [--snapshot-count=5000]}
  expect: [info unsafe-rollout, info unsafe-rollout]
- {name: "Aenix with it", from: [aenix], change: {spec/options: {force-new-cluster: "true"}}, expect: [error]}
- {name: "Aenix without", from: [aenix], change: {spec/options: {snapshot-count: "5000"}}, expect: []}
- name: "Altinity with it"
  from: [altinity]
  change: {spec/configuration/settings: {keeper_server/force_recovery: "true"}}
  expect: [error, info unsafe-rollout]
- name: "Altinity without"
  from: [altinity]
  change: {spec/configuration/settings: {keeper_server/force_recovery: "false"}}
  expect: [info unsafe-rollout]
- name: "KeeperCluster with it"
  from: [keepercluster]
  change: {spec/settings/extraConfig/keeper_server: {force_recovery: true}}
  expect: [error]
- name: "KeeperCluster without"
  from: [keepercluster]
  change: {spec/settings/extraConfig/keeper_server: {force_recovery: false}}
  expect: []
- name: a variable of Aenix
  from: [aenix]
  change: {spec/podTemplate/spec/containers/0/env: [{name: ETCD_FORCE_NEW_CLUSTER, value: "true"}]}
  expect: [error]
- name: in an init container
  from: [etcd]
  change:
    $pod/initContainers:
      - name: heal
        image: "etcd:v3.5.21"
        command: [sh, -c, "timeout 9 etcd --data-dir=/srv/etcd/member --force-new-cluster || true"]
  expect: [error]
- name: an init container that only prints a version
  from: [etcd]
  change: {$pod/initContainers: [{name: look, image: "etcd:v3.5.21", command: [etcd, --version]}]}
  expect: []
- name: through a ConfigMap
  from: [etcd]
  given: &fromMap
    $container/envFrom: [{configMapRef: {name: env}}]
    -: {apiVersion: v1, kind: ConfigMap, metadata: {name: env, namespace: db}, data: {}}
  change: {1/data/ETCD_FORCE_NEW_CLUSTER: "true"}
  expect: [error]
- name: a restart sets an old one off
  from: [etcd]
  given: {<<: *fromMap, 1/data/ETCD_FORCE_NEW_CLUSTER: "true"}
  change: {spec/template/metadata/annotations: {a: b}}
  expect: [error]
- name: a label does not
  from: [etcd]
  given: {$container/args/-: --force-new-cluster}
  change: {metadata/labels: {a: b}}
  expect: [info standing]
- name: the restart that takes it away
  from: [etcd]
  given: {$container/args/-: --force-new-cluster}
  change: {$container/args/1: null}
  expect: []

- name: "a Secret in view throws it"
  from: [etcd-listed]
  given: {$container/envFrom: [{secretRef: {name: kv}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: kv, namespace: db}, stringData: {REGION: north, PASSWORD: open}}}
  change: {2/stringData/ETCD_FORCE_NEW_CLUSTER: "true"}
  expect: [error]
  says: "Secret kv"
- name: "in Base64"
  from: [etcd-listed]
  given: {$container/envFrom: [{secretRef: {name: kv}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: kv, namespace: db}, stringData: {REGION: north, PASSWORD: open}}}
  change: {2/data: {ETCD_FORCE_NEW_CLUSTER: dHJ1ZQ==}}
  expect: [error]
- name: "or leaves it off"
  from: [etcd-listed]
  given: {$container/envFrom: [{secretRef: {name: kv}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: kv, namespace: db}, stringData: {REGION: north, PASSWORD: open}}}
  change: {2/stringData/ETCD_FORCE_NEW_CLUSTER: "false"}
  expect: []
