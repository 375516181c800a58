# shellcheck shell=bash
# What three real etcd members lean on: their Service, their ConfigMap, a NetworkPolicy and their pods.
: "${scratch:?}" "${said?}" "${api_server:?}"

leaning() { kubectl -n leaning "$@"; }
rolls_out() { must leaning rollout status statefulset/etcd --timeout 3m; }
delete_pods() { as_admin --request DELETE --write-out '\nHTTP %{http_code}\n' "$api_server/api/v1/namespaces/leaning/pods$1"; }
calls_for_known_objects() {
  kubectl get --raw /metrics | awk '/^apiserver_admission_webhook_request_total.*-known[.]quorate/ { sum += $NF } END { print sum + 0 }'
}

new_namespace leaning
must leaning apply -f src/test/resources/routes/etcd.yaml
await is_refused peer-connectivity leaning delete service etcd --dry-run=server
refused peer-connectivity leaning delete service etcd
refused peer-connectivity leaning set selector service etcd app=other
refused missing-dependency leaning delete configmap etcd-settings
must leaning create -f - <<'END'
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: peers},
 spec: {podSelector: {matchLabels: {app: etcd}}, ingress: [{}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny}, spec: {podSelector: {}}}
END
await is_refused peer-connectivity leaning delete networkpolicy peers --dry-run=server
passed "the peers' Service, a needed ConfigMap and the policy that lets peers in cannot be deleted"

rolls_out
must leaning rollout status statefulset/etcd-web --timeout 3m
calls=$(calls_for_known_objects)
((calls > 0)) || fail "the API server counts no calls"
must leaning create service clusterip etcd-clients --tcp 2379
must leaning delete service/etcd-clients configmap/etcd-web-settings pod/etcd-web-0 --wait=false
[[ $(calls_for_known_objects) == "$calls" ]] || fail "the webhook was asked about an unrelated object"
passed "the webhook is not asked about the Services, ConfigMaps and pods beside them"

# Under this quota, a deleted member stays down.
must leaning create quota no-pods --hard pods=0
delete_pods /etcd-1 >"$scratch/first" &
first=$!
delete_pods /etcd-2 >"$scratch/second"
wait $first
[[ $(cat "$scratch/first" "$scratch/second" | grep ^HTTP | sort | xargs) == 'HTTP 200 HTTP 403' ]] ||
  fail "two deletions at once got: $(cat "$scratch/first" "$scratch/second")"
refused live-quorum leaning delete pod etcd-0
must delete_pods '?labelSelector=app%3Detcd'
says live-quorum
must leaning delete pod etcd-0 --dry-run=server --as system:kube-scheduler
must leaning delete quota no-pods
passed "a first member's pod can be deleted, and no second one: at once, later, or in a collection"

leaning get configmap etcd-settings -o json | jq '.metadata = {name: "renamed"}' | must leaning create -f -
await try leaning patch statefulset etcd --type json \
  --patch '[{"op": "replace", "path": "/spec/template/spec/containers/0/envFrom/0/configMapRef/name", "value": "renamed"}]'
must leaning delete configmap etcd-settings
rolls_out
passed "a ConfigMap is renamed, and the rolling update is not held up"

refused peer-connectivity leaning delete service etcd
must bash -c "$(sed -n 's/.*run this and then try again: //p' <<<"$said")"
must leaning delete service/etcd configmap/renamed networkpolicy/peers
must kubectl delete namespace leaning --timeout 3m
passed "after the one step that the refusal names, all of it goes, and its namespace too"
