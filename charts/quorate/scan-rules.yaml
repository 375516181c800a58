# Written by ci/generate, for the templates to read. Do not edit.
# What the scanner may get and list.
namespaced:
  - {apiGroups: [""], resources: [configmaps, persistentvolumeclaims, pods, serviceaccounts, services], verbs: [get, list]}
  - {apiGroups: ["apps"], resources: [deployments, statefulsets], verbs: [get, list]}
  - {apiGroups: ["apps.kubeblocks.io"], resources: [clusters, components], verbs: [get, list]}
  - {apiGroups: ["autoscaling"], resources: [horizontalpodautoscalers], verbs: [get, list]}
  - {apiGroups: ["clickhouse-keeper.altinity.com"], resources: [clickhousekeeperinstallations], verbs: [get, list]}
  - {apiGroups: ["clickhouse.com"], resources: [keeperclusters], verbs: [get, list]}
  - {apiGroups: ["core.pingcap.com"], resources: [pdgroups], verbs: [get, list]}
  - {apiGroups: ["crdb.cockroachlabs.com"], resources: [crdbclusters], verbs: [get, list]}
  - {apiGroups: ["druid.gardener.cloud"], resources: [etcds], verbs: [get, list]}
  - {apiGroups: ["elasticsearch.k8s.elastic.co"], resources: [elasticsearches], verbs: [get, list]}
  - {apiGroups: ["etcd-operator.cozystack.io"], resources: [etcdclusters], verbs: [get, list]}
  - {apiGroups: ["etcd.aenix.io"], resources: [etcdclusters], verbs: [get, list]}
  - {apiGroups: ["k8s.mariadb.com"], resources: [mariadbs], verbs: [get, list]}
  - {apiGroups: ["kafka.strimzi.io"], resources: [kafkanodepools, kafkas], verbs: [get, list]}
  - {apiGroups: ["keda.sh"], resources: [scaledobjects], verbs: [get, list]}
  - {apiGroups: ["milvus.io"], resources: [milvuses], verbs: [get, list]}
  - {apiGroups: ["mongodbcommunity.mongodb.com"], resources: [mongodbcommunity], verbs: [get, list]}
  - {apiGroups: ["mysql.oracle.com"], resources: [innodbclusters], verbs: [get, list]}
  - {apiGroups: ["networking.k8s.io"], resources: [networkpolicies], verbs: [get, list]}
  - {apiGroups: ["opensearch.opster.io"], resources: [opensearchclusters], verbs: [get, list]}
  - {apiGroups: ["opensearch.org"], resources: [opensearchclusters], verbs: [get, list]}
  - {apiGroups: ["operator.etcd.io"], resources: [etcdclusters], verbs: [get, list]}
  - {apiGroups: ["pingcap.com"], resources: [tidbclusters], verbs: [get, list]}
  - {apiGroups: ["policy"], resources: [poddisruptionbudgets], verbs: [get, list]}
  - {apiGroups: ["psmdb.percona.com"], resources: [perconaservermongodbs], verbs: [get, list]}
  - {apiGroups: ["pxc.percona.com"], resources: [perconaxtradbclusters], verbs: [get, list]}
  - {apiGroups: ["quorate.dev"], resources: [quorumclusters], verbs: [get, list]}
  - {apiGroups: ["rabbitmq.com"], resources: [rabbitmqclusters], verbs: [get, list]}
  - {apiGroups: ["workloads.kubeblocks.io"], resources: [instancesets], verbs: [get, list]}
  - {apiGroups: ["zookeeper.pravega.io"], resources: [zookeeperclusters], verbs: [get, list]}
  - {apiGroups: ["zookeeper.stackable.tech"], resources: [zookeeperclusters], verbs: [get, list]}
clusterScoped:
  - {apiGroups: [""], resources: [nodes], verbs: [get, list]}
  - {apiGroups: ["apps.kubeblocks.io"], resources: [clusterdefinitions, componentdefinitions, componentversions, shardingdefinitions], verbs: [get, list]}
  - {apiGroups: ["node.k8s.io"], resources: [runtimeclasses], verbs: [get, list]}
  - {apiGroups: ["scheduling.k8s.io"], resources: [priorityclasses], verbs: [get, list]}
