# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# An upgrade, with the operator killed midway and another writer editing the resource all along.

# Each edit of the spec makes a new generation, and a conflict for whoever holds the last one.
keep_editing() {
  local edit=0
  until [[ -e $work/stop ]]; do
    edit=$((edit + 1))
    content_type=application/merge-patch+json as_admin --request PATCH --rate 4/s \
      --output /dev/null --write-out '%{http_code}\n' \
      --data "{\"metadata\": {\"annotations\": {\"edit\": \"$edit\"}}, \"spec\": {\"progressDeadlineSeconds\": $((200 + edit))}}" \
      "$api_server/apis/quorate.dev/v1alpha1/namespaces/$namespace/quorumclusters/$cluster?fieldManager=editor-[1-2]"
  done
}

install_own_operator
create_cluster 3 "$older_release"
pods=$(identities pods) claims=$(identities persistentvolumeclaims)
operator=$(operator_pods -o jsonpath='{.items[0].status.containerStatuses[0].containerID}')
version=$(jq -r .version <<<"$release")

keep_editing >"$work/edits" &
editor=$!
helpers+=("$editor")
change "$(with_memory "$more_memory" | jq ". + $release")"
await_pod ".spec.containers[0].resources.limits.memory == \"$more_memory\""
signal_container KILL "$operator"
[[ -n $(survivors "$pods") ]] || fail "the change had finished before the operator was killed"

await_object "condition(\"Ready\").observedGeneration > $(k get quorumcluster "$cluster" -o jsonpath='{.metadata.generation}')" \
  quorumcluster "$cluster"
touch "$work/stop"
wait "$editor"
expect "the answers to the other writer" "$(sort -u "$work/edits")" 200
verify 0 1 2
rolled "$pods" "$claims"
for member in "${members[@]}"; do
  expect "the version of $member" "$(version_of "$(host_of "$member")")" "$version"
done
expect "the operator's restarts" "$(operator_pods -o jsonpath='{.items[*].status.containerStatuses[0].restartCount}')" 1
passed "incident 5: $(jq -r .version <<<"$older_release") → $version and a resize finish," \
  "with the operator killed midway and $(wc -l <"$work/edits") edits by another writer"
