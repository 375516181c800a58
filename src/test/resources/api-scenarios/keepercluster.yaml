# With one member, a restart shows as a warning.
- rule: unsafe-rollout
  name: "KeeperCluster turns TLS on for clients"
  from: [keepercluster]
  given: {spec/replicas: 1}
  change: {spec/settings/tls: {enabled: true, serverCertSecret: {name: a}}}
  expect: [warning]
- rule: unsafe-rollout
  name: "KeeperCluster labels its pods"
  from: [keepercluster]
  given: {spec/replicas: 1}
  change: {spec/labels: {team: a}}
  expect: [warning]
- rule: unsafe-rollout
  name: "KeeperCluster's channel"
  from: [keepercluster]
  given: {spec/replicas: 1}
  change: {spec/upgradeChannel: lts}
  expect: []
- rule: unsafe-rollout
  name: "KeeperCluster's defaults are written back"
  from: [keepercluster]
  given: {spec/replicas: 1, spec/containerTemplate/resources: null}
  change:
    spec/clusterDomain: cluster.local
    spec/containerTemplate/image/repository: docker.io/clickhouse/clickhouse-keeper
    spec/containerTemplate/imagePullPolicy: IfNotPresent
    spec/dataVolumeClaimSpec/accessModes: [ReadWriteOnce]
    spec/settings:
      logger: {count: 50, jsonLogs: false, level: trace, logToFile: true, size: 1000M}
      tls: {enabled: false, required: false}
    spec/containerTemplate/resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: "1", memory: 1Gi}}
  expect: []
- rule: unsafe-rollout
  name: "a newer release's resources are written back"
  from: [keepercluster]
  given: {spec/replicas: 1, spec/containerTemplate/resources: null}
  change: {spec/containerTemplate/resources: {requests: {cpu: 250m, memory: 512Mi}, limits: {cpu: "1", memory: 512Mi}}}
  expect: []
- rule: unsafe-rollout
  name: "KeeperCluster's first resources"
  from: [keepercluster]
  given: {spec/replicas: 1, spec/containerTemplate/resources: null}
  change: {spec/containerTemplate/resources: {requests: {cpu: 250m, memory: 2Gi}, limits: {cpu: "1", memory: 2Gi}}}
  expect: [warning]

- rule: identity-change
  name: "KeeperCluster secures Raft"
  from: [keepercluster]
  change: {spec/settings/extraConfig/keeper_server/raft_configuration/secure: true}
  expect: [error]
- rule: identity-change
  name: "KeeperCluster secures its clients alone"
  from: [keepercluster]
  change: {spec/settings/tls: {enabled: true, required: true, serverCertSecret: {name: a}}}
  expect: []
- rule: identity-change
  name: "KeeperCluster gives all one id"
  from: [keepercluster]
  change: {spec/settings/extraConfig/keeper_server/server_id: 1}
  expect: [error]
- rule: identity-change
  name: "KeeperCluster's domain"
  from: [keepercluster]
  change: {spec/clusterDomain: corp.example}
  expect: [error]
- rule: version-path
  name: "KeeperCluster's tag wins over its hash"
  from: [keepercluster]
  given: {spec/containerTemplate/image/hash: "sha256:aa"}
  change: {spec/containerTemplate/image/tag: 25.3.6.56}
  expect: []
- rule: version-path
  name: "KeeperCluster loses its hash"
  from: [keepercluster]
  given: {spec/containerTemplate/image: {hash: "sha256:aa"}}
  change: {spec/containerTemplate/image: null}
  expect: [warning, info not-checked]
- rule: invalid-manifest
  name: "KeeperCluster of seventeen"
  from: [keepercluster]
  given: {spec/replicas: 17}
  created: true
  expect: [error]
- rule: invalid-manifest
  name: "KeeperCluster of fifteen"
  from: [keepercluster]
  given: {spec/replicas: 15}
  created: true
  expect: []
- rule: disruption-budget
  name: "KeeperCluster allows two"
  from: [keepercluster]
  change: {spec/podDisruptionBudget/maxUnavailable: 2}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: "KeeperCluster keeps one"
  from: [keepercluster]
  change: {spec/podDisruptionBudget/minAvailable: 1}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: "KeeperCluster allows one"
  from: [keepercluster]
  change: {spec/podDisruptionBudget/maxUnavailable: 1}
  expect: []
- rule: disruption-budget
  name: "KeeperCluster makes no budget"
  from: [keepercluster]
  change: {spec/podDisruptionBudget: {policy: Disabled, maxUnavailable: 2}}
  expect: [warning]
  says: No disruption budget

- rule: ephemeral-data
  name: "KeeperCluster keeps its state file off the volume"
  from: [keepercluster]
  given: {spec/settings/extraConfig/keeper_server/storage_path: /tmp/keeper}
  created: true
  expect: [error]
- rule: ephemeral-data
  name: "KeeperCluster moves its log within the volume"
  from: [keepercluster]
  change: {spec/settings/extraConfig/keeper_server/log_storage_path: /var/lib/clickhouse/log}
  expect: [error]
- rule: ephemeral-data
  name: "KeeperCluster spells out where its log is"
  from: [keepercluster]
  change: {spec/settings/extraConfig/keeper_server/log_storage_path: /var/lib/clickhouse/coordination/log/}
  expect: []
- rule: ephemeral-data
  name: "an emptyDir covers KeeperCluster's log"
  from: [keepercluster]
  given:
    spec/containerTemplate/volumeMounts: [{name: fast, mountPath: /var/lib/clickhouse/coordination/log}]
    spec/podTemplate/volumes: [{name: fast, emptyDir: {}}]
  created: true
  expect: [error]
- rule: ephemeral-data
  name: "an emptyDir covers KeeperCluster's text log"
  from: [keepercluster]
  given:
    spec/containerTemplate/volumeMounts: [{name: fast, mountPath: /var/log/keeper}]
    spec/podTemplate/volumes: [{name: fast, emptyDir: {}}]
  created: true
  expect: []
- rule: not-checked
  name: "KeeperCluster keeps its snapshots on a disk"
  from: [keepercluster]
  given: {spec/settings/extraConfig/keeper_server/snapshot_storage_disk: s3}
  created: true
  expect: [info]
- rule: storage-change
  name: "KeeperCluster's class"
  from: [keepercluster]
  change: {spec/dataVolumeClaimSpec/storageClassName: fast}
  expect: [warning]
  says: clickhouse-storage-volume
