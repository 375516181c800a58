- rule: scale-in-below-quorum
  name: "XtraDB from 3 to 1"
  from: [xtradb]
  given: {spec/unsafeFlags/pxcSize: true}
  change: {spec/pxc/size: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "XtraDB's operator would refuse 3 to 1 too"
  from: [xtradb]
  change: {spec/pxc/size: 1}
  expect: [error, error invalid-manifest]
  fixes: true
- rule: scale-in-below-quorum
  name: "XtraDB from 5 to 3, and fewer proxies"
  from: [xtradb]
  given: {spec/pxc/size: 5}
  change: {spec/pxc/size: 3, spec/haproxy/size: 1}
  expect: []
- rule: invalid-manifest
  name: "XtraDB's operator refuses 7"
  from: [xtradb]
  change: {spec/pxc/size: 7}
  expect: [error]
- rule: scale-to-zero
  name: "XtraDB is paused"
  from: [xtradb]
  change: {spec/pause: true}
  expect: []
- rule: ephemeral-data
  name: "XtraDB on an emptyDir"
  from: [xtradb]
  created: true
  change: {spec/pxc/volumeSpec: {emptyDir: {}}}
  expect: [error]
- rule: version-path
  name: "XtraDB skips 8.0"
  from: [xtradb]
  given: {spec/pxc/image: "percona/percona-xtradb-cluster:5.7.44-31.65"}
  change: {spec/pxc/image: "percona/percona-xtradb-cluster:8.4.5-5.1"}
  expect: [error]
- rule: version-path
  name: "XtraDB from 8.0 to 8.4"
  from: [xtradb]
  change: {spec/pxc/image: "percona/percona-xtradb-cluster:8.4.5-5.1"}
  expect: []
- rule: unsafe-rollout
  name: "XtraDB waits for a person"
  from: [xtradb]
  given: {spec/updateStrategy: OnDelete}
  change: {spec/pxc/configuration: "[mysqld]"}
  expect: [warning]
- rule: disruption-budget
  name: "XtraDB's budget lets two go"
  from: [xtradb]
  change: {spec/pxc/podDisruptionBudget: {maxUnavailable: 2}}
  expect: [error]
  fixes: true
- rule: unsafe-rollout
  name: "XtraDB is paused, so nothing restarts"
  from: [xtradb]
  given: {spec/pause: true, spec/unsafeFlags/pxcSize: true, spec/pxc/size: 1}
  change: {spec/pxc/labels: {a: b}}
  expect: []
