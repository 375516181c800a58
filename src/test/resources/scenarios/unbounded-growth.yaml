- name: ZooKeeper is told not to purge
  from: [zookeeper]
  given: &hourly {$container/env: [{name: ZOO_AUTOPURGE_PURGEINTERVAL, value: "1"}]}
  change: {$container/env/0/value: "0"}
  expect: [warning]
  says: never deletes
- {name: the setting is taken away, from: [zookeeper], given: *hourly, change: {$container/env: null}, expect: [warning]}
- name: it may have moved out of view
  from: [zookeeper]
  given: *hourly
  change: {$container/env: null, $container/envFrom: [{secretRef: {name: more}}]}
  expect: []
- {name: it purges daily, from: [zookeeper], given: *hourly, change: {$container/env/0/value: "24"}, expect: []}
- name: it did not purge before
  from: [zookeeper]
  given: {$container/env: [{name: ZOO_AUTOPURGE_PURGEINTERVAL, value: "0"}]}
  change: {$container/resources/limits/memory: 3Gi}
  expect: [info standing]
- {name: etcd is told not to compact, from: [etcd], change: {$container/args/-: --auto-compaction-retention=0}, expect: [info]}
- {name: a quota above the volume, from: [etcd], change: {$container/args/-: --quota-backend-bytes=10737418240}, expect: [warning], says: 10Gi}
- {name: a quota within it, from: [etcd], change: {$container/args/-: --quota-backend-bytes=4294967296}, expect: []}
- {name: a QuorumCluster's quota, from: [quorumcluster], change: {spec/config: {quota-backend-bytes: "1099511627776"}}, expect: [warning]}
- name: it moves to the image's extra settings
  from: [zookeeper]
  given: *hourly
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: maxClientCnxns=0 autopurge.purgeInterval=1}]}
  expect: []

- name: "the image's default never purges"
  from: [zookeeper-listed]
  change: {$container/env/2: null}
  created: true
  expect: [warning]
- name: "an unknown image may have another"
  from: [zookeeper-listed]
  change: {$container/env/2: null, $container/image: "example.com/zookeeper:3.9.5"}
  created: true
  expect: []
- name: "etcd compacts only if told to"
  from: [etcd-listed]
  created: true
  expect: [info]
