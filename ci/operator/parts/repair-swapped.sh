# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The losses of `repair`, each the other way round, in a cluster that three founded together.

create_cluster 3
delete_claim "$cluster-0"
await_replacement_of "$cluster-0"
verify 1 2 3
passed "a founder whose claim was deleted is replaced under a new identity"

wipe_files "$cluster-3"
await_replacement_of "$cluster-3"
verify 1 2 4
passed "a later member whose volume was emptied is replaced under a new identity"
