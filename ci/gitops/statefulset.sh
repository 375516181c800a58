# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A plain etcd StatefulSet through its life in Git, with the hook as a Kustomize component.

new_repository db
folder=$lab/git/db
cp -r ci/argocd/hook "$folder"
cp ci/benchmarks/plain-etcd.yaml "$folder/etcd.yaml"
cat >"$folder/kustomization.yaml" <<'END'
components: [hook]
resources:
  - etcd.yaml
  - others.yaml
END
# A chart's early hook, and an ensemble with no volume that needs no node.
cat >"$folder/others.yaml" <<'END'
apiVersion: v1
kind: ConfigMap
metadata: {name: early, annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "-999999"}}
data: {round: first}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: old
  annotations: {quorate.dev/waive: ephemeral-data, quorate.dev/waive-reason: It was there first}
spec:
  replicas: 3
  selector: {matchLabels: {app: old}}
  template:
    metadata: {labels: {app: old}}
    spec:
      nodeSelector: {none: none}
      containers: [{name: etcd, image: "localhost/etcd:v3.4.23", args: [--data-dir=/data]}]
END
commit
new_application '{source: {repoURL: $url, path: "."}}'

is_stopped 'ARGOCD_AUTH_TOKEN holds no token'
prints_nothing k get statefulsets -o name || fail "something was applied: $said"
passed "a hook that cannot judge stops the sync, and says why"

give_token
syncs
must k rollout status statefulset/plain --timeout 2m
passed "a safe commit syncs"

edit others.yaml '/quorate.dev\/waive/d'
syncs
says 'info  ephemeral-data  StatefulSet db/old'
says '0 errors, 0 warnings'
passed "an unchanged ensemble with an old problem does not block a sync, and the server's defaults are no change"

edit etcd.yaml 's/replicas: 3/replicas: 1/'
edit others.yaml 's/round: first/round: second/'
is_stopped 'error  scale-in-below-quorum  StatefulSet db/plain'
from_hook=$said
[[ $(k get statefulset/plain configmap/early -o 'jsonpath={.items[0].spec.replicas} {.items[1].data.round}') == '3 first' ]] ||
  fail "part of the refused commit was applied"
passed "3 → 1 fails in PreSync, before the earliest hook of a chart, and nothing of it is applied"

fails_with '"findings"' ./quorate lint "$folder" --base HEAD~1 --format json || fail "lint passes it: $said"
verdict=$(jq -r '.findings[] | select(.severity == "error") | .rule, .message' <<<"$said")
refused scale-in-below-quorum k apply --dry-run=server -f "$folder/etcd.yaml"
from_webhook=$said
fails_with 'etcd.yaml:' ./quorate lint "$folder" --live --namespace db || fail "--live passes it: $said"
[[ $(wc -l <<<"$verdict") == 2 ]] || fail "lint gives: $verdict"
while read -r line; do
  for other in "$from_hook" "$from_webhook" "$said"; do [[ $other == *"$line"* ]] || fail "no \"$line\" in: $other"; done
done <<<"$verdict"
passed "lint, lint --live, the hook and the webhook give the same rule and message"

fails_with 'error  ephemeral-data  StatefulSet db/old' ./quorate lint --live || fail "the cluster's problem is not listed: $said"
passed "lint --live with no path lists the cluster's standing problem"

edit etcd.yaml 's/replicas: 1/replicas: 3/'
edit kustomization.yaml '/etcd.yaml/d'
is_stopped 'error  cluster-deletion  StatefulSet db/plain'
must k get statefulset/plain service/plain-peers
passed "so does a commit that would prune the ensemble"

echo '  - etcd.yaml' >>"$folder/kustomization.yaml"
edit etcd.yaml 's/^  name: plain$/&\n  annotations: {quorate.dev\/waive: cluster-deletion, quorate.dev\/waive-reason: Retired}/'
syncs
prints second k get configmap/early -o 'jsonpath={.data.round}' || fail "the corrected commit was not applied"
passed "the corrected commit syncs"

edit kustomization.yaml '/etcd.yaml/d'
syncs
says 'Waived: Retired'
await fails_with NotFound k get statefulset plain
passed "an ensemble is retired through Git: waive, sync, delete, prune"
