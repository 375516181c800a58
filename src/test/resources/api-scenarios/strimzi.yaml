- rule: scale-in-below-quorum
  name: "Strimzi's controllers from 3 to 1"
  from: [strimzi]
  change: {1/spec/replicas: 1}
  expect: [error]
  says: static
- rule: scale-in-below-quorum
  name: "Strimzi's brokers from 4 to 3"
  from: [strimzi]
  change: {2/spec/replicas: 3}
  expect: []
- rule: scale-in-below-quorum
  name: "Strimzi's brokers below the replication factor"
  from: [strimzi]
  change: {2/spec/replicas: 2}
  expect: [error]
  says: replication.factor is 3
- rule: scale-in-below-quorum
  name: "Strimzi's pool of controllers is deleted"
  from: [strimzi]
  change: {"1": null}
  expect: [error]
- rule: unmanaged-membership
  name: "Strimzi's controllers from 3 to 5"
  from: [strimzi]
  change: {1/spec/replicas: 5}
  expect: [error]
- rule: unmanaged-membership
  name: "Strimzi's brokers become controllers too"
  from: [strimzi]
  given: {2/spec/replicas: 6}
  change: {2/spec/roles: [broker, controller]}
  expect: [error]
- rule: unmanaged-membership
  name: "Strimzi's controllers become brokers too"
  from: [strimzi]
  change: {1/spec/roles: [broker, controller]}
  expect: []
- rule: unmanaged-membership
  name: "Strimzi gains a pool of brokers"
  from: [strimzi]
  change: {"-": {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaNodePool, metadata: {name: more, namespace: db, labels: {strimzi.io/cluster: events}}, spec: {replicas: 3, roles: [broker], storage: {type: persistent-claim, size: 10Gi}}}}
  expect: []
- rule: scale-in-below-quorum
  name: "Strimzi's pool of controllers is renamed"
  from: [strimzi]
  change: {1/metadata/name: others}
  expect: [error]
- rule: scale-in-below-quorum
  name: "a pool of controllers with no Kafka in view"
  from: [strimzi]
  given: {"2": null, "0": null}
  change: {spec/replicas: 1}
  expect: [error]
- rule: scale-in-below-quorum
  name: "a pool of brokers with no Kafka in view is no ensemble"
  from: [strimzi]
  given: {"1": null, "0": null}
  change: {spec/replicas: 1}
  expect: []
- rule: invalid-manifest
  name: "more in-sync replicas than Strimzi has brokers"
  from: [strimzi]
  change: {spec/kafka/config/min.insync.replicas: 5}
  expect: [error]
- rule: unsafe-rollout
  name: "Kafka can spare no copy"
  from: [strimzi]
  change: {spec/kafka/config/min.insync.replicas: 3}
  expect: [warning]
- rule: unsafe-rollout
  name: "Strimzi rolls a new setting out"
  from: [strimzi]
  change: {spec/kafka/config/log.retention.hours: 24}
  expect: []
- rule: ephemeral-data
  name: "Strimzi's controllers on ephemeral storage"
  from: [strimzi]
  created: true
  change: {1/spec/storage: {type: ephemeral}}
  expect: [error]
- rule: ephemeral-data
  name: "Strimzi's controllers on claims"
  from: [strimzi]
  created: true
  expect: []
- rule: storage-change
  name: "Strimzi's smaller volume"
  from: [strimzi]
  change: {1/spec/storage/size: 5Gi}
  expect: [error]
- rule: storage-change
  name: "Strimzi's larger volume"
  from: [strimzi]
  change: {2/spec/storage/volumes/0/size: 200Gi}
  expect: []
- rule: storage-change
  name: "Strimzi's brokers gain a volume"
  from: [strimzi]
  change: {2/spec/storage/volumes/-: {id: 1, type: persistent-claim, size: 100Gi}}
  expect: []
- rule: implausible-resources
  name: "Strimzi's heap beyond the limit"
  from: [strimzi]
  change: {1/spec/jvmOptions: {-Xmx: 4g}}
  expect: [error]
- rule: implausible-resources
  name: "Strimzi's heap within the limit"
  from: [strimzi]
  change: {1/spec/jvmOptions: {-Xmx: 1g}}
  expect: []
- rule: version-path
  name: "Kafka skips minor releases"
  from: [strimzi]
  given: {spec/kafka/version: 3.7.0}
  change: {spec/kafka/version: 4.1.0}
  expect: []
- rule: version-path
  name: "Kafka goes back below its metadata"
  from: [strimzi]
  change: {spec/kafka/version: 3.9.0}
  expect: [error]
