# etcd
- {name: a patch, from: [etcd], change: {$container/image: "etcd:v3.5.24"}, expect: []}
- {name: a patch back, from: [etcd], change: {$container/image: "etcd:v3.5.16"}, expect: []}
- name: the next minor
  from: [etcd]
  given: {$container/image: "etcd:v3.4.23"}
  change: {$container/image: "etcd:v3.5.16"}
  expect: []
- name: a skipped minor
  from: [etcd]
  given: {$container/image: "etcd:v3.4.23"}
  change: {$container/image: "etcd:v3.6.5"}
  expect: [error]
  says: Go through 3.5.32 or a later patch first
  at: "spec.template.spec.containers[0].image"
- name: several skipped
  from: [etcd]
  given: {$container/image: "etcd:v3.3.27"}
  change: {$container/image: "etcd:v3.7.1"}
  expect: [error]
  says: "3.4, then 3.5.32 or a later patch, then 3.6.11 or"
- name: just below a patch floor
  from: [etcd]
  given: {$container/image: "etcd:v3.5.25"}
  change: {$container/image: "etcd:v3.6.5"}
  expect: [error]
  says: Go through 3.5.32
- name: just below the advised patch
  from: [etcd]
  given: {$container/image: "etcd:v3.5.31"}
  change: {$container/image: "etcd:v3.6.5"}
  expect: [warning]
  says: advise 3.5.32
- name: at a patch floor
  from: [etcd]
  given: {$container/image: "etcd:v3.5.32"}
  change: {$container/image: "etcd:v3.6.14"}
  expect: []
- name: a floor and a tag with no patch
  from: [etcd]
  given: {$container/image: "etcd:3.5"}
  change: {$container/image: "etcd:3.6"}
  expect: [info not-checked]
- name: a minor back
  from: [etcd]
  change: {$container/image: "etcd:v3.4.38"}
  expect: [error]
  says: next-cluster-version-compatible
- name: a minor back during a rollout
  from: [etcd]
  given: {status: {currentRevision: a, updateRevision: b}}
  change: {$container/image: "etcd:v3.4.38"}
  expect: [warning]
- name: a canary taken back
  from: [etcd]
  given: {$rolling/partition: 2}
  change: {$container/image: "etcd:v3.4.38"}
  expect: [warning]
- name: one past the table
  from: [etcd]
  given: {$container/image: "etcd:v3.7.1"}
  change: {$container/image: "etcd:v3.8.0"}
  expect: [info not-checked]
- name: a patch past the table
  from: [etcd]
  given: {$container/image: "etcd:v3.9.1"}
  change: {$container/image: "etcd:v3.9.2"}
  expect: []
- name: a skip past the table
  from: [etcd]
  given: {$container/image: "etcd:v3.8.1"}
  change: {$container/image: "etcd:v3.10.0"}
  expect: [error]
  says: Go through 3.9 first
- name: a very long way
  from: [etcd]
  change: {$container/image: "etcd:v3.999999.0"}
  expect: [error]
  says: and so on
- name: a skip while at zero
  from: [etcd]
  given: {spec/replicas: 0}
  change: {spec/replicas: 3, $container/image: "etcd:v3.7.1"}
  expect: [error]
# Tags
- name: Kubernetes' tags
  from: [etcd]
  given: {$container/image: "registry.k8s.io/etcd:3.4.33-0"}
  change: {$container/image: "registry.k8s.io/etcd:3.6.5-0"}
  expect: [error]
- name: Bitnami's tags and a registry's port
  from: [etcd]
  change: {$container/image: "mirror.test:5000/bitnami/etcd:3.6.5-debian-12-r2"}
  expect: [error]
- {name: a tag beside a digest, from: [etcd], change: {$container/image: "etcd:v3.7.1@sha256:0a1b"}, expect: [error]}
- {name: a digest alone, from: [etcd], change: {$container/image: "etcd@sha256:0a1b"}, expect: [info not-checked]}
- name: a renamed image's own numbers
  from: [etcd]
  given: {metadata/annotations: {quorate.dev/engine: etcd}, $container/image: "acme/kv:3.1.0"}
  change: {$container/image: "acme/kv:3.5.0"}
  expect: [info not-checked]
