- {name: a resize one at a time, from: [etcd], change: &resize {$container/resources/limits/memory: 2Gi}, expect: []}
- name: two of three together
  from: [etcd]
  given: &two {$rolling/maxUnavailable: 2}
  change: *resize
  expect: [error]
  says: up to 2 of 3 voters
  at: spec.updateStrategy.rollingUpdate.maxUnavailable
  fixes: true
- name: 67% of three is two
  from: [etcd]
  given: {$rolling/maxUnavailable: 67%}
  change: *resize
  expect: [error]
  fixes: true
- name: a StatefulSet rounds percentages down
  from: [etcd]
  given: {$rolling/maxUnavailable: 66%}
  change: *resize
  expect: []
- name: two of five together
  from: [etcd]
  given: {$rolling/maxUnavailable: 2, spec/replicas: 5}
  change: *resize
  expect: []
- name: CockroachDB spares one node at any size
  from: [cockroach]
  given: {$rolling/maxUnavailable: 2, spec/replicas: 7}
  change: {$container/image: "cockroachdb/cockroach:v25.2.2"}
  expect: [error]
  fixes: true
- name: any template edit rolls
  from: [etcd]
  given: *two
  change: {spec/template/metadata/annotations: {checksum: b}}
  expect: [error]
  fixes: true
- name: a label on the object does not
  from: [etcd]
  given: *two
  change: {metadata/labels: {team: a}}
  expect: [info standing]
- {name: a new loose strategy replaces nothing yet, from: [etcd], change: *two, expect: [info], fixes: true}
- name: spelt-out defaults and other spellings are no change
  from: [etcd]
  given: *two
  change:
    $container/resources/limits: {cpu: 1000m, memory: 1024Mi}
    $container/imagePullPolicy: IfNotPresent
    $container/terminationMessagePath: /dev/termination-log
    $container/readinessProbe/periodSeconds: 10
    $container/readinessProbe/httpGet/scheme: HTTP
    $container/env: []
    $pod/securityContext: {}
    $pod/dnsPolicy: ClusterFirst
  expect: [info standing]
- name: a restart by kubectl
  from: [etcd]
  given: *two
  change: &restarted {spec/template/metadata/annotations: {kubectl.kubernetes.io/restartedAt: now}}
  expect: [error]
  fixes: true
- name: the restart annotation is taken out of Git
  from: [etcd]
  given: {<<: *restarted, $rolling/maxUnavailable: 2}
  change: {spec/template/metadata/annotations: null}
  expect: [error]
  fixes: true
- name: bytes in place of a binary unit are stored as written
  from: [etcd]
  given: *two
  change: {$container/resources/limits/memory: 1073741824}
  expect: [error]
  fixes: true
- name: an empty security context of a container is stored
  from: [etcd]
  given: *two
  change: {$container/securityContext: {}}
  expect: [error]
  fixes: true
- name: a default that only pods get
  from: [etcd]
  given: *two
  change: {$pod/enableServiceLinks: true}
  expect: [error]
  fixes: true
- name: another vendor's inert value in a QuorumCluster's settings
  from: [quorumcluster]
  given: {spec/replicas: 1}
  change: {spec/config: {monitor: "false"}}
  expect: [warning]
- name: a partition lets only one go
  from: [etcd]
  given: {$rolling/maxUnavailable: 3, $rolling/partition: 2}
  change: *resize
  expect: []
- name: lowering the partition starts restarts
  from: [etcd]
  given: {$rolling/maxUnavailable: 3, $rolling/partition: 2}
  change: {$rolling/partition: 0}
  expect: [error]
  fixes: true
- name: Parallel pod management still rolls singly
  from: [etcd]
  given: {spec/podManagementPolicy: Parallel}
  change: *resize
  expect: []
- name: no readiness
  from: [etcd]
  given: {$container/readinessProbe: null, spec/minReadySeconds: 10}
  change: *resize
  expect: [warning]
  says: no readiness check
- name: no readiness and no roll
  from: [etcd]
  given: {$container/readinessProbe: null}
  change: {metadata/labels: {team: a}}
  expect: []
- name: an exporter's readiness paces nothing
  from: [etcd]
  given:
    $container/readinessProbe: null
    $pod/containers/-: {name: stats, image: "etcd-exporter:1", readinessProbe: {tcpSocket: {port: 9000}}}
  change: *resize
  expect: [warning]
- name: OnDelete
  from: [etcd]
  given: {spec/updateStrategy/type: OnDelete}
  change: *resize
  expect: [warning]
  says: will not roll out
- name: OnDelete and no edit
  from: [etcd]
  given: {spec/updateStrategy/type: OnDelete}
  change: {metadata/labels: {team: a}}
  expect: []
- name: one voter means downtime
  from: [etcd]
  given: {spec/replicas: 1}
  change: *resize
  expect: [warning]
  says: down during each restart
- name: a budget does not help
  from: [etcd]
  given:
    <<: *two
    "-":
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {minAvailable: 51%, selector: {matchExpressions: [{key: app, operator: In, values: [kv]}]}}
  change: *resize
  expect: [error]
  says: A disruption budget holds back evictions
  fixes: true
