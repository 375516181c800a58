- rule: scale-in-below-quorum
  name: "OpenSearch goes from 3 managers to 1"
  from: [opensearch]
  change: {spec/nodePools/0/replicas: 1}
  expect: [error]
- rule: scale-in-below-quorum
  name: "OpenSearch has its managers renamed"
  from: [opensearch]
  change: {spec/nodePools/0/component: others}
  expect: [error]
- rule: scale-in-below-quorum
  name: "OpenSearch takes the managers' role away"
  from: [opensearch]
  change: {spec/nodePools/0/roles: [data]}
  expect: [error]
- rule: ephemeral-data
  name: "OpenSearch is on an emptyDir"
  from: [opensearch]
  created: true
  change: {spec/nodePools/0/persistence: {emptyDir: {}}}
  expect: [error]
- rule: storage-change
  name: "OpenSearch gets a smaller disk"
  from: [opensearch]
  change: {spec/nodePools/0/diskSize: 5Gi}
  expect: [error]
- rule: version-path
  name: "OpenSearch goes back"
  from: [opensearch]
  change: {spec/general/version: 2.18.0}
  expect: [error]
- rule: disruption-budget
  name: "OpenSearch lets two managers go"
  from: [opensearch]
  change: {spec/nodePools/0/pdb: {enable: true, maxUnavailable: 2}}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Opster's OpenSearch goes from 3 managers to 1"
  from: [opensearch-opster]
  change: {spec/nodePools/0/replicas: 1}
  expect: [error]
- rule: scale-in-below-quorum
  name: "Opster's OpenSearch has its managers renamed"
  from: [opensearch-opster]
  change: {spec/nodePools/0/component: others}
  expect: [error]
- rule: scale-in-below-quorum
  name: "Opster's OpenSearch takes the managers' role away"
  from: [opensearch-opster]
  change: {spec/nodePools/0/roles: [data]}
  expect: [error]
- rule: ephemeral-data
  name: "Opster's OpenSearch is on an emptyDir"
  from: [opensearch-opster]
  created: true
  change: {spec/nodePools/0/persistence: {emptyDir: {}}}
  expect: [error]
- rule: storage-change
  name: "Opster's OpenSearch gets a smaller disk"
  from: [opensearch-opster]
  change: {spec/nodePools/0/diskSize: 5Gi}
  expect: [error]
- rule: version-path
  name: "Opster's OpenSearch goes back"
  from: [opensearch-opster]
  change: {spec/general/version: 2.18.0}
  expect: [error]
- rule: disruption-budget
  name: "Opster's OpenSearch lets two managers go"
  from: [opensearch-opster]
  change: {spec/nodePools/0/pdb: {enable: true, maxUnavailable: 2}}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "OpenSearch loses a data node"
  from: [opensearch]
  change: {spec/nodePools/1/replicas: 1}
  expect: []
- rule: version-path
  name: "OpenSearch takes the next major release"
  from: [opensearch]
  change: {spec/general/version: 3.1.0}
  expect: []
- rule: disruption-budget
  name: "OpenSearch lets two data nodes go"
  from: [opensearch]
  change: {spec/nodePools/1/pdb: {enable: true, maxUnavailable: 2}}
  expect: []
