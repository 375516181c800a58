# shellcheck shell=bash disable=SC2034,SC2119,SC2120
# The words that the operator's checks are written in. They act on $cluster in $namespace, and keep their files in $work.
# shellcheck source=ci/steps.sh
source ci/steps.sh
release_of() { jq -n --arg image "$1" '{$image, version: ($image | sub(".*:v?"; ""))}'; }
# shellcheck source=ci/operator/engines/etcd.sh
source "ci/operator/engines/${engine:?}.sh"
# shellcheck source=ci/operator/client.sh
source ci/operator/client.sh
# shellcheck source=ci/operator/release.sh
source ci/operator/release.sh
# shellcheck source=ci/operator/faults.sh
source ci/operator/faults.sh

cluster='' namespace='' work='' tls=true created=false helpers=() kept_claims=()

k() { kubectl --namespace "$namespace" "$@"; }
owned() { k get "$1" --selector "quorate.dev/cluster=$cluster" "${@:2}"; }
status() { k get quorumcluster "$cluster" -o jsonpath="{.status.$1}"; }
host_of() { echo "$1.$cluster-peers.$namespace.svc"; }

restricted_namespace() { # NAME
  must kubectl apply --server-side -f - <<END
{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "$1", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}}
END
  await try kubectl --namespace "$1" get serviceaccount default
}

