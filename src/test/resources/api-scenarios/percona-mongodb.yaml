- rule: scale-in-below-quorum
  name: "Percona's MongoDB from 3 to 1"
  from: [percona-mongodb]
  given: {spec/unsafeFlags/replsetSize: true}
  change: {spec/replsets/0/size: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Percona's config servers from 3 to 1"
  from: [percona-mongodb]
  given: {spec/unsafeFlags/replsetSize: true}
  change: {spec/sharding/configsvrReplSet/size: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Percona's MongoDB from 7 to 3"
  from: [percona-mongodb]
  given: {spec/replsets/0/size: 7}
  change: {spec/replsets/0/size: 3}
  expect: []
- rule: invalid-manifest
  name: "Percona's operator refuses an even size"
  from: [percona-mongodb]
  change: {spec/replsets/0/size: 4}
  expect: [error]
- rule: invalid-manifest
  name: "Percona's operator refuses an arbiter beside three"
  from: [percona-mongodb]
  change: {spec/replsets/0/arbiter: {enabled: true, size: 1}}
  expect: [error]
- rule: invalid-manifest
  name: "an arbiter beside four"
  from: [percona-mongodb]
  change: {spec/replsets/0/size: 4, spec/replsets/0/arbiter: {enabled: true, size: 1}}
  expect: []
- rule: even-voters
  name: "Percona's operator takes the fourth vote away"
  from: [percona-mongodb]
  given: {spec/unsafeFlags/replsetSize: true}
  change: {spec/replsets/0/size: 4}
  expect: []
- rule: even-voters
  name: "one member and an arbiter"
  from: [percona-mongodb]
  created: true
  change: {spec/unsafeFlags/replsetSize: true, spec/replsets/0/size: 1, spec/replsets/0/arbiter: {enabled: true, size: 1}}
  expect: [warning]
- rule: even-voters
  name: "one member and a hidden one"
  from: [percona-mongodb]
  created: true
  change: {spec/unsafeFlags/replsetSize: true, spec/replsets/0/size: 1, spec/replsets/0/hidden: {enabled: true, size: 1, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 10Gi}}}}}}
  expect: [warning]
- rule: even-voters
  name: "two members and a voter elsewhere"
  from: [percona-mongodb]
  created: true
  change: {spec/unsafeFlags/replsetSize: true, spec/replsets/0/size: 2, spec/replsets/0/externalNodes: [{host: far.example.com, votes: 1, priority: 1}]}
  expect: []
- rule: scale-in-below-quorum
  name: "pods of another cluster's set are no ensemble"
  from: [percona-mongodb]
  given: {spec/unsafeFlags/replsetSize: true, spec/unmanaged: true}
  change: {spec/replsets/0/size: 1}
  expect: []
- rule: scale-to-zero
  name: "Percona's MongoDB is paused"
  from: [percona-mongodb]
  change: {spec/pause: true}
  expect: []
- rule: ephemeral-data
  name: "Percona's MongoDB on an emptyDir"
  from: [percona-mongodb]
  created: true
  change: {spec/replsets/0/volumeSpec: {emptyDir: {}}}
  expect: [error]
- rule: ephemeral-data
  name: "hidden members on an emptyDir"
  from: [percona-mongodb]
  created: true
  change: {spec/replsets/0/hidden: {enabled: true, size: 2, volumeSpec: {emptyDir: {}}}}
  expect: [error]
- rule: ephemeral-data
  name: "Percona's MongoDB on claims"
  from: [percona-mongodb]
  created: true
  expect: []
- rule: version-path
  name: "Percona's image goes back"
  from: [percona-mongodb]
  change: {spec/image: "percona/percona-server-mongodb:6.0.18-15"}
  expect: [error, error]
- rule: version-path
  name: "Percona's image takes the next series"
  from: [percona-mongodb]
  change: {spec/image: "percona/percona-server-mongodb:8.0.4-1"}
  expect: []
- rule: unsafe-rollout
  name: "Percona's MongoDB waits for a person"
  from: [percona-mongodb]
  given: {spec/updateStrategy: OnDelete}
  change: {spec/replsets/0/resources: {limits: {memory: 2Gi}}}
  expect: [warning]
- rule: cluster-deletion
  name: "a replica set is renamed"
  from: [percona-mongodb]
  change: {spec/replsets/0/name: rs1}
  expect: [error, error identity-change]
- rule: cluster-deletion
  name: "a shard is added"
  from: [percona-mongodb]
  change: {spec/replsets/-: {name: rs1, size: 3, volumeSpec: {persistentVolumeClaim: {resources: {requests: {storage: 10Gi}}}}}}
  expect: []
- rule: cluster-deletion
  name: "sharding is switched off"
  from: [percona-mongodb]
  change: {spec/sharding/enabled: false}
  expect: [error]
- rule: disruption-budget
  name: "Percona's budget lets two go"
  from: [percona-mongodb]
  change: {spec/replsets/0/podDisruptionBudget: {maxUnavailable: 2}}
  expect: [error]
  fixes: true
- rule: unsafe-rollout
  name: "Percona's MongoDB is paused, so nothing restarts"
  from: [percona-mongodb]
  given: {spec/pause: true, spec/unsafeFlags/replsetSize: true, spec/replsets/0/size: 1}
  change: {spec/replsets/0/labels: {a: b}}
  expect: []
