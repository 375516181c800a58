# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119,SC2120
# The words for an adoption. The StatefulSet, its clients' Service and its Helm release are all named $old.

# An adoption adds its members one by one, in a single wait.
QUORATE_PATIENCE=${QUORATE_PATIENCE:-600}

old=old-$cluster own_secret=true layout=bitnami password='' client_certificates=false values=()
predecessor_chart=ci/operator/predecessor
old_pods=("$old"-{0,1,2})
allowed_stall=2000

# Sets $values for the chart, and makes the Secrets that it mounts and the client's files.
prepare_predecessor() {
  trap 'finish_adoption $? "$BASH_COMMAND"' EXIT
  sweep_adoption
  mkdir -p "$work/secret"
  values=(--namespace "$namespace" --set "fullnameOverride=$old,engine=$engine,layout=$layout,tls=$tls"
    --set "clientCertificates=$client_certificates,password=$password")
  if $tls; then issue_certificates; fi
  if [[ -n $password ]]; then
    printf %s "$password" >"$work/secret/password"
    must openssl genrsa -traditional -out "$work/jwt-token.pem" 2048
    must k create secret generic "$old-jwt-token" "--from-file=$work/jwt-token.pem"
  fi
  if $tls && [[ $engine == zookeeper ]]; then
    client_port=2281
    [[ $layout != bitnami ]] || client_port=3181
    other_port=:$client_port
  fi
}

issue() { # FOLDER SUBJECT NAMES
  mkdir -p "$1"
  must openssl req -x509 -newkey rsa:2048 -nodes -days 2 -CA "$work/ca.crt" -CAkey "$work/ca.key" -keyout "$1/tls.key" -out "$1/tls.crt" \
    -subj "$2" -addext basicConstraints=CA:FALSE -addext "subjectAltName=$3"
  cp "$work/ca.crt" "$1"
  cat "$1"/tls.{key,crt} >"$1/tls-combined.pem"
}

issue_certificates() {
  local names
  must openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=predecessor -keyout "$work/ca.key" -out "$work/ca.crt"
  names=$(printf 'DNS:%s,' {"$old","*.$old-headless"}".$namespace.svc"{,.cluster.local})
  issue "$work/members" /CN=member "${names}DNS:localhost,IP:127.0.0.1"
  # With logins on, etcd's JSON gateway turns away a certificate that has a common name.
  issue "$work/secret" /O=application DNS:application
  $client_certificates || rm "$work/secret/tls-combined.pem"
  must k create secret generic "$old-tls" "--from-file=$work/members"
  must k create secret tls "$old-authority" --cert "$work/ca.crt" --key "$work/ca.key"
}

# What the owner of a Bitnami release has to set before it can be adopted.
ready_values='{"preUpgradeJob": {"enabled": false}}'
[[ $engine != zookeeper ]] || ready_values=$(printf super:inherited | openssl sha1 -binary | base64 | jq --raw-input '{
  extraEnvVars: [{name: "ZOO_RECONFIG_ENABLED", value: "yes"}], jvmFlags: "-Dzookeeper.DigestAuthenticationProvider.superDigest=super:\(.)"}')

old_manifests() { helm template "$old" $predecessor_chart "${values[@]}" --values <(echo "$ready_values") "$@"; } # HELM_OPTION...

start_predecessor() {
  prepare_predecessor
  if [[ $layout == bitnami ]]; then
    must helm install "$old" $predecessor_chart "${values[@]}" --values <(echo "$ready_values")
  else
    must k apply -f <(old_manifests)
  fi
  write_to_predecessor
}

remove_predecessor() {
  if [[ $layout == bitnami ]]; then must helm uninstall "$old" --namespace "$namespace"; else must k delete -f <(old_manifests); fi
}

await_predecessor() {
  await_object '.status | .readyReplicas == 3 and .currentRevision == .updateRevision' statefulset "$old"
  [[ -z $password ]] || await fails_with 'error: 4' ask_etcd "$old.$namespace.svc" /v3/kv/range --data '{"key": "AA=="}'
}

old_data() { find "$lab/volumes/$(uid_of persistentvolumeclaim "data-$1")" -type d \( -name member -o -name version-2 \); } # POD

