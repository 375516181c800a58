# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# One survivor lags, and is thawed during the recovery. Old members are started by hand, in the middle and afterwards.
# shellcheck source=ci/operator/outage.sh
source ci/operator/outage.sh

is_stopped_again() { # MEMBER
  must k create -f "$work/$1.json"
  must k wait --for delete --timeout 3m "pod/$1"
}

# The webhook would not let a pod be made by hand.
namespace=$home-unguarded
create_cluster "${size:-3}"
change '{"progressDeadlineSeconds": 10}'
choose_survivor follower
laggard=${lost[0]}
for member in "$laggard" "$survivor"; do
  k get pod "$member" -o json | jq '{apiVersion, kind, metadata: (.metadata | {name, labels, annotations}), spec}' >"$work/$member.json"
done
frozen=$(container_of "$laggard")
# Once thawed, it would otherwise find the newer writes in its sockets.
must firewall_of "$(process_of "$frozen")" --insert INPUT --jump DROP
freeze_lost
for member in "${lost[@]:1}"; do wipe_files "$member"; done
await_degraded QuorumLost

watch_survivor
ask recover Recover "$consent"
must k wait --for delete --timeout 3m "pod/$survivor"
change '{"progressDeadlineSeconds": 120}'
# The kubelet may have killed it by now.
(signal_container CONT "$frozen") 2>/dev/null || true
await_object '.data["record.json"] | fromjson.seeding != null' configmap "$cluster-record"
is_stopped_again "$laggard"
passed "a member that is started by hand in the middle is stopped again"

ends recover Succeeded
is_stopped_again "$laggard" &
is_stopped_again "$survivor"
wait $!
passed "and so are two, afterwards"
is_recovered "of two survivors among ${size:-3}, the newer is chosen" "$laggard"
