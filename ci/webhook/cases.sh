# shellcheck shell=bash
# Each founding change is refused or repaired and each safe one admitted, through kubectl and under the operators' real CRDs.
# The CRDs arrive after the webhook has started, and KubeBlocks 0.9 is replaced by 1.0 while it runs.
: "${scratch:?}" "${said?}"

corpus=${QUORATE_CORPUS:-}

crds_of() { # CASE
  if grep -rq 'apps.kubeblocks.io/v1alpha1' "$1"; then
    echo kubeblocks/crds/v0.9.5
  elif grep -rq 'apps.kubeblocks.io/v1' "$1"; then
    echo kubeblocks/crds/v1.0.2
  elif grep -rq 'crdb.cockroachlabs.com' "$1"; then
    echo operators/cockroach-operator
  fi
}

rule_of() { # CASE: nothing for a safe one
  if [[ -f $1/case.txt ]]; then
    sed -n 's/^rule: //p' "$1/case.txt"
  else
    grep "^| \`${1##*/}\`" examples/README.md | grep -oE '[a-z-]+. \|$' | tr -dc a-z-
  fi
}

# Prints a folder's objects as one List, moved to a namespace.
objects() { # FOLDER NAMESPACE
  kubectl patch --local --type merge --patch '{}' -f "$1" -o json | jq --slurp --arg namespace "$2" \
    '{apiVersion: "v1", kind: "List", items: map(if .metadata.namespace then .metadata.namespace = $namespace else . end)}'
}

# Creates a case's "before" in audit mode, and leaves its namespace in enforce mode.
set_up() { # CASE NAMESPACE
  new_namespace "$2" audit
  must kubectl -n "$2" create quota no-pods --hard pods=0
  objects "$1/before" "$2" >"$scratch/before.json"
  objects "$1/after" "$2" >"$scratch/after.json"
  must kubectl apply -f "$scratch/before.json"
  enforce_in "$2"
}

# An operation may have only a generateName, which `apply` does not take.
send_after() { # [KUBECTL OPTION...]
  local operations
  operations=$(jq '.items[] | select(.kind == "OpsRequest")' "$scratch/after.json")
  jq '.items[] | select(.kind != "OpsRequest")' "$scratch/after.json" | kubectl apply -f - "$@" &&
    if [[ -n $operations ]]; then kubectl create -f - "$@" <<<"$operations"; fi
}

run_case() { # CASE
  local name=${1##*/} rule
  rule=$(rule_of "$1")
  [[ -n $rule || $name == safe-* ]] || fail "no rule is named for $1"
  set_up "$1" "$name"
  case $rule in
    '')
      must send_after
      passed "$name is admitted"
      ;;
    unsafe-rollout)
      must send_after
      says Warning
      must kubectl -n "$name" get clusters -o jsonpath='<{..instanceUpdateStrategy.rollingUpdate.maxUnavailable}>'
      says '<1>'
      passed "$name is repaired"
      ;;
    *)
      refused "$rule" send_after
      passed "$name is refused by $rule"
      ;;
  esac
  # Definitions have no namespace, and the cases reuse their names.
  if grep -q '"ComponentDefinition"' "$scratch/before.json"; then must kubectl delete componentdefinitions --all; fi
}

run_cases() { # [CRDS]
  local case cases=(examples/*)
  if [[ -n $corpus ]]; then cases+=("$corpus"/../cases/{founding,safe}-*); fi
  for case in "${cases[@]}"; do
    if [[ -d $case/after && $(crds_of "$case") == "${1:-}" ]]; then run_case "$case"; fi
  done
}

install_crds() { # CRDS
  local file files=()
  for file in "$corpus/$1"/*_{clusters,clusterdefinitions,componentdefinitions,opsrequests,crdbclusters}.yaml; do
    if [[ -f $file ]]; then files+=(-f "$file"); fi
  done
  must kubectl create "${files[@]}" -o name
  mapfile -t crds <<<"$(grep '^customresourcedefinition' <<<"$said")"
  await try kubectl wait --for condition=Established "${crds[@]}"
  for file in "${crds[@]}"; do
    await try kubectl get "${file#*/}"
  done
}

remove_crds() {
  must kubectl delete --timeout 3m "${crds[@]}"
  rm -rf "$KUBECACHEDIR"
}

shrink_keeper() {
  cat <<END
{"apiVersion": "operations.kubeblocks.io/v1alpha1", "kind": "OpsRequest", "metadata": {"name": "shrink"},
 "spec": {"clusterName": "analytics", "type": "HorizontalScaling",
  "horizontalScaling": [{"componentName": "keeper", "scaleIn": {"replicaChanges": 2}}]}}
END
}

# Only a replica that has left 0.9's API version behind can find the Cluster.
await_new_version() {
  new_namespace noticed audit
  objects examples/keeper-3-to-1/before noticed | must kubectl create -f -
  await every_replica_allows false opsrequests noticed "$(shrink_keeper)"
  passed "every replica follows KubeBlocks from 0.9 to 1.0 without a restart"
}

check_waived_operation() {
  local edit=(kubectl -n operated patch cluster analytics --type json
    --patch '[{"op": "replace", "path": "/spec/componentSpecs/0/replicas", "value": 1}]')
  shrink_keeper >"$scratch/shrink.json"
  new_namespace operated enforce
  objects examples/keeper-3-to-1/before operated >"$scratch/cluster.json"
  refused scale-in-below-quorum kubectl -n operated create -f "$scratch/cluster.json" -f "$scratch/shrink.json"
  passed "an OpsRequest sent together with its Cluster is judged against it"

  waive_as_printed
  await try kubectl -n operated create -f "$scratch/shrink.json"
  await has_event operated Waived scale-in-below-quorum
  # Without the waiver, only being KubeBlocks can let the edit through.
  must kubectl -n operated annotate cluster analytics quorate.dev/waive- quorate.dev/waive-change- quorate.dev/waive-reason- quorate.dev/waive-until-
  refused scale-in-below-quorum "${edit[@]}"
  let_operator_edit operated clusters.apps.kubeblocks.io
  must "${edit[@]}" --as "${kubeblocks:?}"
  passed "a waived OpsRequest goes through, and so does KubeBlocks' edit that follows it"
}

run_cases
if [[ -n $corpus ]]; then
  install_crds kubeblocks/crds/v0.9.5
  run_cases kubeblocks/crds/v0.9.5
  remove_crds
  install_crds kubeblocks/crds/v1.0.2
  await_new_version
  run_cases kubeblocks/crds/v1.0.2
  check_waived_operation
  remove_crds
  install_crds operators/cockroach-operator
  run_cases operators/cockroach-operator
else
  echo "skipped: the cases that need an operator's CRDs, since QUORATE_CORPUS is not set"
fi
