# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Two of three members freeze, and the user asks for things that would destroy data.

create_cluster 3
change '{"progressDeadlineSeconds": 10}'
pods=$(identities pods) claims=$(identities persistentvolumeclaims)
signal STOP "$cluster-1"
signal STOP "$cluster-2"
await_degraded QuorumLost
for member in "$cluster-1" "$cluster-2"; do
  [[ $(field '.status.conditions[] | select(.type == "Degraded").message') == *"$member"* ]] || fail "$member is not named: $said"
done

change "$(with_memory "$more_memory")"
ask replace ReplaceMember "{\"member\": \"$cluster-1\", \"deadlineSeconds\": 10}"
ends replace Failed DeadlineExceeded
await_degraded QuorumLost
expect "the pods" "$(identities pods)" "$pods"
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
passed "with quorum lost it names the silent members, and neither a resize nor a ReplaceMember destroys anything"

change "$(with_memory "$memory" | jq '.progressDeadlineSeconds = 120')"
signal CONT "$cluster-1"
signal CONT "$cluster-2"
verify 0 1 2
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
passed "the cluster recovers when they return"
