- rule: scale-in-below-quorum
  name: "PD from 3 to 1"
  from: [tidb]
  change: {spec/pd/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "TiDB's SQL servers from 2 to 1"
  from: [tidb]
  change: {spec/tidb/replicas: 1}
  expect: []
- rule: not-checked
  name: "PD that joins another cluster"
  from: [tidb]
  given: {spec/cluster/name: other}
  change: {spec/pd/replicas: 1}
  expect: [info]
- rule: not-checked
  name: "PD that joins other addresses"
  from: [tidb]
  created: true
  change: {spec/pdAddresses: ["http://other-pd:2379"]}
  expect: [info]
- rule: scale-to-zero
  name: "TiDB is suspended"
  from: [tidb]
  change: {spec/suspendAction/suspendStatefulSet: true}
  expect: []
- rule: scale-to-zero
  name: "PD is suspended"
  from: [tidb]
  change: {spec/pd/suspendAction/suspendStatefulSet: true}
  expect: []
- rule: storage-change
  name: "PD's smaller volume"
  from: [tidb]
  change: {spec/pd/requests/storage: 1Gi}
  expect: [error]
- rule: storage-change
  name: "PD's class"
  from: [tidb]
  change: {spec/pd/storageClassName: fast}
  expect: [warning]
- rule: identity-change
  name: "TiDB turns TLS on"
  from: [tidb]
  change: {spec/tlsCluster/enabled: true}
  expect: [error]
- rule: identity-change
  name: "TiDB gets a domain"
  from: [tidb]
  change: {spec/clusterDomain: east.local}
  expect: [error]
- rule: version-path
  name: "TiDB goes back"
  from: [tidb]
  change: {spec/version: v7.5.0}
  expect: [info]
- rule: version-path
  name: "PD goes back"
  from: [tidb]
  change: {spec/pd/version: v7.5.0}
  expect: [info]
- rule: unsafe-rollout
  name: "PD is upgraded by force"
  from: [tidb]
  change: {metadata/annotations: {tidb.pingcap.com/force-upgrade: "true"}}
  expect: [warning]
- rule: unsafe-rollout
  name: "TiDB waits for a person"
  from: [tidb]
  given: {spec/statefulSetUpdateStrategy: OnDelete}
  change: {spec/version: v8.5.3}
  expect: [warning]
- rule: unsafe-rollout
  name: "PD waits for a person"
  from: [tidb]
  given: {spec/pd/statefulSetUpdateStrategy: OnDelete}
  change: {spec/version: v8.5.3}
  expect: [warning]
- rule: unsafe-rollout
  name: "TiDB's operator rolls PD"
  from: [tidb]
  change: {spec/version: v8.5.3}
  expect: []
- rule: scale-in-below-quorum
  name: "a PDGroup from 3 to 1"
  from: [pdgroup]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a PDGroup from 7 to 3"
  from: [pdgroup]
  given: {spec/replicas: 7}
  change: {spec/replicas: 3}
  expect: []
- rule: identity-change
  name: "a PDGroup moves to another cluster"
  from: [pdgroup]
  change: {spec/cluster/name: other}
  expect: [error]
- rule: storage-change
  name: "a PDGroup's smaller volume"
  from: [pdgroup]
  change: {spec/template/spec/volumes/0/storage: 1Gi}
  expect: [error]
- rule: version-path
  name: "a PDGroup goes back"
  from: [pdgroup]
  change: {spec/template/spec/version: v7.5.0}
  expect: [info]
- rule: implausible-resources
  name: "a PDGroup's memory in bytes"
  from: [pdgroup]
  change: {spec/template/spec/resources: {memory: 4}}
  expect: [error]
  fixes: true
- rule: unsafe-rollout
  name: "TiDB is suspended, so nothing restarts"
  from: [tidb]
  given: {spec/suspendAction/suspendStatefulSet: true, spec/pd/replicas: 1}
  change: {spec/version: v8.5.3}
  expect: []
- rule: unsafe-rollout
  name: "PD is suspended, so nothing restarts"
  from: [tidb]
  given: {spec/pd/suspendAction/suspendStatefulSet: true, spec/pd/replicas: 1}
  change: {spec/version: v8.5.3}
  expect: []
