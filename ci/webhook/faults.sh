# shellcheck shell=bash
# An API server that is slow, unreachable and replaced; a replica that is killed under load; a deleted certificate.
: "${scratch:?}" "${said?}" "${api_server:?}" "${lab:?}"

replica_processes() {
  local container
  for container in $(kubectl -n quorate get pods -o jsonpath='{.items[*].status.containerStatuses[0].containerID}'); do
    process_of "$container"
  done
}

# The API server can still call the replicas.
cut_off() { # IPTABLES_TARGET...
  local process
  for process in $(replica_processes); do
    must firewall_of "$process" --flush
    (($# > 0)) || continue
    must firewall_of "$process" --append OUTPUT --protocol tcp --dport 443 --jump "$@"
    must firewall_of "$process" --append INPUT --protocol tcp --sport 443 --jump DROP
  done
}

# Both fail open, so that a webhook which ran out of time would let them through.
waits_and_others_pass() {
  fails_with 'could not judge this request in time' db scale statefulset etcd --replicas 1 || fail "the scale-in was not held: $said"
  must evict db etcd-0
  says 'could not judge this request in time' && says 'HTTP 429'
  must db scale statefulset web --replicas "$1"
}

knows_budget() { # NAME
  local address
  for address in $(webhook_addresses); do
    prints '"allowed"' review "$address" statefulsets < <(statefulset "$1" etcd:v3.5.16 | jq '.metadata.namespace = "db" | .spec.replicas = 3') &&
      [[ $said == *disruption-budget* ]] || return 1
  done
}
forgot_budget() { ! knows_budget "$1" && [[ $said == *'"allowed"'* ]]; }

# It comes back knowing no earlier resource version, so every watch has expired. The replicas see no connection end.
replace_api_server() {
  local process command
  process=$(pgrep --exact kube-apiserver)
  mapfile -d '' command <"/proc/$process/cmdline"
  kill -KILL "$process"
  await fails_with '' kubectl get --raw /livez
  (cd "$lab" && setsid "${command[@]}" </dev/null >>log/kube-apiserver.log 2>&1 &)
  await try kubectl get --raw /readyz
  conntrack --delete --proto tcp --dport 443 >/dev/null 2>&1 || true
}

start_requests() {
  rm -f "$scratch/stop"
  : >"$scratch/statuses"
  steady_requests >>"$scratch/statuses" &
  load=$!
  await answered 10
}

# The unsafe request is refused with 403, or fails closed with 500. It never passes, and in the end it is judged again.
stop_requests() {
  await answered $(($(wc -l <"$scratch/statuses") + 30))
  touch "$scratch/stop"
  wait "$load"
  said="$(grep -c '^500$' "$scratch/statuses" || true) of $(wc -l <"$scratch/statuses") requests failed closed"
  ! grep -qvE '^(403|500)$' "$scratch/statuses" || fail "other answers: $(sort "$scratch/statuses" | uniq -c)"
  [[ $(tail -n 20 "$scratch/statuses" | sort -u) == 403 ]] || fail "it has not recovered: $said"
}

new_namespace db enforce
must db apply -f ci/webhook/etcd.yaml
statefulset web localhost/pause:1 | must db create -f -
must db rollout status statefulset etcd --timeout 3m
must db create poddisruptionbudget early --selector app=early --max-unavailable 2
await knows_budget early

cut_off REJECT --reject-with tcp-reset
waits_and_others_pass 2
cut_off
await is_refused scale-in-below-quorum db scale statefulset etcd --replicas 1
passed "with the API server unreachable, an ensemble's scale and eviction get 429, others pass, and it recovers"

cut_off DROP
waits_and_others_pass 3
passed "so they do when the API server never answers"

replace_api_server
await try db delete poddisruptionbudget early
await try db create poddisruptionbudget late --selector app=late --max-unavailable 2 --as "${kubeblocks:?}" --as-group system:masters
cut_off
await knows_budget late
await forgot_budget early
await is_refused scale-in-below-quorum db scale statefulset etcd --replicas 1
must kubectl -n quorate get pods -o jsonpath='{.items[*].status.containerStatuses[0].restartCount}'
[[ $said == '0 0' ]] || fail "the replicas restarted: $said"
passed "after the API server was replaced unseen, the caches catch up with no restart"

start_requests
kill -KILL "$(replica_processes | tail -n 1)"
await prints 1 kubectl -n quorate get pods -o jsonpath='{.items[*].status.containerStatuses[0].restartCount}'
await every_replica_shows '^quorate_errors_total 0'
stop_requests
passed "a replica that is killed under load lets nothing through, and comes back: $said"

served_certificates >"$scratch/old-certificates"
start_requests
must kubectl -n quorate delete secret quorate-tls
await try kubectl -n quorate get secret quorate-tls
await is_renewed
stop_requests
passed "a deleted Secret is made again, and every replica moves to it while trusted: $said"
