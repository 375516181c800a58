# Written by ci/generate, for the templates to read. Do not edit.
# What the scanner may get and list.
namespaced:
  - {apiGroups: [""], resources: [configmaps, persistentvolumeclaims, pods, serviceaccounts, services], verbs: [get, list]}
  - {apiGroups: ["apps"], resources: [deployments, statefulsets], verbs: [get, list]}
  - {apiGroups: ["apps.kubeblocks.io"], resources: [clusters, components], verbs: [get, list]}
  - {apiGroups: ["autoscaling"], resources: [horizontalpodautoscalers], verbs: [get, list]}
  - {apiGroups: ["clickhouse-keeper.altinity.com"], resources: [clickhousekeeperinstallations], verbs: [get, list]}
  - {apiGroups: ["clickhouse.com"], resources: [keeperclusters], verbs: [get, list]}
  - {apiGroups: ["crdb.cockroachlabs.com"], resources: [crdbclusters], verbs: [get, list]}
  - {apiGroups: ["druid.gardener.cloud"], resources: [etcds], verbs: [get, list]}
  - {apiGroups: ["etcd-operator.cozystack.io"], resources: [etcdclusters], verbs: [get, list]}
  - {apiGroups: ["etcd.aenix.io"], resources: [etcdclusters], verbs: [get, list]}
  - {apiGroups: ["keda.sh"], resources: [scaledobjects], verbs: [get, list]}
  - {apiGroups: ["networking.k8s.io"], resources: [networkpolicies], verbs: [get, list]}
  - {apiGroups: ["operator.etcd.io"], resources: [etcdclusters], verbs: [get, list]}
  - {apiGroups: ["policy"], resources: [poddisruptionbudgets], verbs: [get, list]}
  - {apiGroups: ["quorate.dev"], resources: [quorumclusters], verbs: [get, list]}
  - {apiGroups: ["workloads.kubeblocks.io"], resources: [instancesets], verbs: [get, list]}
  - {apiGroups: ["zookeeper.pravega.io"], resources: [zookeeperclusters], verbs: [get, list]}
clusterScoped:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
  - {apiGroups: ["apps.kubeblocks.io"], resources: [clusterdefinitions, componentdefinitions, componentversions, shardingdefinitions], verbs: [get, list]}
  - {apiGroups: ["node.k8s.io"], resources: [runtimeclasses], verbs: [get, list]}
  - {apiGroups: ["scheduling.k8s.io"], resources: [priorityclasses], verbs: [get, list]}
