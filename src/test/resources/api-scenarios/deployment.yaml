# A server on its own.
- {rule: unmanaged-membership, name: more replicas are no ensemble, from: [lone-deployment], change: {spec/replicas: 3}, expect: [error, info ephemeral-data standing], says: separate servers}
- {rule: unmanaged-membership, name: nor from the start, from: [lone-deployment], given: {spec/replicas: 3}, created: true, expect: [error, info ephemeral-data]}
- rule: unmanaged-membership
  name: those that were there block no edit
  from: [lone-deployment]
  given: {spec/replicas: 3}
  change: {$container/image: "zookeeper:3.9.5"}
  expect: [info standing, info ephemeral-data standing]
- {rule: scale-in-below-quorum, name: back to one replica is a repair, from: [lone-deployment], given: {spec/replicas: 3}, change: {spec/replicas: 1}, expect: [info ephemeral-data standing]}
- {rule: version-path, name: with no data any step will do, from: [lone-deployment], change: {$container/image: "zookeeper:3.9.5"}, expect: [info ephemeral-data standing]}
- {rule: scale-to-zero, name: with no data it may stop, from: [lone-deployment], change: {spec/replicas: 0}, expect: []}
- {rule: cluster-deletion, name: or be renamed, from: [lone-deployment], change: {metadata/name: other}, expect: [info, info ephemeral-data]}
- rule: unsafe-rollout
  name: one with data is down while it restarts
  from: [member-deployment]
  given: {$container/env: null}
  change: {$container/image: "zookeeper:3.9.5"}
  expect: [warning]
- rule: ephemeral-data
  name: and must keep its volume
  from: [member-deployment]
  given: {$container/env: null}
  change: {$pod/volumes/0: {name: data, emptyDir: {}}}
  expect: [error, warning unsafe-rollout]
- rule: unmanaged-membership
  name: a tool from the engine's image is no server
  from: [lone-deployment]
  given: {$container/command: [/scripts/backup.sh]}
  change: {spec/replicas: 3}
  expect: []
- rule: invalid-manifest
  name: another program's Deployment is not judged
  from: [lone-deployment]
  given: {$container/image: web}
  change: {spec/replicas: many, spec/selector: null}
  expect: []

# One Deployment for each member.
- {rule: even-voters, name: the list counts its own entry, from: [member-deployment], created: true, expect: []}
- {rule: unsafe-rollout, name: the others serve while it restarts, from: [member-deployment], change: {$container/image: "zookeeper:3.9.5"}, expect: []}
- {rule: scale-to-zero, name: one member stops, from: [member-deployment], change: {spec/replicas: 0}, expect: [warning], says: 1 of 3 voters}
- rule: scale-to-zero
  name: one member stops and loses its data
  from: [member-deployment]
  given: {$pod/volumes/0: {name: data, emptyDir: {}}}
  change: {spec/replicas: 0}
  expect: [error]
- {rule: unmanaged-membership, name: it starts again, from: [member-deployment], given: {spec/replicas: 0}, change: {spec/replicas: 1}, expect: []}
- {rule: cluster-deletion, name: one member is deleted, from: [member-deployment, etcd], change: {"0": null}, expect: [error], says: 1 member of an ensemble of 3 voters}
- {rule: unmanaged-membership, name: two copies of one member, from: [member-deployment], change: {spec/replicas: 2}, expect: [error]}
- {rule: identity-change, name: a member loses its list, from: [member-deployment], change: {$container/env/1: null}, expect: [error, warning unsafe-rollout]}
- {rule: ephemeral-data, name: a member gets another claim, from: [member-deployment], change: {$pod/volumes/0/persistentVolumeClaim/claimName: other}, expect: [error]}

# Pods that find each other.
- rule: ephemeral-data
  name: members by discovery need volumes
  from: [lone-deployment]
  given: {spec/replicas: 3, $container/image: "etcd:v3.5.21", $container/args: [--discovery-srv=kv.dev]}
  created: true
  expect: [error]
- rule: scale-in-below-quorum
  name: and have a quorum
  from: [lone-deployment]
  given: {spec/replicas: 3, $container/image: "etcd:v3.5.21", $container/args: [--discovery-srv=kv.dev]}
  change: {spec/replicas: 1}
  expect: [error, info ephemeral-data standing]
  fixes: true
