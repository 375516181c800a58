# shellcheck shell=bash
# A new policy reaches the running pods, and a broken one leaves the last good one in force.
: "${said?}"

pods() { kubectl -n quorate get pods -o jsonpath='{range .items[*]}{.metadata.uid} {..restartCount} {end}'; }

only_warns_everywhere() { every_replica_allows true statefulsets enforced "$(statefulset probe etcd:v3.5.16 600m)"; }

running=$(pods)
helm_release --reuse-values --set policy.rules.implausible-resources=warning
await only_warns_everywhere
must offer_bad enforced
says implausible-resources

helm_release --reuse-values --set policy.rules.implausible-resources=loud
await every_replica_shows '^quorate_policy_broken.* 1'
only_warns_everywhere || fail "a broken policy replaced the last good one: $said"

helm_release --reset-values --set mode=audit
await every_replica_allows false statefulsets enforced "$(statefulset probe etcd:v3.5.16 600m)"
await every_replica_shows '^quorate_policy_broken.* 0'
[[ $(pods) == "$running" ]] || fail "a change of policy restarted the webhook"
passed "the policy reloads without a restart, and a broken one keeps the last good one"
