# shellcheck shell=bash disable=SC2154
# For ci/suites/upgrade: the earlier release is stopped on the way from 3 to 5.
# shellcheck source=ci/operator/earlier.sh
source ci/operator/earlier.sh

interrupt_resize 3 5 ADD
expect "the member that joins" "$(stored .inFlight.member)" "$cluster-3"
expect "etcd's learners" "$(etcd_members 'map(select(.isLearner)) | length')" 1
expect "the pods" "$(names pods)" "$(numbered 0 1 2)"
passed "the earlier release is stopped with an addition in flight: etcd lists a learner, which has no pod"

finish_resize 0 1 2 3 4
passed "this checkout finishes 3 → 5, with every key, and restarts none of the three"