- name: latest
  from: [etcd]
  change: {$container/image: "etcd:latest"}
  expect: [warning, info not-checked]
  says: moves from release to release
- {name: no tag, from: [etcd], created: true, change: {$container/image: etcd}, expect: [warning]}
- {name: a major alone, from: [etcd], created: true, change: {$container/image: "etcd:3"}, expect: [warning]}
- name: latest and a flavour
  from: [keeper]
  created: true
  change: {$container/image: "clickhouse/clickhouse-keeper:latest-alpine"}
  expect: [warning]
- name: latest and a digest
  from: [etcd]
  created: true
  change: {$container/image: "etcd:latest@sha256:0a1b"}
  expect: []
- name: the latest of one series
  from: [cockroach]
  change: {$container/image: "cockroachdb/cockroach:latest-v25.2"}
  expect: []
- name: an old floating tag
  from: [etcd]
  given: {$container/image: "etcd:latest"}
  change: {metadata/labels: {a: b}}
  expect: [info standing]
# Flags
- name: an upgrade that keeps a dropped flag
  from: [etcd]
  given: {$container/image: "etcd:v3.5.32", $container/args/-: --enable-v2=false}
  change: {$container/image: "etcd:v3.6.14"}
  expect: [error]
  says: dropped --enable-v2 in 3.6
  at: "spec.template.spec.containers[0].args"
- name: an upgrade that removes it
  from: [etcd]
  given: {$container/image: "etcd:v3.5.32", $container/args/-: --enable-v2}
  change: {$container/image: "etcd:v3.6.14", $container/args/1: null}
  expect: []
- name: a dropped flag in a script
  from: [etcd]
  created: true
  change:
    $container/image: "etcd:v3.7.1"
    $container/command: [sh, -c]
    $container/args: ["exec etcd --data-dir /srv/etcd/m --experimental-initial-corrupt-check"]
  expect: [error]
- name: another program's flag
  from: [etcd]
  created: true
  change:
    $container/command: [sh, -c]
    $container/args: ["etcdctl --debug version; exec etcd --data-dir /srv/etcd/m --log-outputs stderr"]
  expect: []
- name: a variable is only ignored
  from: [etcd]
  created: true
  change: {$container/image: "etcd:v3.6.5", $container/env: [{name: ETCD_ENABLE_V2, value: "true"}]}
  expect: []
- name: a dropped value
  from: [crdbcluster]
  given: {spec/image/name: "cockroachdb/cockroach:v20.2.7", spec/additionalArgs: [--storage-engine, rocksdb]}
  change: {spec/image/name: "cockroachdb/cockroach:v21.1.0"}
  expect: [error]
  says: --storage-engine=rocksdb
- name: another value
  from: [crdbcluster]
  created: true
  change: {spec/additionalArgs: [--storage-engine=pebble]}
  expect: []
- name: a dropped flag in config
  from: [quorumcluster]
  change: {spec/config: {debug: "true"}}
  expect: [error]
  at: spec.config.debug
# Hazards
- name: a release that loses writes
  from: [etcd]
  change: {$container/readinessProbe/httpGet/path: /health, $container/image: "etcd:v3.5.2"}
  expect: [warning]
  says: "killed under load. Run the latest patch of 3.5, and at least 3.5.6"
- name: a step to a lesser fault
  from: [etcd]
  given: {$container/readinessProbe/httpGet/path: /health, $container/image: "etcd:v3.5.1"}
  change: {$container/image: "etcd:v3.5.4"}
  expect: [info standing]
- name: a step to a worse fault
  from: [etcd]
  given: {$container/readinessProbe/httpGet/path: /health, $container/image: "etcd:v3.5.4"}
  change: {$container/image: "etcd:v3.5.1"}
  expect: [warning]
- {name: the production floor, from: [etcd], created: true, change: {$container/readinessProbe/httpGet/path: /health, $container/image: "etcd:v3.5.6"}, expect: []}
- name: a rare fault taken on again
  from: [etcd]
  given: {$container/image: "etcd:v3.5.24"}
  change: {$container/image: "etcd:v3.5.21"}
  expect: [info]
  says: Prefer 3.5.23
