# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Changes that replace pods, and one that cannot work.

create_cluster 3
pods=$(identities pods) claims=$(identities persistentvolumeclaims)
change "$(with_memory "$more_memory")"
verify 0 1 2
rolled "$pods" "$claims"
expect "the limits" "$(owned pods -o jsonpath='{.items[*].spec.containers[0].resources.limits.memory}')" \
  "$more_memory $more_memory $more_memory"
passed "a resize replaces the pods one at a time"

pods=$(identities pods)
waive implausible-resources
change '{"resources": {"limits": {"memory": "600m"}}, "progressDeadlineSeconds": 10}'
await_pod '.spec.containers[0].resources.limits.memory == "600m"'
broken=$(field .metadata.name)
await_cluster "condition(\"Degraded\").message | contains(\"$broken\")"
read_back
expect "the pods that were left alone" "$(survivors "$pods")" "$(numbered 0 1 2 | xargs -n 1 | grep -vx "$broken" | xargs)"

# The correction also brings a setting, so that one rollout shows both.
[[ $(setting_of "$(host_of "$(status leader)")") != "$setting_value" ]] || fail "$setting already has the test's value"
change "$(with_memory "$more_memory" | jq --arg key "$setting" --argjson value "$setting_value" \
  '.progressDeadlineSeconds = 120 | .config[$key] = $value')"
verify 0 1 2
passed "incident 2: memory 600m stops at the first member, is Degraded naming it, and heals once corrected"

rolled "$pods" "$claims"
for member in "${members[@]}"; do
  expect "$setting of $member" "$(setting_of "$(host_of "$member")")" "$setting_value"
done
passed "a change of config reaches every member"

running=$(processes)
change '{"storage": {"size": "2Gi"}}'
await_degraded Refused
says "data-$cluster-"
read_back
change '{"storage": {"size": "1Gi"}}'
verify 0 1 2
expect "the processes" "$(processes)" "$running"
passed "growth that the class refuses is Degraded naming the claim, disturbs nothing, and can be taken back"
