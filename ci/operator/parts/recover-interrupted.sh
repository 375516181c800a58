# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# The operator is killed after each of its writes, until the recovered cluster has begun to grow.
# shellcheck source=ci/operator/outage.sh
source ci/operator/outage.sh

# Reads the audit log from byte $seen, and sets $said to the operator's next change of a record, pod, claim or Job.
kill_after_write() { # PID
  local log write
  write="\"requestURI\":\"[^\"?]*/(configmaps|pods|persistentvolumeclaims|jobs)(?![^\"]*dryRun).*\"username\":\"$(operator_user)\""
  exec {log}< <(exec timeout "${QUORATE_PATIENCE:-180}" tail --follow --bytes "+$((seen + 1))" "$lab/log/audit.log")
  said=$(grep --max-count 1 --perl-regexp "$write" <&"$log") || fail "the operator wrote nothing"
  kill -KILL "$1"
  kill $!
  exec {log}<&-
}

is_running_operator() { is_another_operator "$1" && process=$said && pid=$(process_of "$process") && [[ -n $pid ]]; }

install_own_operator
create_cluster 3
choose_survivor leader
lose_files
watch_survivor
await is_running_operator ''
seen=$(stat --format %s "$lab/log/audit.log") writes=()
ask recover Recover '{"acceptDataLoss": true, "deadlineSeconds": 1800}' &
until ((${#writes[@]} > 0)) && try k get persistentvolumeclaim "data-$cluster-4"; do
  kill_after_write "$pid"
  writes+=("$(field '"\(.verb) \(.objectRef.name)"')")
  seen=$(stat --format %s "$lab/log/audit.log")
  # A new pod has no back-off, and without the Lease it need not wait for the old one's to run out.
  must k delete --force --grace-period 0 "$(operator_pods -o name)" "lease/$(operator_name)"
  await is_running_operator "$process"
done
passed "the operator was killed ${#writes[@]} times, after: $(printf '%s; ' "${writes[@]}")"
is_recovered "with the operator killed at each step"
