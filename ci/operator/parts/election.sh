# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Two replicas of the operator, and a Lease that is taken from the one that leads.

holder() { k get lease "$(operator_name)" -o jsonpath='{.spec.holderIdentity}'; }

install_own_operator --set operator.replicas=2
create_cluster 1
leader=$(holder | cut -d _ -f 1)
standby=$(operator_pods -o name | grep -vx "pod/$leader")
expect "the replicas that do not lead" "$(wc -l <<<"$standby")" 1

must k patch lease "$(operator_name)" --type merge --patch \
  "{\"spec\": {\"holderIdentity\": \"usurper\", \"renewTime\": \"$(date -u +%FT%T.%6NZ)\"}}"
await_object '.status.containerStatuses[0] | .state.terminated // .lastState.terminated' pod "$leader"
expect "the standby's restarts" "$(k get "$standby" -o jsonpath='{.status.containerStatuses[0].restartCount}')" 0
passed "a deposed leader exits"

comes_back "$cluster-0"
verify 0
[[ $(holder) != usurper ]] || fail "a replica acted without the Lease"
passed "once the Lease runs out, a replica takes over"
