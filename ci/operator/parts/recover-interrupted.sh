# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# The operator is killed after each of its writes, until the recovered cluster has begun to grow.
# shellcheck source=ci/operator/outage.sh
source ci/operator/outage.sh

install_own_operator
create_cluster 3
choose_survivor leader
lose_files
watch_survivor
watch_operator
writes=()
ask recover Recover '{"acceptDataLoss": true, "deadlineSeconds": 1800}' &
until ((${#writes[@]} > 0)) && try k get persistentvolumeclaim "data-$cluster-4"; do
  kill_after_write 'configmaps|pods|persistentvolumeclaims|jobs'
  writes+=("$written")
done
passed "the operator was killed ${#writes[@]} times, after: $(printf '%s; ' "${writes[@]}")"
is_recovered "with the operator killed at each step"
