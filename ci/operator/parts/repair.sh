# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Lost pods and lost data. The cluster starts with one founder, which could found a second cluster all alone.

create_cluster 1
change '{"replicas": 3}'
verify 0 1 2

wipe_files "$cluster-0"
await_replacement_of "$cluster-0"
verify 1 2 3
passed "incident 1: the founder, restarted by the kubelet on an emptied volume, is replaced under a new identity"

delete_claim "$cluster-2"
await_replacement_of "$cluster-2"
verify 1 3 4
passed "a member whose claim was deleted is replaced under a new identity"

comes_back "$(status leader)"
verify 1 3 4
passed "the leader's deleted pod comes back on its claim"
