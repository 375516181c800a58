# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# An upgrade, with the operator killed midway and another writer editing the resource all along.

install_own_operator
create_cluster 3 "$older_release"
pods=$(identities pods) claims=$(identities persistentvolumeclaims)
version=$(jq -r .version <<<"$release")

start_editing
change "$(with_memory "$more_memory" | jq ". + $release")"
await_pod ".spec.containers[0].resources.limits.memory == \"$more_memory\""
kill_operator
[[ -n $(survivors "$pods") ]] || fail "the change had finished before the operator was killed"

await_object "condition(\"Ready\").observedGeneration > $(k get quorumcluster "$cluster" -o jsonpath='{.metadata.generation}')" \
  quorumcluster "$cluster"
stop_editing
verify 0 1 2
rolled "$pods" "$claims"
for member in "${members[@]}"; do
  expect "the version of $member" "$(version_of "$(host_of "$member")")" "$version"
done
passed "incident 5: $(jq -r .version <<<"$older_release") → $version and a resize finish," \
  "with the operator killed midway and $(wc -l <"$work/edits") edits by another writer"
