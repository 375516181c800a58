# shellcheck shell=bash
# With no replica running: what passes, what does not, the way out, and what uninstalling leaves.
: "${scratch:?}" "${said?}"

blocked() { fails_with 'failed calling webhook "enforce.quorate.dev"' "$@" || fail "expected to fail closed: $*; got: $said"; }
outage() { kubectl -n outage "$@"; }

new_namespace outage enforce
new_namespace doomed enforce
statefulset kept etcd:v3.5.16 | must outage create -f -
statefulset kept etcd:v3.5.16 | must kubectl -n doomed create -f -
# The namespace is being deleted when the webhook goes down, and has yet to be emptied of this.
must kubectl -n doomed patch statefulset kept --type merge --patch '{"metadata": {"finalizers": ["quorate.dev/test"],
  "annotations": {"quorate.dev/waive": "cluster-deletion", "quorate.dev/waive-reason": "Testing"}}}'
must kubectl delete namespace doomed --wait=false
new_namespace unrelated enforce
statefulset web localhost/pause:1 | must kubectl -n unrelated create -f -
statefulset leaving etcd:v3.5.16 | jq '.metadata.finalizers = ["quorate.dev/test"]' | must outage create -f -
must outage annotate statefulset leaving quorate.dev/waive=cluster-deletion quorate.dev/waive-reason=Testing
must outage delete statefulset leaving --wait=false

new_namespace known enforce
must kubectl -n known create quota no-pods --hard pods=0
must kubectl -n known apply -f src/test/resources/routes/etcd.yaml
await is_refused peer-connectivity kubectl -n known delete service etcd --dry-run=server

must kubectl -n quorate scale deployment quorate --replicas 0
await prints_nothing kubectl -n quorate get pods -o name
await fails_with 'failed calling webhook' offer_bad outage

statefulset web localhost/pause:1 | jq 'del(.spec.template.spec.schedulingGates)' | must outage create -f -
must outage create deployment api --image localhost/pause:1
must outage rollout status statefulset/web --timeout 3m
must outage rollout status deployment/api --timeout 3m
must evict outage web-0
says 'HTTP 201'
must outage delete pods --selector app=api --wait=false
must outage scale statefulset web --replicas 0
must outage delete statefulset web
passed "with the webhook down, unrelated workloads deploy, scale and go, and evictions work"

must kubectl -n known create service clusterip etcd-clients --tcp 2379
must kubectl -n known delete service/etcd-clients configmap/etcd-web-settings
for object in service/etcd configmap/etcd-settings; do
  fails_with 'failed calling webhook "enforce-known.quorate.dev"' kubectl -n known delete $object || fail "$object went: $said"
done
passed "an ensemble's Service and ConfigMap stay guarded, and those beside them can be changed"

for image in etcd localhost:5000/coreos/etcd-arm64:v3.5.16 "zookeeper:3.9@sha256:$(printf '%064d' 0)" cockroachdb/cockroach:v25.2.1; do
  blocked offer outage "$image"
done
blocked offer outage renamed:1 512Mi etcd
blocked outage set image statefulset/kept main=renamed:1
blocked outage annotate statefulset kept quorate.dev/engine=none
blocked outage delete statefulset kept
if try kubectl get crdbclusters; then
  blocked kubectl -n upgrade-while-shrinking label crdbcluster ledger checked=yes
fi
for image in etcd-exporter:1 etcd/proxy:1 etcd:5000/web:1; do
  must offer outage "$image"
done
must offer outage etcd:v3.5.16 512Mi none
for namespace in warned audited kube-system quorate; do
  must offer_bad $namespace
done
passed "only engines and operators' resources fail closed, and only in enforce mode"

must outage patch statefulset leaving --type merge --patch '{"metadata": {"finalizers": null}}'
must kubectl -n doomed patch statefulset kept --type merge --patch '{"metadata": {"finalizers": null}}'
must kubectl delete namespace unrelated --wait=false
await fails_with NotFound kubectl get namespace doomed
await fails_with NotFound kubectl get namespace unrelated
let_operator_edit outage statefulsets.apps
must outage label statefulset kept operated=yes --as "${kubeblocks:?}"
passed "finalizers are removed, namespaces emptied and trusted controllers let through"

must kubectl delete validatingwebhookconfiguration,mutatingwebhookconfiguration quorate
await try offer_bad outage
must kubectl -n quorate scale deployment quorate --replicas 2
helm_release --reuse-values --wait
await is_enforced outage
passed "deleting the configurations is a way out, and helm upgrade is the way back"

must helm uninstall quorate --namespace quorate --wait
prints_nothing kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations,clusterroles,clusterrolebindings \
  --selector app.kubernetes.io/name=quorate -o name || fail "helm uninstall left: $said"
await try offer_bad outage
must outage delete statefulset kept
must kubectl delete namespace quorate --timeout 3m
passed "helm uninstall leaves nothing that blocks the cluster"
