# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A CockroachDB upgrade and 5 → 3 in one edit, with conflicts on the operator's writes and the operator killed midway.

series() { jq -r '.version | sub("\\.\\d+$"; "")' <<<"$1"; }
has_lost() { prints_nothing k get pod "$1" --ignore-not-found -o name || prints Z k get pod "$1" -o jsonpath='{.metadata.deletionTimestamp}'; }

install_own_operator
create_cluster 5 "$older_release"
expect "the nodes" "$(nodes_left "$cluster-0")" 5
staying=$(identities pods | grep "^$cluster-[012]=")
start_editing
change "$(jq '.replicas = 3' <<<"$release")"
await_object '.status.step // "" | startswith("Removing")' quorumcluster "$cluster"
kill_operator

for left in 4 3; do
  await has_lost "$cluster-$left"
  (($(nodes_left "$cluster-0") <= left)) || fail "the pod of $cluster-$left went before its node was decommissioned"
done
expect "the pods that stay, until the others have left" "$(identities pods)" "$staying"
await_pod ".spec.containers[0].image == \"$newer\""
stop_editing
verify 0 1 2
for member in "${members[@]}"; do expect "the version of $member" "$(image_version "$member")" "$(jq -r .version <<<"$release")"; done
if ! $elsewhere; then
  conflicts=$(jq --arg user "$(operator_user)" 'select(.user.username == $user and .verb == "update" and .responseStatus.code == 409) | 1' \
    "$lab/log/audit.log" | wc -l)
  ((conflicts > 0)) || fail "no write of the operator met a conflict"
fi
passed "incident 5: the nodes are decommissioned, then their pods go, then the rest are upgraded${conflicts:+, through $conflicts conflicts}"

expect "the data's version" "$(status dataVersion)" "$(series "$older_release")"
change "{\"finalizeVersion\": \"$(series "$release")\"}"
verify 0 1 2
expect "the data's version" "$(status dataVersion)" "$(series "$release")"
passed "the upgrade is held until finalizeVersion makes it final"
