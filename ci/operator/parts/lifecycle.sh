# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A member goes offline; the cluster is stopped, started, deleted, re-created, and deleted for good.

create_cluster 3
change "{\"offlineMembers\": [\"$cluster-1\"]}"
verify 0 2 3
passed "an offline member leaves, and a new one takes its place"

must ./quorate status --namespace "$namespace" "$cluster"
for word in "${members[@]}" Running; do says "$word"; done
[[ $leadership == none ]] || says Leader
must k get quorumcluster "$cluster"
says 3/3
fails_with "there is no QuorumCluster absent" ./quorate status --namespace "$namespace" absent || fail "$said"
./quorate status --namespace "$namespace" --watch "$cluster" >"$work/watch" 2>&1 &
watch=$!
helpers+=("$watch")
await prints Running cat "$work/watch"
passed "quorate status and kubectl show the cluster"

claims=$(identities persistentvolumeclaims)
change '{"stopped": true}'
await_cluster '.status.phase == "Stopped"'
await prints_nothing owned pods -o name
await prints Stopped cat "$work/watch"
kill "$watch"
change '{"stopped": false}'
verify 0 2 3
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
passed "a stopped cluster has no pods, as status --watch shows, and starts again on its claims"

waive cluster-deletion
must k delete quorumcluster "$cluster" --timeout 3m
await prints_nothing owned pods,services,poddisruptionbudgets -o name
expect "the retained claims" "$(identities persistentvolumeclaims)" "$claims"
# As first written, with no word of the member that left.
must k create -f - < <(manifest 3)
verify 0 2 3
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
passed "Retain keeps the claims, and the re-created cluster resumes on them"

stop_client
delete_cluster
passed "Delete leaves nothing behind"
