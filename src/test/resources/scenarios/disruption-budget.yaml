- name: "two of three"
  from: [etcd]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  expect: [error]
  at: spec.maxUnavailable
  fixes: true
- name: "half of three rounds up"
  from: [etcd]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 50%}
  expect: [error]
  fixes: true
- name: "keeping one of three"
  from: [etcd]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, minAvailable: 1}
  expect: [error]
  fixes: true
- name: "keeping just over half"
  from: [etcd]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, minAvailable: 51%}
  expect: []
- name: "two of five"
  from: [etcd]
  given: {spec/replicas: 5}
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  expect: []
- name: "none"
  from: [etcd]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, minAvailable: 100%}
  expect: [warning]
  says: hangs
  fixes: true
- name: "the only member"
  from: [etcd]
  given: {spec/replicas: 1}
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 1}
  expect: []
- name: "another's pods"
  from: [etcd]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: web}}, maxUnavailable: 3}
  expect: []
- name: "an old one"
  from: [etcd]
  given:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  change: {metadata/labels: {a: b}}
  expect: [info standing]
- name: "a shrink outgrows it"
  from: [etcd]
  given:
    spec/replicas: 5
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  change: {spec/replicas: 3}
  expect: [error, warning unmanaged-membership]
  fixes: true
- {name: "CrdbCluster allows two", from: [crdbcluster], change: {spec/maxUnavailable: 2}, expect: [error], fixes: true}
- {name: "CrdbCluster allows one", from: [crdbcluster], change: {spec/maxUnavailable: 1}, expect: []}
- name: "Altinity allows two"
  from: [altinity]
  change: {spec/configuration/clusters/0/pdbMaxUnavailable: 2}
  expect: [error]
  fixes: true
- name: "Altinity allows one"
  from: [altinity]
  change: {spec/configuration/clusters/0/pdbMaxUnavailable: 1}
  expect: []
- name: "Aenix allows two"
  from: [aenix]
  change: {spec/podDisruptionBudgetTemplate/spec/maxUnavailable: 2}
  expect: [error]
  fixes: true
- name: "Aenix allows one"
  from: [aenix]
  change: {spec/podDisruptionBudgetTemplate/spec/maxUnavailable: 1}
  expect: []
- {name: "Pravega allows two", from: [pravega], change: {spec/maxUnavailableReplicas: 2}, expect: [error], fixes: true}
- {name: "Pravega allows one", from: [pravega], change: {spec/maxUnavailableReplicas: 1}, expect: []}
- name: "a budget of 2 that its user writes for etcd-io"
  from: [etcd-io]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  expect: [error]
  fixes: true
- name: "a budget of 1 that its user writes for etcd-io"
  from: [etcd-io]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 1}
  expect: []
- name: "three voters and two observers"
  from: [zookeeper]
  given:
    spec/replicas: 5
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181
          server.4=zk-3.zk:2888:3888:observer;2181 server.5=zk-4.zk:2888:3888:observer;2181
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: zk}}, minAvailable: 3}
  expect: [error]
  fixes: true
- name: "keeping four of those five"
  from: [zookeeper]
  given:
    spec/replicas: 5
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181
          server.4=zk-3.zk:2888:3888:observer;2181 server.5=zk-4.zk:2888:3888:observer;2181
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: zk}}, minAvailable: 4}
  expect: []
- name: "it counts the pods of a Deployment too"
  from: [etcd]
  given:
    -:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: proxy, namespace: db}
      spec: {replicas: 2, template: {metadata: {labels: {app: kv}}}}
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, minAvailable: 2}
  expect: [error]
  fixes: true
- name: "but not those that it does not select"
  from: [etcd]
  given:
    -:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: proxy, namespace: db}
      spec: {replicas: 2, template: {metadata: {labels: {app: web}}}}
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, minAvailable: 2}
  expect: []
- name: "a loose budget is deleted"
  from: [etcd]
  given:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  change: {"1": null}
  expect: [warning]
  says: No disruption budget
- name: "or stops selecting the members"
  from: [etcd]
  given:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  change: {1/spec/selector/matchLabels/app: web}
  expect: [warning]
  says: No disruption budget
- name: "it is declared again, more loosely"
  from: [etcd]
  given:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 1}
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  expect: [error]
  fixes: true
- name: a budget in another file of the same environment
  from: [etcd]
  given: {$file: prod/kv.yaml}
  change:
    -: &lax
      $file: prod/budget.yaml
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 2}
  expect: [error]
- name: a budget of another environment
  from: [etcd]
  given: {$file: staging/kv.yaml}
  change: {-: *lax}
  expect: []
- name: "a second one over the same pods"
  from: [etcd]
  given:
    -: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: kv, namespace: db}, spec: {selector: {matchLabels: {app: kv}}, maxUnavailable: 1}}
  change:
    -: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all, namespace: db}, spec: {selector: {}, maxUnavailable: 1}}
  expect: [warning]
  says: evicts no pod that has two
- name: "one beside an operator's"
  from: [keepercluster]
  change:
    -: {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: all, namespace: db}, spec: {selector: {}, maxUnavailable: 1}}
  expect: [warning]
- name: "the operator's own, as a cluster shows it"
  from: [keepercluster]
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: all, namespace: db, ownerReferences: [{apiVersion: clickhouse.com/v1alpha1, kind: KeeperCluster, name: kv, uid: a}]}
      spec: {selector: {}, maxUnavailable: 1}
  expect: []
- name: an empty selector of the budget's first version selects nothing
  from: [etcd]
  change: {"-": {apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: all, namespace: db}, spec: {selector: {}, maxUnavailable: 3}}}
  expect: []
