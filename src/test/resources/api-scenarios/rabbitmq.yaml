- rule: scale-in-below-quorum
  name: "RabbitMQ from 3 to 1"
  from: [rabbitmq]
  change: {spec/replicas: 1}
  expect: [error]
  says: refuses
- rule: scale-in-below-quorum
  name: "RabbitMQ's override wins"
  from: [rabbitmq]
  change: {spec/override/statefulSet/spec/replicas: 1}
  expect: [error]
- rule: unmanaged-membership
  name: "RabbitMQ's operator refuses 5 to 3"
  from: [rabbitmq]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [error]
- rule: unmanaged-membership
  name: "RabbitMQ from 3 to 5"
  from: [rabbitmq]
  change: {spec/replicas: 5}
  expect: []
- rule: scale-to-zero
  name: "RabbitMQ is stopped"
  from: [rabbitmq]
  change: {spec/replicas: 0}
  expect: [warning]
- rule: ephemeral-data
  name: "RabbitMQ's storage of 0"
  from: [rabbitmq]
  created: true
  change: {spec/persistence/storage: 0}
  expect: [error]
  fixes: true
- rule: storage-change
  name: "RabbitMQ's smaller volume"
  from: [rabbitmq]
  change: {spec/persistence/storage: 10Gi}
  expect: [error]
- rule: storage-change
  name: "RabbitMQ's smaller volume in the override"
  from: [rabbitmq]
  change: {spec/override/statefulSet/spec/volumeClaimTemplates: [{metadata: {name: persistence}, spec: {resources: {requests: {storage: 1Gi}}}}]}
  expect: [error]
- rule: storage-change
  name: "RabbitMQ's class"
  from: [rabbitmq]
  change: {spec/persistence/storageClassName: fast}
  expect: [warning]
- rule: storage-change
  name: "RabbitMQ's larger volume"
  from: [rabbitmq]
  change: {spec/persistence/storage: 40Gi}
  expect: []
- rule: version-path
  name: "RabbitMQ 4.3 only from 4.2"
  from: [rabbitmq]
  change: {spec/image: "rabbitmq:4.3.0-management"}
  expect: [error]
- rule: version-path
  name: "RabbitMQ from 3.13 to 4.2"
  from: [rabbitmq]
  given: {spec/image: "rabbitmq:3.13.7"}
  change: {spec/image: "rabbitmq:4.2.1"}
  expect: []
- rule: unsafe-rollout
  name: "RabbitMQ no longer waits for its queues"
  from: [rabbitmq]
  change: {spec/terminationGracePeriodSeconds: 30}
  expect: [warning]
- rule: unsafe-rollout
  name: "RabbitMQ's nodes restart together"
  from: [rabbitmq]
  change: {spec/override/statefulSet/spec/updateStrategy/rollingUpdate/maxUnavailable: 2, spec/image: "rabbitmq:4.1.4-management"}
  expect: [error]
  fixes: true
- rule: unsafe-rollout
  name: "RabbitMQ's defaults are written back"
  from: [rabbitmq]
  given: {spec/replicas: 1}
  change: {spec/terminationGracePeriodSeconds: 604800, spec/delayStartSeconds: 30}
  expect: []
- rule: cluster-deletion
  name: "RabbitMQ's claims go with it"
  from: [rabbitmq]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: set to be erased
