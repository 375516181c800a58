# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# CockroachDB grows, replaces nodes, and is resized.

create_cluster 3
fails_with 'at least 3 nodes' k patch quorumcluster "$cluster" --type merge --patch '{"spec": {"replicas": 2}}' || fail "3 → 2: $said"
delete_claim "$cluster-0"
await_replacement_of "$cluster-0"
verify 1 2 3
expect "the nodes" "$(nodes_left "$cluster-1")" 3
passed "the founder of three, which has lost its claim, is decommissioned once a successor has joined"

change '{"replicas": 4}'
verify 1 2 3 4
ask replace ReplaceMember "{\"member\": \"$cluster-2\"}"
ends replace Succeeded
change '{"replicas": 3}'
verify 1 3 4
passed "it scales out, replaces a node and scales in"

pods=$(identities pods) claims=$(identities persistentvolumeclaims)
change "$(with_memory "$more_memory")"
verify 1 3 4
rolled "$pods" "$claims"
passed "a resize replaces the pods one at a time"
