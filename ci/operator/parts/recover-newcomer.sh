# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: the survivor joined after the copy was taken, so the restored member has never heard of it.
# shellcheck source=ci/recovery/steps.sh
source ci/recovery/steps.sh

found_cluster
back_up
ask replace ReplaceMember "{\"member\": \"$cluster-1\"}"
ends replace Succeeded
await_replacement_of "$cluster-1"
write_keys
survivor=$cluster-3 lost=("$cluster"-{0,2})
lose_volumes
regain_quorum "$cluster-0"
recovered "a survivor and a copy from before it joined regain a quorum, with every write"