- name: stale reads taken on again
  from: [etcd]
  given: {$container/image: "etcd:v3.5.32"}
  change: {$container/image: "etcd:v3.6.8"}
  expect: [info]
  says: Prefer 3.6.9
- name: stale reads stay mended
  from: [etcd]
  given: {$container/image: "etcd:v3.5.32"}
  change: {$container/image: "etcd:v3.6.9"}
  expect: []
- name: endless handshakes taken on again
  from: [etcd]
  given: {$container/image: "etcd:v3.5.33"}
  change: {$container/image: "etcd:v3.6.13"}
  expect: [info]
  says: Prefer 3.6.14
# ZooKeeper
- name: ZooKeeper may skip 3.7
  from: [zookeeper]
  given: {$container/image: "zookeeper:3.6.4"}
  change: {$container/image: "zookeeper:3.8.4-jre-17"}
  expect: []
- name: ZooKeeper may skip 3.8
  from: [zookeeper]
  given: {$container/image: "zookeeper:3.7.2"}
  change: {$container/image: "zookeeper:3.9.5"}
  expect: []
- name: but not both
  from: [zookeeper]
  given: {$container/image: "zookeeper:3.6.4"}
  change: {$container/image: "zookeeper:3.9.5"}
  expect: [error]
- name: from 3.4
  from: [zookeeper]
  given: {$container/image: "zookeeper:3.4.14"}
  change: {$container/image: "zookeeper:3.7.0"}
  expect: [error]
  says: "3.5, then 3.6 first"
- {name: a little way back, from: [zookeeper], change: {$container/image: "zookeeper:3.8.4"}, expect: [info]}
- name: a long way back
  from: [zookeeper]
  change: {$container/image: "zookeeper:3.5.10"}
  expect: [error]
  says: too far apart
- name: Confluent's numbers
  from: [zookeeper]
  given:
    $container/image: "confluentinc/cp-zookeeper:5.5.0"
    $container/env: [{name: ZOOKEEPER_DATA_DIR, value: /data}, {name: ZOOKEEPER_DATA_LOG_DIR, value: /data}]
  change: {$container/image: "confluentinc/cp-zookeeper:7.6.1"}
  expect: [info not-checked]
# Keeper
- name: Keeper over a year
  from: [keeper]
  given: {$container/image: "clickhouse/clickhouse-keeper:24.9.2.42-alpine"}
  change: {$container/image: "clickhouse/clickhouse-keeper:26.8.2.7"}
  expect: []
- name: Keeper past the newest that is known
  from: [keeper]
  given: {$container/image: "clickhouse/clickhouse-keeper:26.8.2.7"}
  change: {$container/image: "clickhouse/clickhouse-keeper:27.3"}
  expect: [info not-checked]
- name: Keeper back past new requests
  from: [keeper]
  given: {$container/image: "clickhouse/clickhouse-keeper:26.3"}
  change: {$container/image: "clickhouse/clickhouse-keeper:25.8"}
  expect: [warning]
  says: TryRemove
- name: Keeper back between formats
  from: [keeper]
  given: {$container/image: "clickhouse/clickhouse-keeper:26.3"}
  change: {$container/image: "clickhouse/clickhouse-keeper:26.1"}
  expect: [info]
- name: Keeper past its one stop
  from: [keeper]
  given: {$container/image: "clickhouse/clickhouse-keeper:24.8.14.39"}
  change: {$container/image: "clickhouse/clickhouse-keeper:25.8"}
  expect: [error]
  says: Go through 25.3
- name: Keeper back past a format
  from: [keeper]
  given: {$container/image: "clickhouse/clickhouse-keeper:26.8"}
  change: {$container/image: "clickhouse/clickhouse-keeper:26.3"}
  expect: [warning]
  says: format 8
# CockroachDB
- name: past an innovation release
  from: [crdbcluster]
  change: {spec/image/name: "cockroachdb/cockroach:v25.4.1"}
  expect: []
- name: past a regular release
  from: [crdbcluster]
  change: {spec/image: null, spec/cockroachDBVersion: v26.1.0}
  expect: [error]
  says: Go through 25.4 first
  at: spec.cockroachDBVersion
