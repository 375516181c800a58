# Written by ci/generate, for the templates to read. Do not edit.

# The requests that the API server sends to Quorate.
#
#   failClosed  in enforce mode, refuse the request when the webhook is down; a StatefulSet only if it is an engine's
#               (of Jobs, only the one with which Bitnami's chart removes members is sent at all)
#   mutate      also send CREATE and UPDATE to the mutating webhook
#
# The webhook adds the ConfigMaps, Services and pods of the ensembles that it knows, and makes their /scale, claims, namespaces and CRDs fail closed.
rules:
  - {group: apps, resource: statefulsets, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: apps, resource: statefulsets/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: apps.kubeblocks.io, resource: clusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: apps.kubeblocks.io, resource: componentdefinitions, operations: [CREATE, UPDATE], scope: Cluster, failClosed: true, mutate: true}
  - {group: apps.kubeblocks.io, resource: clusterdefinitions, operations: [CREATE, UPDATE], scope: Cluster, failClosed: true, mutate: true}
  - {group: apps.kubeblocks.io, resource: opsrequests, operations: [CREATE, UPDATE], scope: Namespaced, failClosed: true, mutate: false}
  - {group: apps.kubeblocks.io, resource: rollouts, operations: [CREATE, UPDATE], scope: Namespaced, failClosed: true, mutate: false}
  - {group: operations.kubeblocks.io, resource: opsrequests, operations: [CREATE, UPDATE], scope: Namespaced, failClosed: true, mutate: false}
  - {group: crdb.cockroachlabs.com, resource: crdbclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: clickhouse-keeper.altinity.com, resource: clickhousekeeperinstallations, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: clickhouse.com, resource: keeperclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: operator.etcd.io, resource: etcdclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: etcd.aenix.io, resource: etcdclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: etcd-operator.cozystack.io, resource: etcdclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: etcd-operator.cozystack.io, resource: etcdclusters/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: druid.gardener.cloud, resource: etcds, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: druid.gardener.cloud, resource: etcds/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: zookeeper.pravega.io, resource: zookeeperclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: quorate.dev, resource: quorumclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: quorate.dev, resource: quorumclusters/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: quorate.dev, resource: quorumoperations, operations: [CREATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: policy, resource: poddisruptionbudgets, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: autoscaling, resource: horizontalpodautoscalers, operations: [CREATE, UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: keda.sh, resource: scaledobjects, operations: [CREATE, UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: batch, resource: jobs, operations: [CREATE], scope: Namespaced, failClosed: true, mutate: false}
  - {group: apiextensions.k8s.io, resource: customresourcedefinitions, operations: [DELETE], scope: Cluster, failClosed: false, mutate: false}
  - {group: "", resource: namespaces, operations: [DELETE], scope: Cluster, failClosed: false, mutate: false}
  - {group: "", resource: persistentvolumeclaims, operations: [DELETE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: "", resource: pods/eviction, operations: [CREATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: networking.k8s.io, resource: networkpolicies, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: quorate.dev, resource: quorumbackups, operations: [CREATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: core.pingcap.com, resource: pdgroups, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: core.pingcap.com, resource: pdgroups/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: elasticsearch.k8s.elastic.co, resource: elasticsearches, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: k8s.mariadb.com, resource: mariadbs, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: k8s.mariadb.com, resource: mariadbs/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: kafka.strimzi.io, resource: kafkanodepools, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: kafka.strimzi.io, resource: kafkanodepools/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: kafka.strimzi.io, resource: kafkas, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: milvus.io, resource: milvuses, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: mongodbcommunity.mongodb.com, resource: mongodbcommunity, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: mysql.oracle.com, resource: innodbclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: opensearch.opster.io, resource: opensearchclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: opensearch.org, resource: opensearchclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: pingcap.com, resource: tidbclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: psmdb.percona.com, resource: perconaservermongodbs, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: pxc.percona.com, resource: perconaxtradbclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: pxc.percona.com, resource: perconaxtradbclusters/scale, operations: [UPDATE], scope: Namespaced, failClosed: false, mutate: false}
  - {group: rabbitmq.com, resource: rabbitmqclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}
  - {group: zookeeper.stackable.tech, resource: zookeeperclusters, operations: [CREATE, UPDATE, DELETE], scope: Namespaced, failClosed: true, mutate: true}

# What the webhook may read.
reads:
  - {group: apps, verbs: [get, list, watch], resources: [statefulsets]}
  - {group: policy, verbs: [get, list, watch], resources: [poddisruptionbudgets]}
  - {group: quorate.dev, verbs: [get, list, watch], resources: [quorumclusters]}
  - {group: crdb.cockroachlabs.com, verbs: [get, list, watch], resources: [crdbclusters]}
  - {group: clickhouse-keeper.altinity.com, verbs: [get, list, watch], resources: [clickhousekeeperinstallations]}
  - {group: clickhouse.com, verbs: [get, list, watch], resources: [keeperclusters]}
  - {group: operator.etcd.io, verbs: [get, list, watch], resources: [etcdclusters]}
  - {group: etcd.aenix.io, verbs: [get, list, watch], resources: [etcdclusters]}
  - {group: etcd-operator.cozystack.io, verbs: [get, list, watch], resources: [etcdclusters]}
  - {group: druid.gardener.cloud, verbs: [get, list, watch], resources: [etcds]}
  - {group: zookeeper.pravega.io, verbs: [get, list, watch], resources: [zookeeperclusters]}
  - {group: apps.kubeblocks.io, verbs: [get, list, watch], resources: [clusters, opsrequests, rollouts, componentdefinitions, clusterdefinitions, componentversions, shardingdefinitions]}
  - {group: operations.kubeblocks.io, verbs: [get, list, watch], resources: [opsrequests]}
  - {group: "", verbs: [get, list], resources: [pods, nodes]}
  - {group: "", verbs: [get], resources: [configmaps, namespaces, persistentvolumeclaims, services, serviceaccounts]}
  - {group: networking.k8s.io, verbs: [get, list, watch], resources: [networkpolicies]}
  - {group: quorate.dev, verbs: [get], resources: [quorumbackups]}
  - {group: node.k8s.io, verbs: [get], resources: [runtimeclasses]}
  - {group: scheduling.k8s.io, verbs: [get], resources: [priorityclasses]}
  - {group: core.pingcap.com, verbs: [get, list, watch], resources: [pdgroups]}
  - {group: elasticsearch.k8s.elastic.co, verbs: [get, list, watch], resources: [elasticsearches]}
  - {group: k8s.mariadb.com, verbs: [get, list, watch], resources: [mariadbs]}
  - {group: kafka.strimzi.io, verbs: [get, list, watch], resources: [kafkanodepools, kafkas]}
  - {group: milvus.io, verbs: [get, list, watch], resources: [milvuses]}
  - {group: mongodbcommunity.mongodb.com, verbs: [get, list, watch], resources: [mongodbcommunity]}
  - {group: mysql.oracle.com, verbs: [get, list, watch], resources: [innodbclusters]}
  - {group: opensearch.opster.io, verbs: [get, list, watch], resources: [opensearchclusters]}
  - {group: opensearch.org, verbs: [get, list, watch], resources: [opensearchclusters]}
  - {group: pingcap.com, verbs: [get, list, watch], resources: [tidbclusters]}
  - {group: psmdb.percona.com, verbs: [get, list, watch], resources: [perconaservermongodbs]}
  - {group: pxc.percona.com, verbs: [get, list, watch], resources: [perconaxtradbclusters]}
  - {group: rabbitmq.com, verbs: [get, list, watch], resources: [rabbitmqclusters]}
  - {group: zookeeper.stackable.tech, verbs: [get, list, watch], resources: [zookeeperclusters]}

# The last segment of an engine's image.
engineImages: clickhouse-keeper|cockroach|cockroach-unstable|cockroachdb|consul|consul-enterprise|elasticsearch|elasticsearch-oss|etcd(-(amd64|arm|arm64|ppc64le|s390x))?|mirrored-coreos-etcd|kafka|kafka-native|cp-kafka|cp-server|mariadb-galera|mongodb|mongodb-sharded|percona-server-mongodb|nats|openbao|openbao-(hsm-)?ubi|opensearch|rabbitmq|(redis|valkey)-sentinel|vault|vault-enterprise|percona-xtradb-cluster|zookeeper|cp-zookeeper|kubernetes-zookeeper

# Those of the default policy.
trustedControllers:
  - system:serviceaccount:quorate:quorate-operator
  - system:serviceaccount:kb-system:kubeblocks
  - system:serviceaccount:cockroach-operator-system:cockroach-operator-sa
  - system:serviceaccount:milvus-operator:milvus-operator
housekeepers:
  - system:serviceaccount:kube-system:generic-garbage-collector
  - system:serviceaccount:kube-system:namespace-controller
  - system:kube-controller-manager

# Those that may delete any pod, besides these and the kubelets.
podControllers:
  - system:serviceaccount:kube-system:statefulset-controller
  - system:serviceaccount:kube-system:pod-garbage-collector
  - system:serviceaccount:kube-system:node-controller
  - system:serviceaccount:kube-system:device-taint-eviction-controller
  - system:kube-scheduler
