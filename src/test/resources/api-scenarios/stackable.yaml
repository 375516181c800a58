- rule: scale-in-below-quorum
  name: "Stackable from 3 to 1"
  from: [stackable]
  change: {spec/servers/roleGroups/default/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Stackable from 5 to 3"
  from: [stackable]
  given: {spec/servers/roleGroups/default/replicas: 5}
  change: {spec/servers/roleGroups/default/replicas: 3}
  expect: []
- rule: scale-in-below-quorum
  name: "Stackable's group is renamed"
  from: [stackable]
  change: {spec/servers/roleGroups/default: null, spec/servers/roleGroups/other: {replicas: 3}}
  expect: [error]
- rule: unsafe-scale-out
  name: "Stackable from 1 to 3"
  from: [stackable]
  given: {spec/servers/roleGroups/default/replicas: 1}
  change: {spec/servers/roleGroups/default/replicas: 3}
  expect: [error]
- rule: invalid-manifest
  name: "two of Stackable's groups share ids"
  from: [stackable]
  change: {spec/servers/roleGroups/more: {replicas: 2}}
  expect: [error]
- rule: invalid-manifest
  name: "Stackable's groups have ids of their own"
  from: [stackable]
  change: {spec/servers/roleGroups/more: {replicas: 2, config: {myidOffset: 10}}}
  expect: []
- rule: identity-change
  name: "Stackable renumbers its servers"
  from: [stackable]
  change: {spec/servers/config/myidOffset: 10}
  expect: [error]
- rule: identity-change
  name: "Stackable's peers get another authority"
  from: [stackable]
  change: {spec/clusterConfig/tls/quorumSecretClass: other}
  expect: [error]
- rule: identity-change
  name: "Stackable's first id is spelt out"
  from: [stackable]
  change: {spec/servers/roleGroups/default/config/myidOffset: 1}
  expect: []
- rule: storage-change
  name: "Stackable's volume below the default"
  from: [stackable]
  change: {spec/servers/config/resources/storage/data/capacity: 500Mi}
  expect: [error]
- rule: storage-change
  name: "a group's volume below the default"
  from: [stackable]
  change: {spec/servers/roleGroups/default/config/resources/storage/data/capacity: 500Mi}
  expect: [error]
- rule: implausible-resources
  name: "Stackable's memory in a wrong unit"
  from: [stackable]
  change: {spec/servers/config/resources/memory/limit: 1Mi}
  expect: [error]
- rule: scale-to-zero
  name: "Stackable is stopped"
  from: [stackable]
  change: {spec/clusterOperation/stopped: true}
  expect: []
- rule: version-path
  name: "Stackable goes back"
  from: [stackable]
  change: {spec/image/productVersion: 3.4.14}
  expect: [error]
- rule: disruption-budget
  name: "Stackable's budget lets two go"
  from: [stackable]
  change: {spec/servers/roleConfig/podDisruptionBudget/maxUnavailable: 2}
  expect: [error]
  fixes: true
- rule: unsafe-rollout
  name: "Stackable is stopped, so nothing restarts"
  from: [stackable]
  given: {spec/clusterOperation/stopped: true, spec/servers/roleGroups/default/replicas: 1}
  change: {spec/servers/envOverrides: {A: b}}
  expect: []
