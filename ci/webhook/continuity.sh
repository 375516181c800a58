# shellcheck shell=bash
# Under steady requests: the upgrade from audit to enforce, a renewal of certificate and CA, and a rolling restart.
: "${scratch:?}" "${said?}"

# A failed call to the mutating webhook shows only here.
calls_failed_open() {
  kubectl get --raw /metrics | awk '/^apiserver_admission_webhook_fail_open_count/ { sum += $NF } END { print sum + 0 }'
}

has_pods() { [[ $(kubectl -n quorate get pods -o name | wc -l) == "$1" ]]; }

every_replica_shows '^quorate_errors_total 0' || fail "a review failed inside the webhook: $said"
passed "no review so far failed inside the webhook"

failed_open=$(calls_failed_open)
: >"$scratch/statuses"
steady_requests >>"$scratch/statuses" &
load=$!
await answered 10

helm_release --reset-values --wait
await has_pods 2
await is_enforced default
passed "helm upgrade moves the default from audit to enforce"

ca_bundle >"$scratch/old-ca"
served_certificates >"$scratch/old-certificates"
must kubectl -n quorate annotate secret quorate-tls quorate.dev/renew=now
await is_renewed
for address in $(webhook_addresses); do
  fails_with 'certificate' curl --silent --show-error --cacert "$scratch/old-ca" \
    --resolve "quorate.quorate.svc:8443:$address" https://quorate.quorate.svc:8443/healthz || fail "the CA is the old one"
done
passed "every replica moves to a new certificate from a new CA, trusted throughout"

must kubectl -n quorate rollout restart deployment quorate
must kubectl -n quorate rollout status deployment quorate --timeout 5m
await has_pods 2
await answered $(($(wc -l <"$scratch/statuses") + 10))
touch "$scratch/stop"
wait $load
if grep -qv '^403$' "$scratch/statuses"; then fail "requests failed: $(sort "$scratch/statuses" | uniq -c)"; fi
[[ $(calls_failed_open) == "$failed_open" ]] || fail "some calls to the webhook failed open"
passed "none of $(wc -l <"$scratch/statuses") requests failed through the upgrade, the renewal and a rolling restart"
