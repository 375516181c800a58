# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# A settled cluster under load causes no API write. No other part may use the same operator meanwhile.

writes_since() { # AUDIT_LOG_SIZE: follows the log, and prints those by the operator or to the cluster's objects
  local follower=$BASHPID
  exec jq --unbuffered --raw-output --arg user "$(operator_user)" --arg lease "$(operator_name)" \
    --arg namespace "$namespace" --arg cluster "$cluster" '
      .objectRef as $object
      | select(.user.username == $user or ($object.namespace == $namespace and ($object.name // "" | contains($cluster))))
      | select($object.resource != "leases" or $object.name != $lease)
      | "\(.user.username): \(.verb) \($object.resource) \($object.name) \($object.subresource // "")"' \
    < <(exec tail --pid "$follower" --follow --bytes "+$(($1 + 1))" "$audit_log")
}

audit_log=$lab/log/audit.log
[[ -f $audit_log ]] || fail "this lab keeps no audit log"
exec {writes}< <(writes_since "$(stat --format %s "$audit_log")")
helpers+=("$!")
create_cluster 3
settled=$SECONDS before=$acknowledged seen=

# The kubelet and the endpoint controllers need a moment to record that the last pod is ready.
while read -r -t 60 -u "$writes" write; do
  ((SECONDS - settled < 10)) || fail "$((SECONDS - settled)) s after the cluster was Ready: $write"
  seen+=$write
done
((SECONDS - settled >= 60)) || fail "the audit log could not be followed"
[[ $seen == *"create pods $cluster-0"* ]] || fail "the audit log did not show the cluster being made"
verify 0 1 2
((acknowledged - before >= 100)) || fail "the client wrote only $((acknowledged - before)) keys"
passed "no API write in a minute, the election Lease aside, under $((acknowledged - before)) client writes"