- name: a full restart of a CrdbCluster
  from: [crdbcluster]
  change: {metadata/annotations: {crdb.io/restarttype: FullCluster}}
  expect: [error]
  fixes: true
- name: a rolling restart of a CrdbCluster
  from: [crdbcluster]
  change: {metadata/annotations: {crdb.io/restarttype: Rolling}}
  expect: []

- name: both the definition and the Cluster are loose
  from: [cluster, definition]
  given: &loose {1/spec/updateStrategy: Parallel, $component/instanceUpdateStrategy/rollingUpdate/maxUnavailable: 100%}
  change: &grow {$component/resources/limits/memory: 2Gi}
  expect: [error]
  fixes: true
- name: only the definition is loose
  from: [cluster, definition]
  given: {1/spec/updateStrategy: Parallel}
  change: *grow
  expect: []
- name: only the Cluster is loose
  from: [cluster]
  given: &all {$component/instanceUpdateStrategy/rollingUpdate/maxUnavailable: 100%}
  change: *grow
  expect: []
- name: KubeBlocks rounds percentages down
  from: [cluster, definition]
  given: {<<: *loose, $component/instanceUpdateStrategy/rollingUpdate/maxUnavailable: 66%}
  change: *grow
  expect: []
- name: the field of 0.9
  from: [cluster, definition]
  given: {1/spec/updateStrategy: Parallel, $component/instanceUpdateStrategy/maxUnavailable: 2}
  change: *grow
  expect: [error]
  fixes: true
- name: a component's own strategy is ignored
  from: [legacy]
  given: {$component/updateStrategy: Parallel}
  change: *grow
  expect: []
- name: best effort keeps an odd quorum
  from: [cluster, definition]
  given: {<<: *all, 1/spec/updateStrategy: BestEffortParallel, $component/replicas: 5}
  change: *grow
  expect: []
- name: best effort takes all when no role is flagged as voting
  from: [cluster, definition]
  given: {<<: *all, 1/spec/updateStrategy: BestEffortParallel, 1/spec/roles: [{name: leader}, {name: follower}]}
  change: *grow
  expect: [error]
  fixes: true
- name: a restart operation
  from: [cluster, definition]
  given: *loose
  operations: [{type: Restart, restart: [{componentName: main}]}]
  expect: [error, info standing]
  at: "spec.restart[0]"
  fixes: true
- name: an upgrade operation
  from: [cluster, definition]
  given: *loose
  operations: [{type: Upgrade, upgrade: {components: [{componentName: main, serviceVersion: 3.6.4}]}}]
  expect: [error, info standing]
  fixes: true
- name: an edit to the definition's pod
  from: [cluster, definition]
  given: *loose
  change: {1/spec/runtime/containers/0/env: [{name: A, value: b}]}
  expect: [error]
  fixes: true
- name: what the controller writes back is no change
  from: [cluster, definition]
  given: *loose
  change: {$component/componentDef: etcd-3-own, $component/serviceVersion: 3.6.4}
  expect: [info standing]
- name: pod labels change in place
  from: [cluster, definition]
  given: *loose
  change: {$component/labels: {team: a}}
  expect: [info standing]
- name: an old parallel definition
  from: [legacy, legacy-definition]
  given: {1/spec/componentDefs/0/consensusSpec/updateStrategy: Parallel}
  change: *grow
  expect: [error]
  fixes: true
- name: KubeBlocks with no probe of either kind
  from: [cluster, definition]
  given: {1/spec/roles: null}
  change: *grow
  expect: [warning]
- name: KubeBlocks OnDelete
  from: [cluster]
  given: {$component/instanceUpdateStrategy/type: OnDelete}
  change: *grow
  expect: [warning]
- name: a stopped component has no pods to replace
  from: [cluster, definition]
  given: {<<: *loose, $component/stop: true}
  change: *grow
  expect: [info standing]
- name: a QuorumCluster of one
  from: [quorumcluster]
  given: {spec/replicas: 1}
  change: {spec/config: {snapshot-count: 5000}}
  expect: [warning]
- name: a QuorumCluster of one with its defaults filled in
  from: [quorumcluster]
  given: {spec/replicas: 1, spec/config: {snapshot-count: 5000}}
  change: {spec/config: {snapshot-count: "5000"}, spec/version: v3.5.16, spec/tls/enabled: true, spec/stopped: false}
  expect: []
- name: "Altinity restarts its only member"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {spec/templates/podTemplates/0/spec/containers/0/image: "clickhouse/clickhouse-keeper:25.3.6.56"}
  expect: [warning]
- name: "Altinity gets a label"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 1}
  change: {metadata/labels: {a: b}}
  expect: []
- name: "KeeperCluster restarts its only member"
  from: [keepercluster]
  given: {spec/replicas: 1}
  change: {spec/containerTemplate/image/tag: 25.3.6.56}
  expect: [warning]
- name: "KeeperCluster gets a label"
  from: [keepercluster]
  given: {spec/replicas: 1}
  change: {metadata/labels: {a: b}}
  expect: []
