# shellcheck shell=bash
# Under each other operator's real CRD, an unsafe change is refused and a growth to five is admitted. Then budgets and autoscalers.
: "${scratch:?}" "${said?}"

replace() { kubectl patch -f "$scratch/object.json" --type json --patch "[{\"op\": \"replace\", \"path\": \"$1\", \"value\": $2}]"; }

check_reader() { # FIXTURE SIZE_PATH
  new_namespace "$1" enforce
  kubectl patch --local --type merge --patch "{\"metadata\": {\"namespace\": \"$1\"}}" \
    -f "src/test/resources/fixtures/$1.yaml" -o json >"$scratch/object.json"
  await try kubectl create -f "$scratch/object.json"
  if [[ $1 == druid ]]; then
    # Its own CRD refuses a smaller size, other than zero.
    refused implausible-resources replace /spec/etcd/resources/limits/memory '"600m"'
    await prints scale-to-zero kubectl scale -f "$scratch/object.json" --replicas 0 --dry-run=server
  else
    refused scale-in-below-quorum replace "$2" 1
  fi
  if [[ $1 == cozystack ]]; then
    await fails_with scale-in-below-quorum kubectl scale -f "$scratch/object.json" --replicas 1 --dry-run=server
  fi
  must replace "$2" 5
  passed "$1: an unsafe change is refused, and 3 to 5 admitted"
}

if [[ -n ${QUORATE_CORPUS:-} ]]; then
  for crd in "$QUORATE_CORPUS"/operators/*/crd-*.yaml; do
    [[ $crd == *cockroach* ]] || must kubectl create -f "$crd"
  done
  check_reader altinity /spec/configuration/clusters/0/layout/replicasCount
  check_reader etcd-io /spec/size
  for fixture in keepercluster aenix cozystack druid pravega; do check_reader $fixture /spec/replicas; done
  jq '.spec.replcas = 3' "$scratch/object.json" >"$scratch/misspelt.json"
  fails_with 'Did you mean replicas' ./quorate lint --live "$scratch/misspelt.json" || fail "lint --live does not use the CRD: $said"
  passed "lint --live finds a misspelt field by the cluster's CRD"
fi

new_namespace neighbours enforce
must kubectl -n neighbours create quota no-pods --hard pods=0
sed 's/namespace: db/namespace: neighbours/' src/test/resources/fixtures/etcd.yaml | must kubectl create -f -
refused disruption-budget kubectl -n neighbours create poddisruptionbudget kv --selector app=kv --max-unavailable 2
must kubectl -n neighbours create poddisruptionbudget kv --selector app=kv --max-unavailable 1
# kubectl autoscale hides a refusal behind its second try, with an older API.
jq -n '{apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: {name: "kv"},
  spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: "apps/v1", kind: "StatefulSet", name: "kv"}}}' >"$scratch/autoscaler.json"
refused autoscaled-quorum kubectl -n neighbours create -f "$scratch/autoscaler.json"
passed "a budget of two evictions and an autoscaler are refused, and a budget of one is admitted"

sed 's/namespace: db/namespace: neighbours/' src/test/resources/fixtures/deny-all.yaml >"$scratch/deny.yaml"
refused peer-connectivity kubectl create -f "$scratch/deny.yaml"
jq -n '{apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", metadata: {name: "peers"},
  spec: {podSelector: {matchLabels: {app: "kv"}}, ingress: [{ports: [{port: 2380}]}]}}' | must kubectl -n neighbours create -f -
must kubectl create -f "$scratch/deny.yaml"
passed "a NetworkPolicy that denies all is refused, until another opens the peer port"

sed 's/namespace: db/namespace: neighbours/' src/test/resources/fixtures/removal-job.yaml >"$scratch/job.yaml"
refused scale-in-below-quorum kubectl create -f "$scratch/job.yaml"
sed 's|kv-0=|kv-2=http://kv-2:2379,kv-1=http://kv-1:2379,kv-0=|' "$scratch/job.yaml" | must kubectl create -f -
must kubectl -n neighbours create job other --image none
passed "a Job that would remove two of three members is refused, and one that removes none is admitted"