- name: from one innovation release to the next
  from: [cockroach]
  given: {$container/image: "cockroachdb/cockroach:v25.1.0"}
  change: {$container/image: "cockroachdb/cockroach:v25.3.0"}
  expect: [error]
- name: a year in the old cadence
  from: [cockroach]
  given: {$container/image: "cockroachdb/cockroach:v22.2.19"}
  change: {$container/image: "cockroachdb/cockroach:v23.2.5"}
  expect: [error]
  says: Go through 23.1 first
- name: a major back
  from: [crdbcluster]
  change: {spec/image/name: "cockroachdb/cockroach:v24.3.8"}
  expect: [error]
  says: finalised
- name: a major past the table
  from: [crdbcluster]
  given: {spec/image/name: "cockroachdb/cockroach:v26.2.1"}
  change: {spec/image/name: "cockroachdb/cockroach:v26.4.0"}
  expect: [info not-checked]
# KubeBlocks
- name: a component's version
  from: [cluster]
  given: {$component/serviceVersion: 3.5.15}
  change: {$component/serviceVersion: 3.6.1}
  expect: [error]
- name: an operation
  from: [cluster]
  given: {$component/serviceVersion: 3.6.1}
  operations: [{type: Upgrade, upgrade: {components: [{componentName: main, serviceVersion: 3.5.15}]}}]
  expect: [error]
  at: "spec.upgrade.components[0].serviceVersion"
- name: one instance template
  from: [cluster]
  given: {$component/serviceVersion: 3.5.15, $component/instances: [{name: canary, replicas: 1}]}
  change: {$component/instances/0/serviceVersion: 3.7.1}
  expect: [error]
- name: a version that the operator wrote back
  from: [cluster]
  change: {$component/serviceVersion: 3.6.5}
  expect: []
- name: a ClusterVersion of the engine
  from: [cluster]
  given: {spec/clusterVersionRef: etcd-v3.5.6}
  change: {spec/clusterVersionRef: etcd-v3.6.1}
  expect: [error]
- name: a ClusterVersion of something else
  from: [cluster]
  given: {spec/clusterVersionRef: milvus-3.1.0}
  change: {spec/clusterVersionRef: milvus-3.4.0}
  expect: [info not-checked]
# QuorumCluster
- {name: by its spec alone, from: [quorumcluster], change: {spec/version: v3.4.23}, expect: [error], at: spec.version}
- name: while stopped
  from: [quorumcluster]
  given: {spec/stopped: true}
  change: {spec/version: 3.7.1}
  expect: [error]
- name: an unfinished upgrade reverted
  from: [quorumcluster]
  given:
    status/members: &mixed
      - {name: demo-0, version: 3.4.23}
      - {name: demo-4, version: 3.5.16}
      - {name: demo-7, version: 3.5.16}
  change: {spec/version: 3.4.23}
  expect: []
- name: the same and only the baseline has a status
  from: [quorumcluster]
  given: {status/members: *mixed}
  change: {spec/version: 3.4.30, status: null}
  expect: []
- name: onwards before the last member is there
  from: [quorumcluster]
  given: {spec/version: 3.5.32, status/members: *mixed}
  change: {spec/version: 3.6.5}
  expect: [error]
  says: from 3.4.23 to 3.6.5
- name: a mistyped version corrected
  from: [quorumcluster]
  given: {spec/version: 3.50.16, status/members: [{name: demo-0, version: 3.4.23}]}
  change: {spec/version: 3.5.16}
  expect: []
- name: one that never ran
  from: [quorumcluster]
  given: {status/members: [{name: demo-0, role: Voter}]}
  change: {spec/version: 3.4.23}
  expect: []
- name: a refused step left in the spec
  from: [quorumcluster]
  given: {spec/version: 3.7.1, status/members: *mixed}
  change: {spec/replicas: 5}
  expect: [info standing]
- name: "Altinity skips a release"
  from: [altinity]
  change: {spec/templates/podTemplates/0/spec/containers/0/image: "clickhouse/clickhouse-keeper:25.8.11.66"}
  expect: [error, info unsafe-rollout]
- name: "Altinity takes the next"
  from: [altinity]
  change: {spec/templates/podTemplates/0/spec/containers/0/image: "clickhouse/clickhouse-keeper:25.3.6.56"}
  expect: [info unsafe-rollout]
