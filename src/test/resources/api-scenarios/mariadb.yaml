- rule: scale-in-below-quorum
  name: "Galera from 3 to 1"
  from: [mariadb]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "MariaDB's replication has no quorum"
  from: [mariadb]
  given: {spec/galera/enabled: false, spec/replication: {enabled: true}}
  change: {spec/replicas: 1}
  expect: []
- rule: recovery-flag
  name: "Galera is bootstrapped by force"
  from: [mariadb]
  change: {spec/galera/recovery/forceClusterBootstrapInPod: sql-0}
  expect: [error]
- rule: recovery-flag
  name: "Galera recovers by itself"
  from: [mariadb]
  change: {spec/galera/recovery/enabled: true}
  expect: []
- rule: storage-change
  name: "MariaDB's smaller volume"
  from: [mariadb]
  change: {spec/storage/size: 1Gi}
  expect: [error]
- rule: unsafe-rollout
  name: "Galera's nodes restart together"
  from: [mariadb]
  change: {spec/updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 2}}, spec/myCnf: "[mariadb]"}
  expect: [error]
  fixes: true
- rule: unsafe-rollout
  name: "Galera's nodes restart in turn"
  from: [mariadb]
  change: {spec/myCnf: "[mariadb]"}
  expect: []
- rule: disruption-budget
  name: "MariaDB's budget lets two go"
  from: [mariadb]
  change: {spec/podDisruptionBudget: {maxUnavailable: 66%}}
  expect: [error]
  fixes: true
- rule: autoscaled-quorum
  name: "an autoscaler on Galera"
  from: [mariadb]
  change: {"-": {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: sql, namespace: db}, spec: {minReplicas: 1, maxReplicas: 5, scaleTargetRef: {apiVersion: k8s.mariadb.com/v1alpha1, kind: MariaDB, name: sql}}}}
  expect: [error]