# Starts the writer on the old Service, and notes what the old members have.
write_to_predecessor() {
  local pod
  await_predecessor
  start_client 100 1000 "$old.$namespace.svc$other_port"
  read_back
  expect "the old members" "${members[*]}" "${old_pods[*]}"
  first_key=$(list_acknowledged | sed -n 1p)
  old_address=$(k get service "$old" -o jsonpath='{.spec.clusterIP}')
  for pod in "${old_pods[@]}"; do old_data "$pod" | sed 's,$,/not-wiped,'; done >"$work/markers"
  xargs touch <"$work/markers"
  old_state=$(predecessor_state)
  if [[ -n $password ]]; then
    old_token=$(ask_etcd "$old.$namespace.svc" /v3/auth/authenticate --data "{\"name\": \"root\", \"password\": \"$password\"}" | jq -er .token)
  fi
  read_back
}

predecessor_state() {
  k get pods "${old_pods[@]}" -o json | jq --compact-output '.items[] | [(.metadata | .uid, .labels), .status.containerStatuses[0].containerID]'
  k get service "$old" -o json | jq --compact-output '[(.metadata | .uid, .labels, .annotations), .spec]'
}

# Leaves the QuorumCluster in $work/cluster.yaml, and the rest of what the command says in $work/advice.
survey() {
  local options=()
  if $tls; then options=(--authority-secret "$old-authority"); fi
  if [[ $engine-$layout == zookeeper-bitnami ]]; then
    must k create secret generic "$old-super" --from-literal password=inherited
    options+=(--password-secret "$old-super")
  fi
  ./quorate adopt "$old" --namespace "$namespace" --name "$cluster" "${options[@]}" >"$work/cluster.yaml" 2>"$work/advice" ||
    fail "quorate adopt ended with $?: $(cat "$work/cluster.yaml" "$work/advice")"
}

with_spec() { kubectl patch --local --filename "$work/cluster.yaml" --type merge --patch "{\"spec\": $1}" -o yaml; } # SPEC

consent_as_printed() {
  local command
  command=$(grep -m 1 -o 'kubectl .*annotate .*adopted-by.*' "$work/advice") || fail "no command for the consent in: $(<"$work/advice")"
  must bash -c "$command"
}

# Notes each status of the cluster from now on.
watch_status() {
  created=true began=$SECONDS
  kubectl --namespace "$namespace" get quorumclusters --watch "--field-selector=metadata.name=$cluster" \
    -o jsonpath='{.status.adoption.phase};{.status.survives};{.status.leader};{.status.step}{"\n"}' >"$work/statuses" &
  helpers+=("$!")
}

begin_adoption() { # [SPEC]
  survey
  consent_as_printed
  watch_status
  must k apply -f <(with_spec "${1:-"{}"}")
}

# Lets just one new member have a pod, which keeps the adoption from its first retirement. The cluster's spec needs $held.
held="{\"placement\": {\"priorityClassName\": \"$cluster\"}}"
hold_adoption() {
  must kubectl create priorityclass "$cluster" --value 0
  must k create -f - <<END
{"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "$cluster"}, "spec": {"hard": {"pods": 1},
 "scopeSelector": {"matchExpressions": [{"scopeName": "PriorityClass", "operator": "In", "values": ["$cluster"]}]}}}
END
  await_object '.status.used.pods == "0"' resourcequota "$cluster"
}
await_newcomer() { await_pod '.metadata.labels["quorate.dev/voter"] == "true" and condition("Ready")'; }

# Since the last read_back.
never_stalled() { # WHEN
  read_back
  ((stall <= allowed_stall)) || fail "$1, writes stalled for $stall ms"
}

# ZooKeeper cannot hand its leadership over, and nothing serves while it elects.
kept_its_margin() {
  local excused=^Pending
  [[ $leadership != elected ]] || excused+='|^[A-Za-z]+;0;;'
  grep -q '^Joining;[0-9]' "$work/statuses" || fail "no status of the adoption was seen"
  expect "the statuses in which it survived no failure" "$(grep -E '^[A-Za-z]+;(0|-)' "$work/statuses" | grep -vE "$excused" | uniq)" ''
}

old_claims_are_whole() {
  local pod
  xargs ls <"$work/markers" >/dev/null || fail "an old member's data was wiped"
  for pod in "${old_pods[@]}"; do
    old_data "$pod" | xargs grep --recursive --files-with-matches "$first_key" >/dev/null || fail "the claim of $pod lacks $first_key"
  done
}