- name: "etcd-io restarts its only member"
  from: [etcd-io]
  given: {spec/size: 1}
  change: {spec/version: v3.6.14}
  expect: [warning, info]
- {name: "etcd-io gets a label", from: [etcd-io], given: {spec/size: 1}, change: {metadata/labels: {a: b}}, expect: []}
- name: "Aenix restarts its only member"
  from: [aenix]
  given: {spec/replicas: 1}
  change: {spec/podTemplate/spec/containers/0/image: "etcd:v3.6.14"}
  expect: [warning]
- {name: "Aenix gets a label", from: [aenix], given: {spec/replicas: 1}, change: {metadata/labels: {a: b}}, expect: []}
- name: "Cozystack restarts its only member"
  from: [cozystack]
  given: {spec/replicas: 1}
  change: {spec/version: 3.6.14}
  expect: [warning]
- name: "Cozystack gets a label"
  from: [cozystack]
  given: {spec/replicas: 1}
  change: {metadata/labels: {a: b}}
  expect: []
- name: "Druid restarts its only member"
  from: [druid]
  given: {spec/replicas: 1}
  change: {spec/etcd/image: "etcd:v3.6.14"}
  expect: [warning]
- {name: "Druid gets a label", from: [druid], given: {spec/replicas: 1}, change: {metadata/labels: {a: b}}, expect: []}
- name: "Pravega restarts its only member"
  from: [pravega]
  given: {spec/replicas: 1}
  change: {spec/image/tag: 3.8.4}
  expect: [warning]
- name: "Pravega gets a label"
  from: [pravega]
  given: {spec/replicas: 1}
  change: {metadata/labels: {a: b}}
  expect: []
- name: "Pravega writes its restart switch back"
  from: [pravega]
  given: {spec/replicas: 1, spec/triggerRollingRestart: true}
  change: {spec/triggerRollingRestart: false}
  expect: []
- name: "Pravega is asked to restart its only member"
  from: [pravega]
  given: {spec/replicas: 1}
  change: {spec/triggerRollingRestart: true}
  expect: [warning]
- name: a startup probe that only sees a port
  from: [etcd]
  given: {$container/readinessProbe: null, $container/startupProbe: {tcpSocket: {port: 2379}}}
  change: *resize
  expect: [warning]
- name: one that waits for the member to rejoin
  from: [etcd]
  given: {$container/readinessProbe: null, $container/startupProbe: {httpGet: {path: /readyz, port: 2379}}}
  change: *resize
  expect: []
- name: "two workloads of one ensemble restart together"
  from: [etcd, etcd]
  given: &apart
    metadata/name: kv-a
    spec/replicas: 1
    $container/args/-: &list --initial-cluster=kv-a-0=http://kv-a-0.kv:2380,kv-b-0=http://kv-b-0.kv:2380,kv-c-0=http://kv-c-0.kv:2380
    1/metadata/name: kv-b
    1/spec/replicas: 1
    1/spec/template/spec/containers/0/args/-: *list
  change: {$container/resources/limits/memory: 2Gi, 1/spec/template/spec/containers/0/resources/limits/memory: 2Gi}
  expect: [error, error]
  says: in other workloads
- {name: "only one of them does", from: [etcd, etcd], given: *apart, change: {$container/resources/limits/memory: 2Gi}, expect: []}
- name: "they are in different waves"
  from: [etcd, etcd]
  given: *apart
  change:
    $container/resources/limits/memory: 2Gi
    1/spec/template/spec/containers/0/resources/limits/memory: 2Gi
    1/metadata/annotations: {argocd.argoproj.io/sync-wave: "1"}
  expect: []
- name: "their members are not named like their pods"
  from: [etcd, etcd]
  given:
    <<: *apart
    $container/args/-: &named --initial-cluster=a=http://kv-a-0.kv:2380,b=http://kv-b-0.kv:2380,c=http://kv-c-0.kv:2380
    1/spec/template/spec/containers/0/args/-: *named
  change: {$container/resources/limits/memory: 2Gi, 1/spec/template/spec/containers/0/resources/limits/memory: 2Gi}
  expect: [error, error]
  says: in other workloads

- name: "readiness no longer waits for the member to rejoin"
  from: [etcd-listed]
  change: {$container/readinessProbe: {tcpSocket: {port: 2379}}}
  expect: [warning]
  says: "now passes"
- name: "it never did"
  from: [etcd-listed]
  given: {$container/readinessProbe: {tcpSocket: {port: 2379}}}
  change: {$container/resources/limits/memory: 2Gi}
  expect: [info]
  says: "rollout goes on"
- name: "and the members may turn each other away"
  from: [etcd-listed]
  given: {$container/readinessProbe: {tcpSocket: {port: 2379}}}
  change: {$container/args/-: "--tls-min-version=TLS1.3"}
  expect: [warning]
  says: "accept each other"
- name: "which a probe that needs a quorum contains"
  from: [etcd-listed]
  change: {$container/args/-: "--tls-min-version=TLS1.3"}
  expect: []
