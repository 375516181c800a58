# Writes `count` manifests into `folder`, KubeBlocks Clusters and StatefulSets in turn, and prints the faulty ones.
# Of every ten, one has memory without a unit, one an even size and one no claim.
BEGIN {
  for (i = 0; i < count; i++) {
    file = sprintf("%s/m%06d.yaml", folder, i)
    memory = i % 10 == 0 ? "600m" : "512Mi"
    replicas = i % 10 == 1 ? 4 : 3
    claimed = i % 10 != 2
    printf "%s", ((i + int(i / 10)) % 2 == 0 ? cluster("db-" i) : statefulset("db-" i)) > file
    close(file)
    if (i % 10 <= 2) print file
  }
}

function head(version, kind, name) {
  return "apiVersion: " version "\nkind: " kind "\nmetadata:\n  name: " name "\n  namespace: demo\nspec:\n"
}

function resources(indent) {
  return indent "resources:\n" \
    indent "  requests: {cpu: 500m, memory: " memory "}\n" \
    indent "  limits: {cpu: \"1\", memory: 1Gi}\n"
}

function claim(indent) {
  return indent "spec:\n" \
    indent "  accessModes: [ReadWriteOnce]\n" \
    indent "  resources: {requests: {storage: 10Gi}}\n"
}

function cluster(name) {
  return head("apps.kubeblocks.io/v1", "Cluster", name) \
    "  terminationPolicy: Delete\n" \
    "  componentSpecs:\n" \
    "    - name: etcd\n" \
    "      componentDef: etcd\n" \
    "      replicas: " replicas "\n" \
    resources("      ") \
    (claimed ? "      volumeClaimTemplates:\n        - name: data\n" claim("          ") : "")
}

function servers(name,    list, n) {
  for (n = 0; n < replicas; n++) list = list (n ? " " : "") "server." n "=" name "-" n "." name ":2888:3888;2181"
  return list
}

function statefulset(name) {
  return head("apps/v1", "StatefulSet", name) \
    "  replicas: " replicas "\n" \
    "  serviceName: " name "\n" \
    "  podManagementPolicy: Parallel\n" \
    "  selector: {matchLabels: {app: " name "}}\n" \
    "  template:\n" \
    "    metadata: {labels: {app: " name "}}\n" \
    "    spec:\n" \
    "      containers:\n" \
    "        - name: zk\n" \
    "          image: zookeeper:3.9.5\n" \
    "          env:\n" \
    "            - {name: ZK_SERVER_HEAP, value: \"384\"}\n" \
    "            - {name: ZOO_AUTOPURGE_PURGEINTERVAL, value: \"1\"}\n" \
    "            - {name: ZOO_SERVERS, value: \"" servers(name) "\"}\n" \
    "          readinessProbe: {exec: {command: [zkServer.sh, status]}}\n" \
    resources("          ") \
    (claimed ? "          volumeMounts:\n" \
      "            - {name: data, mountPath: /data, subPath: data}\n" \
      "            - {name: data, mountPath: /datalog, subPath: log}\n" \
      "  volumeClaimTemplates:\n    - metadata: {name: data}\n" claim("      ") : "")
}
