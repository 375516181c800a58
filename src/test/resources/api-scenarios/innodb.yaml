- rule: scale-in-below-quorum
  name: "InnoDB Cluster from 3 to 1"
  from: [innodb]
  change: {spec/instances: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "InnoDB Cluster loses a router"
  from: [innodb]
  change: {spec/router/instances: 1}
  expect: []
- rule: invalid-manifest
  name: "a group of eleven"
  from: [innodb]
  change: {spec/instances: 11}
  expect: [error]
- rule: version-path
  name: "MySQL skips 8.4"
  from: [innodb]
  change: {spec/version: 9.1.0}
  expect: [error]
- rule: version-path
  name: "MySQL from 8.0 to 8.4"
  from: [innodb]
  change: {spec/version: 8.4.3}
  expect: []
- rule: storage-change
  name: "InnoDB Cluster's volume below the default"
  from: [innodb]
  change: {spec/datadirVolumeClaimTemplate/resources/requests/storage: 1Gi}
  expect: [error]
