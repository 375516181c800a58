# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The goal changes while a change is under way.

create_cluster 3
pods=$(identities pods)
change '{"replicas": 5}'
await_pod ".metadata.name == \"$cluster-3\""
change '{"replicas": 3}'
verify 0 1 2
expect "the pods" "$(identities pods)" "$pods"
passed "a scale-out is taken back while a member joins"

change "$(with_memory "$more_memory" | jq '.replicas = 5')"
verify
[[ " ${members[*]} " != *" $cluster-3 "* ]] || fail "a number was used again: ${members[*]}"
expect "the limits" "$(owned pods -o json | jq -r '[.items[].spec.containers[0].resources.limits.memory] | unique[]')" "$more_memory"
passed "a scale-out and a resize in one edit both finish, with new numbers"
