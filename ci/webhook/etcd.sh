# shellcheck shell=bash
# Three real etcd members: scaling, evictions, rollouts, waivers and deletion.
: "${scratch:?}" "${said?}"

is_settled() {
  db get statefulsets,pods -o json | jq --exit-status '.items as [$set] | .items[1:] as $pods
    | $set.status.observedGeneration == $set.metadata.generation and $set.status.readyReplicas == 3
      and $set.status.currentRevision == $set.status.updateRevision
      and ($pods | length) == 3 and all($pods[]; .metadata.deletionTimestamp == null
        and .metadata.labels["controller-revision-hash"] == $set.status.updateRevision
        and any(.status.conditions[]?; .type == "Ready" and .status == "True"))' >/dev/null
}

writes() { await try etcdctl --endpoints etcd-0.etcd.db.svc.cluster.local:2379 put checked "$SECONDS"; }
may_evict() { prints 'HTTP 201' evict db "$1" '?dryRun=All'; }

new_namespace db enforce
must db apply -f ci/webhook/etcd.yaml
await is_settled
writes

refused scale-in-below-quorum db scale statefulset etcd --replicas 1
must db get statefulset etcd -o jsonpath='replicas={.spec.replicas}'
says replicas=3
writes
await has_event db Refused scale-in-below-quorum
await prints scale-in-below-quorum kubectl -n quorate logs --selector app.kubernetes.io/name=quorate --tail -1
grep scale-in-below-quorum <<<"$said" | jq --slurp --exit-status 'any(.. ; . == "admin")' >/dev/null ||
  fail "no JSON log line names the user: $said"
passed "scaling etcd to 1 is refused, with an Event and a log line, and writes go on"

must db scale statefulset etcd --replicas 0 --dry-run=server
says scale-to-zero
refused cluster-deletion db delete statefulset etcd
refused cluster-deletion db delete statefulsets --all
refused cluster-deletion kubectl delete namespace db --wait=false
passed "scaling to zero draws a warning, and deleting the ensemble or its namespace is refused"

# On a cordoned node, a deleted member stays down.
must kubectl cordon lab
must db delete pod etcd-2
must evict db etcd-1
says 'HTTP 429'
says live-quorum
refused live-quorum db delete pvc data-etcd-1 --dry-run=server
await may_evict etcd-2
writes
must kubectl uncordon lab
await prints 'HTTP 201' evict db etcd-1
await is_settled
passed "with one member down, evicting another gets 429, and passes once the first is back"

await may_evict etcd-0
must kubectl cordon lab
evict db etcd-1 >"$scratch/first" &
first=$!
evict db etcd-2 >"$scratch/second"
wait $first
[[ $(cat "$scratch/first" "$scratch/second" | grep ^HTTP | sort | xargs) == 'HTTP 201 HTTP 429' ]] ||
  fail "two evictions at once got: $(cat "$scratch/first" "$scratch/second")"
writes
must kubectl uncordon lab
await is_settled
passed "of two evictions sent together, one passes"

# The API server may send both to one replica, so ask each replica directly.
review_eviction() { # ADDRESS POD
  jq -n --arg name "$2" '{apiVersion: "policy/v1", kind: "Eviction", metadata: {$name, namespace: "db"}}' |
    review "$1" pods eviction
}
await may_evict etcd-0
mapfile -t replicas < <(webhook_addresses)
review_eviction "${replicas[0]}" etcd-1 >"$scratch/first" &
first=$!
review_eviction "${replicas[1]}" etcd-2 >"$scratch/second"
wait $first
must jq -r --slurp --exit-status 'map(.response) | sort_by(.allowed)
  | select(.[0].status.code == 429 and .[1].allowed)[1].uid' "$scratch/first" "$scratch/second"
must db delete pod "$said"
await is_settled
passed "of two evictions sent together to different replicas, one passes"

must db set image statefulset/etcd etcd=localhost/missing/etcd:v3.4.23
await prints ErrImageNeverPull db get pod etcd-2
must db rollout undo statefulset/etcd
await is_settled
writes
passed "a rollout stuck on a bad image can be reverted"

parallel='"spec": {"updateStrategy": {"rollingUpdate": {"maxUnavailable": 3}},
  "template": {"metadata": {"annotations": {"restarted": "once"}}}}'
tracked='"metadata": {"annotations": {"argocd.argoproj.io/tracking-id": "db:apps/StatefulSet:db/etcd"}}'
refused unsafe-rollout db patch statefulset etcd --patch "{$tracked, $parallel}"
says 'Fix: Replace one member at a time'
must db patch statefulset etcd --patch "{$parallel}" -o jsonpath='<{.spec.updateStrategy.rollingUpdate.maxUnavailable}>'
says '<1>'
says Warning
await is_settled
writes
passed "a parallel rollout comes back as one at a time, and under Argo CD is refused with the fix"

db get statefulset etcd -o json | jq '{apiVersion, kind, metadata: {name: "etcd"}, spec}' >"$scratch/three.json"
jq '.spec.replicas = 1' "$scratch/three.json" >"$scratch/one.json"
must db delete statefulset etcd --cascade=orphan
refused scale-in-below-quorum db create -f "$scratch/one.json"
must db create -f "$scratch/three.json"
await is_settled
writes
passed "a StatefulSet whose pods were orphaned cannot come back smaller than their quorum"

refused scale-in-below-quorum db scale statefulset etcd --replicas 1
waive_as_printed
await try db scale statefulset etcd --replicas 1
await has_event db Waived scale-in-below-quorum
passed "the printed waiver command works"

must kubectl label namespace db quorate.dev/mode=audit --overwrite
await try kubectl delete namespace db --wait=false

new_namespace retired enforce
must kubectl -n retired apply -f ci/webhook/etcd.yaml
refused cluster-deletion kubectl delete namespace retired --wait=false
waive_as_printed
await try kubectl delete namespace retired --wait=false
await fails_with NotFound kubectl get namespace retired
await has_event default Waived 'namespaces retired'
passed "a namespace with a waived ensemble in it is deleted to the end"
