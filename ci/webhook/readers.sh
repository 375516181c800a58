# shellcheck shell=bash
# Under each other operator's real CRD, a cut to one member is refused and a growth to five is admitted. Then budgets and autoscalers.
: "${scratch:?}" "${said?}"

check_reader() { # FIXTURE SIZE_PATH
  local file=src/test/resources/fixtures/$1.yaml object
  new_namespace "$1" enforce
  object=$(kubectl patch --local --type merge --patch "{\"metadata\": {\"namespace\": \"$1\"}}" -f "$file" -o json)
  echo "$object" >"$scratch/$1.json"
  await try kubectl create -f "$scratch/$1.json"
  refused scale-in-below-quorum kubectl patch -f "$scratch/$1.json" --type json --patch "[{\"op\": \"replace\", \"path\": \"$2\", \"value\": 1}]"
  if [[ $1 == cozystack || $1 == druid ]]; then
    await fails_with scale-in-below-quorum kubectl scale -f "$scratch/$1.json" --replicas 1 --dry-run=server
  fi
  must kubectl patch -f "$scratch/$1.json" --type json --patch "[{\"op\": \"replace\", \"path\": \"$2\", \"value\": 5}]"
  passed "$1: 3 to 1 is refused, and 3 to 5 admitted"
}

if [[ -n ${QUORATE_CORPUS:-} ]]; then
  for crd in "$QUORATE_CORPUS"/operators/*/crd-*.yaml; do
    [[ $crd == *cockroach* ]] || must kubectl create -f "$crd"
  done
  check_reader altinity /spec/configuration/clusters/0/layout/replicasCount
  check_reader etcd-io /spec/size
  for fixture in keepercluster aenix cozystack druid pravega; do check_reader $fixture /spec/replicas; done
fi

new_namespace neighbours enforce
must kubectl -n neighbours create quota no-pods --hard pods=0
sed 's/namespace: db/namespace: neighbours/' src/test/resources/fixtures/etcd.yaml | must kubectl create -f -
refused disruption-budget kubectl -n neighbours create poddisruptionbudget kv --selector app=kv --max-unavailable 2
must kubectl -n neighbours create poddisruptionbudget kv --selector app=kv --max-unavailable 1
refused autoscaled-quorum kubectl -n neighbours autoscale statefulset kv --max 5
passed "a budget of two evictions and an autoscaler are refused, and a budget of one is admitted"
