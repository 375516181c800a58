# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# With no webhook in the way: an impossible spec, a pause, and a deletion that the policy forbids.

namespace=$home-unguarded
create_cluster 3 '{"terminationPolicy": "DoNotTerminate"}'
pods=$(identities pods)
change "{\"version\": \"$forbidden_version\", \"image\": \"localhost/missing:1\"}"
await_degraded SpecRefused
says version-path
comes_back "$cluster-1"
expect "the repaired pod's image" "$(field '.spec.containers[0].image')" "$(jq -r .image <<<"$release")"
expect "the pods that were left alone" "$(survivors "$pods")" "$(numbered 0 2)"
await_degraded SpecRefused
read_back
passed "a forbidden version shows in the status, while a deleted pod still comes back as it was"

change "$(jq --arg key "$owned_setting" '.config[$key] = "/tmp"' <<<"$release")"
await_degraded SpecRefused
says "$owned_setting"
change '{"config": null}'
verify 0 1 2
expect "the pods that were left alone" "$(survivors "$pods")" "$(numbered 0 2)"
passed "a setting that the operator owns is refused too, and taking both back restarts nothing"

change '{"paused": true}'
await_cluster '.status.phase == "Paused"'
follower=$(a_follower)
must k delete pod "$follower"
pods=$(identities pods)
change '{"replicas": 5}'
await_cluster '.status.phase == "Paused" and .status.readyReplicas == 2'
read_back
expect "the pods" "$(identities pods)" "$pods"
change '{"paused": false, "replicas": 3}'
verify 0 1 2
passed "a paused cluster is reported on but neither changed nor repaired, until the pause ends"

running=$(processes)
must k delete quorumcluster "$cluster" --wait=false
await_degraded DeletionBlocked
stop_client
expect "the processes" "$(processes)" "$running"
change '{"terminationPolicy": "Delete"}'
await fails_with NotFound k get quorumcluster "$cluster"
await prints_nothing owned "$everything" -o name
created=false
passed "DoNotTerminate holds a deletion back until the policy changes"
