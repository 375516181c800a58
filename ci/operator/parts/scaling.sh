# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# 1 → 3 → 5 → 3 → 1.

create_cluster 1
must k scale quorumcluster "$cluster" --replicas 3
verify 0 1 2
change '{"replicas": 5}'
verify 0 1 2 3 4
expect "failures that five survive" "$(status survives)" 2
passed "1 → 3 through /scale, and 3 → 5"

make_leader "$cluster-4" "$cluster-3"
verify
[[ $(status leader) == "$cluster"-[34] ]] || fail "the leader is not among those that will leave"
staying=$(identities pods | grep "^$cluster-[012]=")
change '{"replicas": 3}'
verify 0 1 2
expect "the pods that stay" "$(identities pods)" "$staying"
passed "incident 3: 5 → 3 finishes with the leader among those leaving, and restarts none that stay"

waive scale-in-below-quorum
change '{"replicas": 1}'
verify 0
passed "incident 4: a waived 3 → 1 finishes, and the last member serves"
