# With one member, a restart shows as a warning. With three, as a note.
- rule: unsafe-rollout
  name: "a setting of Altinity"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/configuration/settings: {keeper_server/four_letter_word_white_list: "*"}}
  expect: [warning]
- rule: unsafe-rollout
  name: "Altinity's log level and task"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/configuration/settings: {logger/level: debug}, spec/taskID: b}
  expect: []
- rule: unsafe-rollout
  name: "a file of Altinity"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/configuration/clusters/0/files: {a.xml: <clickhouse/>}}
  expect: [warning]
- rule: unsafe-rollout
  name: "Altinity mounts a claim for its text log"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/defaults/templates/logVolumeClaimTemplate: data}
  expect: [warning]
- rule: unsafe-rollout
  name: "a pod template that no host uses"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/templates/podTemplates/-: {name: spare, spec: {priorityClassName: high}}}
  expect: []
- rule: unsafe-rollout
  name: "Altinity renames its pod template"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/templates/podTemplates/0/name: other, spec/defaults/templates/podTemplate: other}
  expect: []
- rule: unsafe-rollout
  name: "a StatefulSet's claim grows"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/templates/volumeClaimTemplates/0/spec/resources/requests/storage: 20Gi}
  expect: [warning]
- rule: unsafe-rollout
  name: "the operator's claim grows"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1, spec/defaults/storageManagement/provisioner: Operator}
  change: {spec/templates/volumeClaimTemplates/0/spec/resources/requests/storage: 20Gi}
  expect: []

- rule: identity-change
  name: "a pattern renames Altinity's pods"
  from: [altinity]
  change: {spec/templates/podTemplates/0/generateName: "keeper-{replica}"}
  expect: [error, error scale-in-below-quorum]
  says: from chk-chk-main-0-0-0 to keeper-0-0
- rule: identity-change
  name: "a pattern spells out Altinity's names"
  from: [altinity]
  change: {spec/templates/podTemplates/0/generateName: "chk-{chk}-{cluster}-{shard}-{replicaIndex}"}
  expect: []
- rule: identity-change
  name: "Altinity's cluster is renamed"
  from: [altinity]
  change: {spec/configuration/clusters/0/name: other}
  expect: [error, error scale-in-below-quorum]
- rule: identity-change
  name: "a replica of Altinity gets a name"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicas: [{name: a}]}
  expect: [error]
- rule: identity-change
  name: "a host of Altinity gets a name"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicas: [{shards: [{name: a}]}]}
  expect: [error]
- rule: identity-change
  name: "Altinity lists its replicas as they are"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicas: [{name: "0"}, {shards: [{name: 0-1}]}, {}]}
  expect: []
- rule: identity-change
  name: "the first replicas go, and the rest get their ids"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout: {replicas: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}]}}
  change: {spec/configuration/clusters/0/layout: {replicas: [{name: c}, {name: d}, {name: e}]}}
  expect: [error]
- rule: identity-change
  name: "the last replicas go"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout: {replicas: [{name: a}, {name: b}, {name: c}, {name: d}, {name: e}]}}
  change: {spec/configuration/clusters/0/layout: {replicas: [{name: a}, {name: b}, {name: c}]}}
  expect: []
- rule: identity-change
  name: "Altinity's peer Services are renamed"
  from: [altinity]
  change:
    spec/templates/serviceTemplates: [{name: own, generateName: "peer-{replica}"}]
    spec/defaults/templates/replicaServiceTemplate: own
  expect: [error]
- rule: identity-change
  name: "Altinity's client Service is renamed"
  from: [altinity]
  change:
    spec/templates/serviceTemplates: [{name: own, generateName: "peer-{replica}"}]
    spec/defaults/templates/serviceTemplate: own
  expect: []
- rule: identity-change
  name: "a cluster renames its peer Services"
  from: [altinity]
  change:
    spec/templates/serviceTemplates: [{name: own, generateName: "peer-{replica}"}]
    spec/configuration/clusters/0/templates/replicaServiceTemplate: own
  expect: [error]
- rule: identity-change
  name: "a replica renames its peer Service"
  from: [altinity]
  change:
    spec/templates/serviceTemplates: [{name: own, generateName: "peer-{replica}"}]
    spec/configuration/clusters/0/layout/replicas: [{templates: {replicaServiceTemplate: own}}]
  expect: [error]
- rule: identity-change
  name: "a host renames its peer Service"
  from: [altinity]
  change:
    spec/templates/serviceTemplates: [{name: own, generateName: "peer-{replica}"}]
    spec/configuration/clusters/0/layout/replicas: [{shards: [{templates: {replicaServiceTemplate: own}}]}]
  expect: [error]