# Background processes end with their part.
stop_helpers() {
  ((${#helpers[@]} == 0)) || kill "${helpers[@]}" 2>/dev/null || true
  helpers=()
}

# Follows objects until one satisfies a jq filter, and leaves that one in $said. A watch costs less than asking again.
await_object() { # FILTER KIND NAME|--selector=LABELS
  local watch watcher selector=$3 deadline=$((SECONDS + ${QUORATE_PATIENCE:-180}))
  # Given a name, kubectl misses a change between its first read and the start of its watch.
  [[ $selector == --* ]] || selector=--field-selector=metadata.name=$3
  said=
  while [[ -z $said ]]; do
    ((SECONDS < deadline)) || fail "timed out on ${*:2}: $1"
    exec {watch}< <(exec timeout $((deadline - SECONDS + 1)) kubectl --namespace "$namespace" get --watch -o json "$2" "$selector")
    watcher=$!
    said=$(jq --null-input --compact-output --arg cluster "$cluster" '
      def condition($type): first(.status.conditions[]? | select(.type == $type and .status == "True"));
      def current: .status.observedGeneration == .metadata.generation;
      def members: [.status.members[]?.name];
      first(inputs | select('"$1"'))' <&"$watch")
    kill "$watcher" 2>/dev/null || true
    exec {watch}<&-
  done
}

await_cluster() { await_object "current and ($1)" quorumcluster "$cluster"; }
await_pod() { await_object "$1" pods "--selector=quorate.dev/cluster=$cluster"; }
await_degraded() { await_cluster "condition(\"Degraded\").reason == \"$1\""; }
field() { jq --raw-output "$1" <<<"$said"; }
expect() { [[ $2 == "$3" ]] || fail "$1: expected \"$3\", got \"$2\""; } # WHAT ACTUAL EXPECTED

manifest() { # REPLICAS [SPEC]
  jq -n --arg name "$cluster" --arg engine "$engine" --argjson replicas "$1" --argjson tls "$tls" \
    --argjson release "$release" --argjson more "${2:-"{}"}" --arg memory "$memory" '{
      apiVersion: "quorate.dev/v1alpha1", kind: "QuorumCluster", metadata: {$name},
      spec: (({$engine, $replicas, tls: {enabled: $tls}, storage: {size: "1Gi"}, resources: {limits: {$memory}}} + $release) * $more)}'
}

# Creates the cluster, and starts the client that writes to it until the part ends.
create_cluster() { # REPLICAS [SPEC]
  sweep
  created=true
  must k create -f - < <(manifest "$@")
  await_cluster 'condition("Ready")'
  start_client 100 3000 "$cluster.$namespace.svc"
  verify
}

patch_spec() { k patch quorumcluster "$cluster" --type merge --patch "{\"spec\": $1}" "${@:2}"; }
change() { must patch_spec "$1"; }
with_memory() { echo "{\"resources\": {\"limits\": {\"memory\": \"$1\"}}}"; }
waive() { must k annotate --overwrite quorumcluster "$cluster" "quorate.dev/waive=$1" 'quorate.dev/waive-reason=A test'; }

image_version() { k get pod "$1" -o jsonpath='{.spec.containers[0].image}' | sed 's/.*:v\?//'; }

# Names, or names with UIDs, of those that are not being deleted; in the order of the client's member list.
names() { owned "$1" -o json | jq -r '[.items[].metadata | select(.deletionTimestamp == null).name] | sort | join(" ")'; }
identities() { owned "$1" -o json | jq -r '.items[].metadata | select(.deletionTimestamp == null) | "\(.name)=\(.uid)"'; }
processes() { owned pods -o jsonpath='{range .items[*]}{.metadata.uid}={.status.containerStatuses[*].containerID}{"\n"}{end}'; }
uid_of() { k get "$1" "$2" -o jsonpath='{.metadata.uid}'; }
survivors() { { grep -xFf <(identities pods) <<<"$1" || true; } | cut -d= -f1 | xargs; } # EARLIER_IDENTITIES
numbered() { printf '%s\n' "${@/#/$cluster-}" | LC_ALL=C sort | xargs; }
a_follower() { k get quorumcluster "$cluster" -o json | jq -re 'first(.status.members[] | select(.role == "Voter").name)'; }

has_only() { # POD...: their pods, as voters, their claims, and those of the members in $kept_claims
  try owned pods,persistentvolumeclaims -o json && said=$(field '[.items[]
    | .metadata.name + (if .kind == "Pod" and .metadata.labels["quorate.dev/voter"] != "true" then "(no label)" else "" end)]
    | sort | join(" ")') &&
    [[ $said == "$(printf '%s\n' "$@" "${@/#/data-}" "${kept_claims[@]/#/data-}" | LC_ALL=C sort | xargs)" ]]
}

leader_agrees() { said=$(status leader) && [[ -n $said ]] && leads "$(host_of "$said")"; }

# What must hold after every step. Leaves the engine's member list in $members.
verify() { # [MEMBER_NUMBER...]
  local wanted listed
  await_cluster 'condition("Ready")'
  wanted=$(field .spec.replicas)
  listed=$(field '[.status.members[].name] | sort | join(" ")')
  read_back
  expect "the engine's members and the pods" "${members[*]}" "$(names pods)"
  expect "the engine's members and the status" "${members[*]}" "$listed"
  expect "the number of members" "${#members[@]}" "$wanted"
  (($# == 0)) || expect "the members" "${members[*]}" "$(numbered "$@")"
  await has_only "${members[@]}"
  [[ $leadership == none ]] || await leader_agrees
}

# Every pod is new, on the claim that it had, and none was made before the one before it had started.
rolled() { # EARLIER_POD_IDENTITIES EARLIER_CLAIM_IDENTITIES
  expect "pods that were not replaced" "$(survivors "$1")" ''
  expect "the claims" "$(identities persistentvolumeclaims)" "$2"
  must owned pods -o json
  jq --exit-status '[.items[] | {made: .metadata.creationTimestamp, started: .status.containerStatuses[0]
      | (.lastState.terminated // .state.running).startedAt}] | sort_by(.made, .started)
    | [.[:-1], .[1:]] | transpose | all(.[0].started <= .[1].made)' <<<"$said" >/dev/null ||
    fail "pods were replaced together: $(owned pods)"
}

operation() { # NAME TYPE [SPEC]
  jq -n --arg name "$cluster-$1" --arg cluster "$cluster" --arg type "$2" --argjson more "${3:-"{}"}" '{
    apiVersion: "quorate.dev/v1alpha1", kind: "QuorumOperation",
    metadata: {$name}, spec: ({$cluster, $type} + $more)}'
}
ask() { must k create -f - < <(operation "$@"); }
await_operation() { await_object "$2" quorumoperation "$cluster-$1"; }
cancel() { must k patch quorumoperation "$cluster-$1" --type merge --patch '{"spec": {"cancel": true}}'; }

ends() { # NAME PHASE [REASON]
  await_operation "$1" '.status.phase | IN("Succeeded", "Failed", "Cancelled")'
  [[ $(field .status.phase) == "$2" && ($# == 2 || $(field .status.reason) == "${3:-}") ]] ||
    fail "expected operation $1 to end as ${*:2}: $(field .status)"
}

switch_to() { # POD
  ask "lead-$1" Switchover "{\"member\": \"$1\"}"
  ends "lead-$1" Succeeded
}

everything=pods,persistentvolumeclaims,services,configmaps,secrets,poddisruptionbudgets

operations() { k get quorumoperations -o json | jq --raw-output --arg cluster "$cluster" "[.items[] | select(.spec.cluster == \$cluster)] | $1"; } # FILTER
delete_operations() { operations '.[].metadata.name' | xargs --no-run-if-empty kubectl --namespace "$namespace" delete quorumoperations >/dev/null; }

delete_cluster() {
  waive cluster-deletion
  change '{"terminationPolicy": "Delete"}'
  must k delete quorumcluster "$cluster" --timeout 3m
  await prints_nothing owned $everything -o name
  delete_operations
  created=false kept_claims=()
}

# Removes what a failed part left, with or without an operator.
sweep() {
  if try k get quorumcluster "$cluster"; then
    waive cluster-deletion
    change '{"terminationPolicy": "Delete", "paused": false}'
    try k delete quorumcluster "$cluster" --timeout 20s ||
      try k patch quorumcluster "$cluster" --type merge --patch '{"metadata": {"finalizers": null}}' || true
  fi
  must k delete $everything --selector "quorate.dev/cluster=$cluster" --grace-period 1 --timeout 2m
  delete_operations
}

describe_failure() {
  local pod
  echo "---- $cluster in $namespace, at $(date -u +%T)"
  k get quorumcluster "$cluster" -o json | jq --compact-output '{generation: .metadata.generation}, .spec, .status'
  k get quorumoperations,quorumbackups -o wide | grep -F " $cluster "
  owned pods,persistentvolumeclaims,jobs
  k logs --selector "quorate.dev/job-of=$cluster" --all-containers --ignore-errors --prefix --tail 8 | cut -c 1-400
  k get events --field-selector "involvedObject.name=$cluster" --sort-by .metadata.creationTimestamp | tail -n 15
  for pod in $(names pods); do k logs "$pod" --prefix --tail 5 | cut -c 1-300; done
  tail -n 5 "$work/client.log"
  kubectl --namespace "$operator_namespace" logs --selector app.kubernetes.io/component=operator --tail -1 |
    grep -F -e "$cluster" -e Exception | tail -n 25 | cut -c 1-400
}