no_old_member_runs() {
  try k get pods -o json && said=$(jq --raw-output --arg old "$old" '.items[] | select(.metadata.name | test("^\($old)-\\d+$"))
    | select(any(.status.containerStatuses[]?; .state.running)).metadata.name' <<<"$said") && [[ -z $said ]]
}

service_reaches() { # POD...
  try k get endpointslices --selector "kubernetes.io/service-name=$old" -o json &&
    said=$(field '[.items[].endpoints[]? | select(.conditions.ready).targetRef.name] | sort | join(" ")') && [[ $said == "$*" ]]
}

is_adopted() {
  await_cluster 'condition("Ready")'
  expect "the adoption" "$(field '.status.adoption | "\(.phase) \(.retired) \(.remaining)"')" 'Complete 3 0'
  never_stalled "during the adoption"
  passed "adopted in $((SECONDS - began)) s, and the longest stall was $stall ms"
  verify
  no_old_member_runs || fail "these still run: $said"
  await service_reaches "${members[@]}"
}

# After the old manifests have been deleted.
outlives_manifests() {
  await prints_nothing k get "statefulset/$old" --ignore-not-found -o name
  await service_reaches "${members[@]}"
  expect "the Service's address" "$(k get service "$old" -o jsonpath='{.spec.clusterIP}')" "$old_address"
  never_stalled "while the old manifests went"
  passed "the old Service outlives its manifests, and the longest stall was $stall ms"
}

outlives_predecessor() {
  outlives_manifests
  change '{"adopt": null}'
  stands_alone
  end_adoption
}

# The old Services are the user's by now, and would outlive the cluster.
end_adoption() {
  must k delete service "$old"{,-headless} --ignore-not-found
  delete_cluster
  sweep_adoption
}

# After spec.adopt has been removed too. It stops the writer.
stands_alone() {
  local member
  await prints_nothing k get pods "${old_pods[@]}" --ignore-not-found -o name
  verify
  await service_reaches "${members[@]}"
  list_acknowledged >"$work/promised"
  stop_client
  members_agree
  old_claims_are_whole
  if [[ -n $password ]]; then
    for member in "${members[@]}"; do
      must ask_etcd "$(host_of "$member")" /v3/kv/range --data '{"key": "AA=="}' --header "Authorization: $old_token"
      fails_with 'error: 4' ask_etcd "$(host_of "$member")" /v3/kv/range --data '{"key": "AA=="}' || fail "$member needs no login: $said"
    done
  fi
  passed "${members[*]} hold the same data, and the old claims have theirs"
  kept_its_margin
}

is_as_it_was() {
  never_stalled "$1"
  expect "the members" "${members[*]}" "${old_pods[*]}"
  expect "the old pods and the Service" "$(predecessor_state)" "$old_state"
  await service_reaches "${old_pods[@]}"
  await prints_nothing owned pods,persistentvolumeclaims -o name
  old_claims_are_whole
  passed "$1, the ensemble is as it was, and the longest stall was $stall ms"
}

sweep_adoption() {
  local pod
  try k annotate --overwrite statefulset "$old" quorate.dev/waive=cluster-deletion 'quorate.dev/waive-reason=A test' || true
  must k delete statefulset "$old" --ignore-not-found
  must helm uninstall "$old" --namespace "$namespace" --ignore-not-found
  sweep
  created=false
  for pod in "${old_pods[@]}"; do try k patch pod "$pod" --type merge --patch '{"metadata": {"finalizers": null}}' || true; done
  await try k delete --ignore-not-found --grace-period 1 "${old_pods[@]/#/pod/}" "${old_pods[@]/#/persistentvolumeclaim/data-}" \
    "service/$old"{,-headless} "secret/$old"{,-tls,-authority,-jwt-token,-super} "poddisruptionbudget/$old" "job/$old-pre-upgrade" \
    "resourcequota/$cluster" "priorityclass/$cluster"
}

finish_adoption() { # STATUS LAST_COMMAND
  local result=$1 pod
  set +e
  if ((result != 0)); then
    uniq "$work/statuses" | tail -n 40
    k get pods "${old_pods[@]}"
    for pod in "${old_pods[@]}"; do k logs "$pod" --prefix --tail 5 | cut -c 1-300; done
  fi >&2
  finish_part "$@"
  if ((result != 0)) && ! $keep; then sweep_adoption >/dev/null 2>&1; fi
}
