# shellcheck shell=bash disable=SC2154
# For ci/suites/upgrade: the earlier release is stopped on the way from 5 to 3.
# shellcheck source=ci/operator/earlier.sh
source ci/operator/earlier.sh

interrupt_resize 5 3 REMOVE
leaver=$(stored .inFlight.member)
expect "the members that are leaving" "$(stored '.members[] | select(.stage == "LEAVING").name')" "$leaver"
expect "etcd's entries for $leaver" "$(etcd_members "map(select(.name == \"$leaver\")) | length")" 0
expect "the pods" "$(names pods)" "$(numbered 0 1 2 3 4)"
passed "the earlier release is stopped with a removal in flight: etcd has dropped $leaver, whose pod is still there"

finish_resize 0 1 2
passed "this checkout finishes 5 → 3, with every key, and restarts none that stay"