- rule: identity-change
  name: "a host template renames the peer Services"
  from: [altinity]
  change:
    spec/templates/serviceTemplates: [{name: own, generateName: "peer-{replica}"}]
    spec/defaults/templates/hostTemplate: h
    spec/templates/hostTemplates: [{name: h, spec: {templates: {replicaServiceTemplate: own}}}]
  expect: [error]
- rule: identity-change
  name: "Altinity's peers get full names"
  from: [altinity]
  change: {spec/defaults/replicasUseFQDN: "yes"}
  expect: [error]
- rule: identity-change
  name: "Altinity's peers get another domain"
  from: [altinity]
  given: {spec/defaults/replicasUseFQDN: "yes"}
  change: {spec/namespaceDomainPattern: "%s.svc.corp.example"}
  expect: [error]
- rule: identity-change
  name: "a domain that Altinity's peers do not use"
  from: [altinity]
  change: {spec/namespaceDomainPattern: "%s.svc.corp.example"}
  expect: []
- rule: identity-change
  name: "a cluster's Raft port"
  from: [altinity]
  change: {spec/configuration/clusters/0/settings: {keeper_server/raft_configuration/server/port: 9234}}
  expect: [error, info unsafe-rollout]
  says: from 9444 to 9234
- rule: identity-change
  name: "Altinity's usual Raft port"
  from: [altinity]
  change: {spec/configuration/clusters/0/settings: {keeper_server/raft_configuration/server/port: 9444}}
  expect: [info unsafe-rollout]
- rule: identity-change
  name: "a replica's Raft port"
  from: [altinity]
  change:
    spec/configuration/clusters/0/layout/replicas: [{settings: {keeper_server/raft_configuration/server/port: 9234}}]
  expect: [error]
- rule: identity-change
  name: "a host's setting for its Raft port"
  from: [altinity]
  change:
    spec/configuration/clusters/0/layout/replicas:
      - {shards: [{settings: {keeper_server/raft_configuration/server/port: 9234}}]}
  expect: [error]
- rule: identity-change
  name: "a host's Raft port"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicas: [{shards: [{raftPort: 9234}]}]}
  expect: [error]
- rule: identity-change
  name: "a host's client port"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicas: [{shards: [{zkPort: 9181}]}]}
  expect: []
- rule: identity-change
  name: "a host template's Raft port"
  from: [altinity]
  change: {spec/defaults/templates/hostTemplate: h, spec/templates/hostTemplates: [{name: h, spec: {raftPort: 9234}}]}
  expect: [error]
- rule: identity-change
  name: "a port for each host"
  from: [altinity]
  change:
    spec/defaults/templates/hostTemplate: h
    spec/templates/hostTemplates: [{name: h, portDistribution: [{type: ClusterScopeIndex}]}]
  expect: [error]
  says: from 9444 to 9445
- rule: identity-change
  name: "the node's network gives each host a port"
  from: [altinity]
  change: {spec/templates/podTemplates/0/spec/hostNetwork: true}
  expect: [error, info unsafe-rollout]
- rule: identity-change
  name: "a host template that no host uses"
  from: [altinity]
  change: {spec/templates/hostTemplates: [{name: h, spec: {raftPort: 9234}}]}
  expect: []
- rule: identity-change
  name: "a cluster of Altinity becomes secure"
  from: [altinity]
  change: {spec/configuration/clusters/0/secure: "yes"}
  expect: [error, info unsafe-rollout]
- rule: identity-change
  name: "a cluster's file secures Raft"
  from: [altinity]
  change:
    spec/configuration/clusters/0/files: {tls.xml: "<raft_configuration><secure>true</secure></raft_configuration>"}
  expect: [error, info unsafe-rollout]
- rule: identity-change
  name: "a replica's file secures Raft"
  from: [altinity]
  change:
    spec/configuration/clusters/0/layout/replicas:
      - {files: {tls.xml: "<raft_configuration><secure>true</secure></raft_configuration>"}}
  expect: [error]
- rule: identity-change
  name: "a host's file secures Raft"
  from: [altinity]
  change:
    spec/configuration/clusters/0/layout/replicas:
      - {shards: [{files: {tls.xml: "<raft_configuration><secure>true</secure></raft_configuration>"}}]}
  expect: [error]
- rule: identity-change
  name: "a file and a setting that secure Raft alike"
  from: [altinity]
  given:
    spec/configuration/clusters/0/files: {tls.xml: "<raft_configuration><secure>true</secure></raft_configuration>"}
  change:
    spec/configuration/clusters/0/files: null
    spec/configuration/clusters/0/settings: {keeper_server/raft_configuration/secure: "true"}
  expect: [info unsafe-rollout]

