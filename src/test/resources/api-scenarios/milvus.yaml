- rule: scale-in-below-quorum
  name: "Milvus's etcd from 3 to 1"
  from: [milvus]
  change: {spec/dependencies/etcd/inCluster/values/replicaCount: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Milvus becomes standalone"
  from: [milvus]
  change: {spec/mode: standalone}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Milvus uses an etcd elsewhere"
  from: [milvus]
  given: {spec/dependencies/etcd/external: true}
  change: {spec/dependencies/etcd/inCluster/values/replicaCount: 1}
  expect: []
- rule: ephemeral-data
  name: "Milvus's etcd has no volume"
  from: [milvus]
  created: true
  change: {spec/dependencies/etcd/inCluster/values/persistence/enabled: false}
  expect: [error]
  fixes: true
- rule: version-path
  name: "Milvus's etcd skips a release"
  from: [milvus]
  change: {spec/dependencies/etcd/inCluster/values/image/tag: 3.7.1-r1}
  expect: [error]
- rule: disruption-budget
  name: "Milvus's budget lets two go"
  from: [milvus]
  change: {spec/dependencies/etcd/inCluster/values/pdb: {create: true, maxUnavailable: 2}}
  expect: [error]
  fixes: true
- rule: cluster-deletion
  name: "Milvus erases its etcd's claims"
  from: [milvus]
  given: {spec/dependencies/etcd/inCluster/deletionPolicy: Delete, spec/dependencies/etcd/inCluster/pvcDeletion: true}
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: set to be erased
