# shellcheck shell=bash
# Under the real CRD of each other system's operator, an unsafe change is refused and a safe one admitted.
: "${scratch:?}" "${said?}"

edit() { kubectl -n "$fixture" patch "$object" --type json --patch "[{\"op\": \"add\", \"path\": \"$1\", \"value\": $2}]"; }

check_system() { # FIXTURE RESOURCE/NAME RULE UNSAFE_PATH VALUE SAFE_PATH VALUE
  fixture=$1 object=$2
  if [[ -z ${QUORATE_CRDS:-} ]] && ! try kubectl get crd "${object%/*}"; then
    echo "skipped: $fixture, since the corpus lacks its CRD and QUORATE_CRDS is not set"
    return
  fi
  new_namespace "$fixture" enforce
  sed "s/namespace: db/namespace: $fixture/" "src/test/resources/fixtures/$fixture.yaml" >"$scratch/system.yaml"
  await try kubectl apply -f "$scratch/system.yaml"
  await is_enforced "$fixture"
  # Until then, Strimzi's pools may still be put together.
  [[ $fixture != strimzi ]] || must kubectl -n strimzi patch kafka events --subresource status --type merge --patch '{"status": {"clusterId": "a"}}'
  await is_refused "$3" kubectl -n "$fixture" patch "$object" --dry-run=server --type json --patch "[{\"op\": \"add\", \"path\": \"$4\", \"value\": $5}]"
  refused "$3" edit "$4" "$5"
  must edit "$6" "$7"
  passed "$fixture: $4 = $5 is refused by $3, and $6 = $7 admitted"
}

check_size() { check_system "$1" "$2" scale-in-below-quorum "$3" 1 "$3" 5; } # FIXTURE RESOURCE/NAME SIZE_PATH

check_scale() { # of the last object
  await fails_with scale-in-below-quorum kubectl -n "$fixture" scale "$object" --replicas 1 --dry-run=server
  passed "$fixture: so is kubectl scale"
}

more=$QUORATE_CORPUS/../more-corpus
for crd in "$more"/*/crd-*.yaml ${QUORATE_CRDS:+"$QUORATE_CRDS"/*.yaml}; do
  [[ $crd == *crd-v1beta2-* ]] || must kubectl create -f "$crd"
done
await try kubectl wait --for condition=Established crd --all

check_size eck elasticsearches.elasticsearch.k8s.elastic.co/logs /spec/nodeSets/0/count
check_size innodb innodbclusters.mysql.oracle.com/sql /spec/instances
check_size mariadb mariadbs.k8s.mariadb.com/sql /spec/replicas
check_scale
check_system milvus milvuses.milvus.io/vectors scale-in-below-quorum \
  /spec/dependencies/etcd/inCluster/values/replicaCount 1 /spec/dependencies/etcd/inCluster/values/image/tag '"3.5.34-r1"'
check_size mongodb-community mongodbcommunity.mongodbcommunity.mongodb.com/docs /spec/members
check_size opensearch opensearchclusters.opensearch.org/search /spec/nodePools/0/replicas
check_size opensearch-opster opensearchclusters.opensearch.opster.io/search /spec/nodePools/0/replicas
check_system pdgroup pdgroups.core.pingcap.com/pd implausible-resources \
  /spec/template/spec/resources '{"memory": "600m"}' /spec/template/spec/resources '{"memory": "2Gi"}'
check_size percona-mongodb perconaservermongodbs.psmdb.percona.com/docs /spec/replsets/0/size
check_size rabbitmq rabbitmqclusters.rabbitmq.com/mq /spec/replicas
check_system stackable zookeeperclusters.zookeeper.stackable.tech/zk scale-in-below-quorum \
  /spec/servers/roleGroups/default/replicas 1 /spec/image/productVersion '"3.9.5"'
check_size tidb tidbclusters.pingcap.com/sql /spec/pd/replicas
check_size xtradb perconaxtradbclusters.pxc.percona.com/sql /spec/pxc/size
check_scale
check_system strimzi kafkanodepools.kafka.strimzi.io/voters scale-in-below-quorum /spec/replicas 1 /spec/resources/limits/memory '"4Gi"'
check_scale
refused 'denied the request' kubectl -n strimzi delete kafkanodepool voters
must kubectl -n strimzi scale kafkanodepool brokers --replicas 3
refused invalid-manifest kubectl -n strimzi patch kafka events --type merge --patch '{"spec": {"kafka": {"config": {"default.replication.factor": 4}}}}'
passed "strimzi: the controllers' pool cannot be deleted, brokers can go, and copies are held to the brokers that are left"

must ./quorate scan --namespace mariadb --format json --fail-on never
says '"mariadb-galera"'
passed "the scan finds such an ensemble"

# The corpus has one CRD for Strimzi's present API and another for its earlier one.
must kubectl label namespace strimzi quorate.dev/mode=audit --overwrite
await try kubectl -n strimzi delete kafkas,kafkanodepools --all
await try kubectl delete crd kafkas.kafka.strimzi.io kafkanodepools.kafka.strimzi.io --ignore-not-found
for crd in "$more"/*/crd-v1beta2-*.yaml; do must kubectl create -f "$crd"; done
rm -rf "$KUBECACHEDIR"
await try kubectl get kafkas
check_system strimzi-zookeeper kafkas.kafka.strimzi.io/events scale-in-below-quorum /spec/zookeeper/replicas 1 /spec/kafka/replicas 5
