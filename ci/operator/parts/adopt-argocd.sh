# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# Argo CD holds the old manifests, with self-heal and prune on. The hook and the webhook judge each commit, and none has a waiver.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

# shellcheck source=ci/gitops/steps.sh
source ci/gitops/steps.sh

# With self-heal on, Argo CD begins each sync itself.
push() { # PHASE
  commit
  must api "applications/$app?refresh=normal"
  await prints "$(repository rev-parse HEAD) $1" application '.status.operationState.syncResult.revision} {.status.operationState.phase'
  try k logs job/quorate || true
}

app=$namespace folder=$lab/git/$namespace
[[ $engine != etcd ]] || password=inherited
prepare_argocd
must kubectl -n argocd delete application "$app" --ignore-not-found
must k delete secret quorate-argocd --ignore-not-found
rm -rf "$folder"
git init --quiet --initial-branch main "$folder"
prepare_predecessor
give_token
sed 's,value: quorate/quorate,value: "",' ci/argocd/hook/job.yaml >"$folder/hook.yaml"
old_manifests >"$folder/old.yaml"
commit
new_application '{source: {repoURL: $url, path: "."}, syncPolicy: {automated: {prune: true, selfHeal: true}, retry: {limit: 0}}}'
write_to_predecessor

hold_adoption
survey
watch_status
with_spec "$held" >"$folder/cluster.yaml"
old_manifests --set-json "commonAnnotations={\"quorate.dev/adopted-by\": \"$cluster\"}" >"$folder/old.yaml"
push Succeeded
must ./quorate lint "$folder" --namespace "$namespace" --base HEAD~1
await_newcomer
passed "the commit that starts the adoption passes lint, the hook and the webhook"

mv "$folder/old.yaml" "$work"
push Failed
says "StatefulSet $namespace/$old"
refused "$cluster" k delete statefulset "$old" --dry-run=server
mv "$work/old.yaml" "$folder"
commit
must api "applications/$app?refresh=normal"
await prints "$(repository rev-parse HEAD) Synced" application '.status.sync.revision} {.status.sync.status'
passed "the hook and the webhook refuse to remove the old manifests too early"

must k delete resourcequota "$cluster"
is_adopted

must k scale statefulset "$old" --replicas 0
await_object '.spec.replicas == 3 and current' statefulset "$old"
must k delete pod "$old-0" --wait=false
await prints Synced application .status.sync.status
never_stalled "while the StatefulSet was healed"
expect "the members" "${members[*]}" "$(names pods)"
no_old_member_runs || fail "these run again: $said"
passed "Argo CD scales the StatefulSet back up, and no old member returns"

rm "$folder/old.yaml"
push Succeeded
must ./quorate lint "$folder" --namespace "$namespace" --base HEAD~1
await prints Synced application .status.sync.status
passed "the commit that removes the old manifests passes too"
must kubectl -n argocd delete application "$app"
outlives_predecessor
