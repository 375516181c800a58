# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# 3 → 1 three times, led by the member that leaves first, by the one that leaves last, and by the one that stays.

create_cluster 3
waive scale-in-below-quorum
for leader in 2 3 0; do
  change '{"replicas": 3}'
  verify
  make_leader "$cluster-$leader"
  leads "$(host_of "$cluster-$leader")" || fail "$cluster-$leader does not lead"
  change '{"replicas": 1}'
  verify 0
done
passed "incident 4: a waived 3 → 1 finishes and serves, whichever member leads"