- rule: version-path
  name: "Kafka goes back to its metadata version"
  from: [strimzi]
  given: {spec/kafka/metadataVersion: 3.9-IV0}
  change: {spec/kafka/version: 3.9.0}
  expect: []
- rule: disruption-budget
  name: "Strimzi's budget lets two go"
  from: [strimzi]
  change: {spec/kafka/template/podDisruptionBudget/maxUnavailable: 2}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: "Strimzi's budget is spelt out"
  from: [strimzi]
  change: {spec/kafka/template/podDisruptionBudget/maxUnavailable: 1}
  expect: []
- rule: cluster-deletion
  name: "Strimzi deletes its claims"
  from: [strimzi]
  given: {1/spec/storage/deleteClaim: true}
  change: {"2": null, "1": null, "0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: set to be erased
- rule: not-checked
  name: "a field of a newer pool"
  from: [strimzi]
  change: {1/spec/quorum: dynamic}
  expect: [error]
- rule: scale-in-below-quorum
  name: "Strimzi's ZooKeeper from 3 to 1"
  from: [strimzi-zookeeper]
  change: {spec/zookeeper/replicas: 1}
  expect: [error]
  fixes: true
- rule: unmanaged-membership
  name: "Strimzi's ZooKeeper from 3 to 5"
  from: [strimzi-zookeeper]
  change: {spec/zookeeper/replicas: 5}
  expect: []
- rule: scale-in-below-quorum
  name: "too few brokers beside a ZooKeeper"
  from: [strimzi-zookeeper]
  change: {spec/kafka/replicas: 2}
  expect: [error]
- rule: storage-change
  name: "a smaller volume for Strimzi's ZooKeeper"
  from: [strimzi-zookeeper]
  change: {spec/zookeeper/storage/size: 1Gi}
  expect: [error]
- rule: disruption-budget
  name: "the budget of Strimzi's ZooKeeper lets two go"
  from: [strimzi-zookeeper]
  change: {spec/zookeeper/template/podDisruptionBudget/maxUnavailable: 2}
  expect: [error]
  fixes: true
- rule: storage-change
  name: "Strimzi goes to KRaft with no migration"
  from: [strimzi-zookeeper]
  given: {metadata/annotations: {strimzi.io/node-pools: enabled, strimzi.io/kraft: disabled}, "-": {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaNodePool, metadata: {name: voters, namespace: db, labels: {strimzi.io/cluster: events}}, spec: {replicas: 3, roles: [controller], storage: {type: persistent-claim, size: 10Gi}}}, 1/metadata/name: voters, 1/spec/roles: [controller, broker]}
  change: {metadata/annotations/strimzi.io~1kraft: enabled, spec/zookeeper: null}
  expect: [error, error cluster-deletion]
- rule: storage-change
  name: "Strimzi begins its migration"
  from: [strimzi-zookeeper]
  given: {metadata/annotations: {strimzi.io/node-pools: enabled, strimzi.io/kraft: disabled}, "-": {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaNodePool, metadata: {name: voters, namespace: db, labels: {strimzi.io/cluster: events}}, spec: {replicas: 3, roles: [controller], storage: {type: persistent-claim, size: 10Gi}}}, 1/metadata/name: voters, 1/spec/roles: [controller, broker]}
  change: {metadata/annotations/strimzi.io~1kraft: migration}
  expect: []
- rule: cluster-deletion
  name: "Strimzi ends its migration"
  from: [strimzi-zookeeper]
  given: {metadata/annotations: {strimzi.io/node-pools: enabled, strimzi.io/kraft: migration}, "-": {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaNodePool, metadata: {name: voters, namespace: db, labels: {strimzi.io/cluster: events}}, spec: {replicas: 3, roles: [controller], storage: {type: persistent-claim, size: 10Gi}}}, 1/metadata/name: voters, 1/spec/roles: [controller, broker]}
  change: {metadata/annotations/strimzi.io~1kraft: enabled}
  expect: []
- {rule: scale-in-below-quorum, name: the brokers go to zero, from: [strimzi], change: {2/spec/replicas: 0}, expect: [error], says: No broker}
- {rule: scale-in-below-quorum, name: the only pool of brokers goes, from: [strimzi], change: {"2": null}, expect: [error], says: No broker}
- {rule: invalid-manifest, name: the brokers are declared elsewhere, from: [strimzi], created: true, change: {"2": null}, expect: []}
- {rule: version-path, name: back below the metadata, from: [strimzi], given: {spec/kafka/metadataVersion: 4.1-IV1}, change: {spec/kafka/version: 4.0.0}, expect: [error]}
- {rule: version-path, name: back to the metadata that was held, from: [strimzi], given: {spec/kafka/metadataVersion: 4.0-IV3}, change: {spec/kafka/version: 4.0.0}, expect: []}
