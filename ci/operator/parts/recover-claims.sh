# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# Two claims are deleted, and the leader survives.
# shellcheck source=ci/operator/outage.sh
source ci/operator/outage.sh

namespace=$home-unguarded
create_cluster 3
before=$(inventory) running=$(processes)
ask early Recover "$consent"
ends early Failed QuorumAnswers
expect "the pods, claims, Jobs and processes" "$(inventory) $(processes)" "$before $running"
passed "while a quorum answers, Recover fails and changes nothing"

choose_survivor leader
freeze_lost
must k delete persistentvolumeclaims "${lost[@]/#/data-}" --wait=false
must k delete pods "${lost[@]}" --grace-period 1 --timeout "${QUORATE_PATIENCE}s"
await_cluster "condition(\"Degraded\").message | contains(\"Too few members have data ($survivor)\")"
nothing_happens "$(grep -F "$survivor=" <<<"$before")"
watch_survivor
ask recover Recover "$consent"
is_recovered "the leader survives two deleted claims"