- rule: scale-in-below-quorum
  name: "Altinity drops shards"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout: {replicasCount: 1, shardsCount: 7}}
  change: {spec/configuration/clusters/0/layout/shardsCount: 3}
  expect: [error]
- rule: scale-in-below-quorum
  name: "a replica's shards go"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout: {replicas: [{shardsCount: 3}]}}
  change: {spec/configuration/clusters/0/layout/replicas: [{}]}
  expect: [error]
- rule: scale-in-below-quorum
  name: "a shard's count goes"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout: {shards: [{replicasCount: 3}]}}
  change: {spec/configuration/clusters/0/layout/shards: [{}]}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a shard's list goes"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout: {shards: [{replicas: [{}, {}, {}]}]}}
  change: {spec/configuration/clusters/0/layout/shards: [{}]}
  expect: [error]
  fixes: true
- rule: disruption-budget
  name: "Altinity makes no budget"
  from: [altinity]
  change: {spec/configuration/clusters/0/pdbManaged: "no", spec/configuration/clusters/0/pdbMaxUnavailable: 2}
  expect: [warning]
  says: No disruption budget

- rule: ephemeral-data
  name: "Altinity's state file is on no volume"
  from: [altinity]
  given:
    spec/defaults/templates/dataVolumeClaimTemplate: null
    spec/templates/podTemplates/0/spec/containers/0/volumeMounts:
      - {name: data, mountPath: /var/lib/clickhouse-keeper/coordination}
  created: true
  expect: [error]
  says: Put the state file on a volume claim
- rule: ephemeral-data
  name: "Altinity's state file is on an emptyDir"
  from: [altinity]
  given:
    spec/defaults/templates/dataVolumeClaimTemplate: null
    spec/templates/podTemplates/0/spec/containers/0/volumeMounts:
      - {name: work, mountPath: /var/lib/clickhouse-keeper}
      - {name: data, mountPath: /var/lib/clickhouse-keeper/coordination}
    spec/templates/podTemplates/0/spec/volumes: [{name: work, emptyDir: {}}]
  created: true
  expect: [error]
  says: emptyDir volume work
- rule: ephemeral-data
  name: "Altinity's state file lies with its log"
  from: [altinity]
  given:
    spec/defaults/templates/dataVolumeClaimTemplate: null
    spec/templates/podTemplates/0/spec/containers/0/volumeMounts:
      - {name: data, mountPath: /var/lib/clickhouse-keeper/coordination}
    spec/configuration/settings: {keeper_server/storage_path: /var/lib/clickhouse-keeper/coordination}
  created: true
  expect: []
- rule: ephemeral-data
  name: "Altinity stops without a volume"
  from: [altinity]
  given: {spec/defaults/templates/dataVolumeClaimTemplate: null}
  change: {spec/stop: "yes"}
  expect: [error]
  says: Stopping
- rule: storage-change
  name: "Altinity names another claim the old way"
  from: [altinity]
  given: {spec/templates/volumeClaimTemplates/-: {name: other, spec: {resources: {requests: {storage: 8Gi}}}}}
  change: {spec/defaults/templates: {podTemplate: pod, volumeClaimTemplate: other}}
  expect: [error, info unsafe-rollout]
- rule: storage-change
  name: "Altinity names its claim the old way"
  from: [altinity]
  change: {spec/defaults/templates: {podTemplate: pod, volumeClaimTemplate: data}}
  expect: []
- rule: storage-change
  name: "Altinity renames its claim"
  from: [altinity]
  change: {spec/templates/volumeClaimTemplates/0/name: other, spec/defaults/templates/dataVolumeClaimTemplate: other}
  expect: [error, info unsafe-rollout]
- rule: version-path
  name: "Altinity chooses a template that skips a release"
  from: [altinity]
  given:
    spec/templates/podTemplates/-:
      name: next
      spec: {containers: [{name: clickhouse-keeper, image: "clickhouse/clickhouse-keeper:25.8.11.66"}]}
  change: {spec/defaults/templates/podTemplate: next}
  expect: [error, info unsafe-rollout]
- rule: cluster-deletion
  name: "Altinity erases its claims"
  from: [altinity]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: set to be erased
- rule: cluster-deletion
  name: "Altinity keeps its claims"
  from: [altinity]
  given: {spec/defaults/storageManagement/reclaimPolicy: Retain}
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: may go
- rule: cluster-deletion
  name: "Altinity keeps one claim"
  from: [altinity]
  given: {spec/templates/volumeClaimTemplates/0/reclaimPolicy: Retain}
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: may go