- name: "KeeperCluster skips a release"
  from: [keepercluster]
  change: {spec/containerTemplate/image/tag: 25.8.11.66}
  expect: [error]
- name: "KeeperCluster takes the next"
  from: [keepercluster]
  change: {spec/containerTemplate/image/tag: 25.3.6.56}
  expect: []
- name: "etcd-io skips a release"
  from: [etcd-io]
  change: {spec/version: v3.7.1}
  expect: [error, info unsafe-rollout, info unsafe-rollout]
- name: "etcd-io takes the next"
  from: [etcd-io]
  change: {spec/version: v3.6.14}
  expect: [info unsafe-rollout, info unsafe-rollout]
- name: "Aenix skips a release"
  from: [aenix]
  change: {spec/podTemplate/spec/containers/0/image: "etcd:v3.7.1"}
  expect: [error]
- name: "Aenix takes the next"
  from: [aenix]
  change: {spec/podTemplate/spec/containers/0/image: "etcd:v3.6.14"}
  expect: []
- name: "Cozystack skips a release"
  from: [cozystack]
  change: {spec/version: 3.7.1}
  expect: [error, warning unsafe-rollout]
- name: "Cozystack takes the next"
  from: [cozystack]
  change: {spec/version: 3.6.14}
  expect: [warning unsafe-rollout]
- {name: "Druid skips a release", from: [druid], change: {spec/etcd/image: "etcd:v3.7.1"}, expect: [error]}
- {name: "Druid takes the next", from: [druid], change: {spec/etcd/image: "etcd:v3.6.14"}, expect: []}
- {name: "Pravega skips a release", from: [pravega], change: {spec/image/tag: 3.9.5}, expect: [error]}
- {name: "Pravega takes the next", from: [pravega], change: {spec/image/tag: 3.8.4}, expect: []}
- name: "regions skips a release"
  from: [crdb-regions]
  change: {spec/template/spec/image: "cockroachdb/cockroach:v26.2.2"}
  expect: [error]
- name: "regions takes the next"
  from: [crdb-regions]
  change: {spec/template/spec/image: "cockroachdb/cockroach:v25.4.3"}
  expect: []
- name: the one release of ZooKeeper that loses data
  from: [zookeeper]
  given: {$container/image: "zookeeper:3.9.2"}
  change: {$container/image: "zookeeper:3.9.3"}
  expect: [warning]
- name: the release before it
  from: [zookeeper]
  change: {$container/image: "zookeeper:3.9.2"}
  created: true
  expect: []
- name: away from it
  from: [zookeeper]
  given: {$container/image: "zookeeper:3.9.3"}
  change: {$container/image: "zookeeper:3.9.4"}
  expect: []
- name: the tag moves and the digest stays
  from: [etcd]
  given: &pinned {$container/image: "etcd:v3.5.32@sha256:aa"}
  change: {$container/image: "etcd:v3.6.11@sha256:aa"}
  expect: [warning]
  says: digest stays
- name: a wrong tag is put right
  from: [etcd]
  given: {$container/image: "etcd:v3.6.11@sha256:aa"}
  change: *pinned
  expect: [warning]
- {name: both move, from: [etcd], given: *pinned, change: {$container/image: "etcd:v3.6.11@sha256:bb"}, expect: []}
- name: CockroachDB gives up a fix
  from: [quorumcluster]
  given: {spec/engine: cockroachdb, spec/version: 25.4.9}
  change: {spec/version: 25.4.8}
  expect: [info]
  says: partial index
- name: CockroachDB keeps its fixes
  from: [quorumcluster]
  given: {spec/engine: cockroachdb, spec/version: 25.4.10}
  change: {spec/version: 25.4.9}
  expect: []
- name: "a tag that is no release is corrected"
  from: [etcd]
  given: {$container/image: "etcd:v3.55.21"}
  change: {$container/image: "etcd:v3.5.21"}
  expect: [info not-checked]
- name: "a release just beyond the known ones may be real"
  from: [etcd]
  given: {$container/image: "etcd:v3.8.1"}
  change: {$container/image: "etcd:v3.7.1"}
  expect: [error]
