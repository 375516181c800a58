# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# The operator is killed after each of its writes, until the adoption is over.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

# A step is recorded first. An operator that died between the record and the step every time could never take it.
# So while one step is tried again and again, each try lives for one more write to the record.
keep_killing() {
  local spared=0 last='' step
  while kill_after_write 'configmaps|pods|persistentvolumeclaims|services|secrets' "$cluster-record" $spared; do
    echo "$written" >>"$work/kills"
    step=$(k get configmap "$cluster-record" -o json | jq --raw-output '.data[] | fromjson? | .inFlight? // empty | "\(.verb) \(.member)"')
    if [[ -n $last && ( -z $step || $step == "$last" ) ]]; then spared=$((spared + 1)); else spared=0; fi
    last=$step
  done
}

install_own_operator
start_predecessor
watch_operator
(trap - EXIT && keep_killing) &
killer=$!
helpers+=("$killer")
begin_adoption
QUORATE_PATIENCE=$((6 * QUORATE_PATIENCE)) await_cluster 'condition("Ready")'
kill "$killer" || fail "the killing ended early"
for pod in "${old_pods[@]}"; do grep -q " $pod$" "$work/kills" || fail "the operator was not killed after it retired $pod"; done
passed "the operator was killed $(wc -l <"$work/kills") times, after: $(paste --serial --delimiters ';' "$work/kills")"
is_adopted
remove_predecessor
outlives_predecessor
