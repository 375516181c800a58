# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# The operator is killed after each of its writes, until the adoption is over.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

keep_killing() {
  while kill_after_write 'configmaps|pods|persistentvolumeclaims|services|secrets'; do echo "$written" >>"$work/kills"; done
}

install_own_operator
start_predecessor
watch_operator
(trap - EXIT && keep_killing) &
killer=$!
helpers+=("$killer")
begin_adoption
QUORATE_PATIENCE=$((4 * QUORATE_PATIENCE)) await_cluster 'condition("Ready")'
kill "$killer" || fail "the killing ended early"
for pod in "${old_pods[@]}"; do grep -q " $pod$" "$work/kills" || fail "the operator was not killed after it retired $pod"; done
passed "the operator was killed $(wc -l <"$work/kills") times, after: $(paste --serial --delimiters ';' "$work/kills")"
is_adopted
remove_predecessor
outlives_predecessor
