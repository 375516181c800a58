# shellcheck shell=bash
# For the benchmarks that fill a bare lab with objects. It starts one, unless it is run in one through ci/lab exec.
# shellcheck disable=SC2154
[[ ${KUBECONFIG:-} == "${QUORATE_LAB:-/var/tmp/quorate-lab}/kubeconfig" ]] || exec ci/with-lab --bare "$0" "$@"
source ci/steps.sh

# Creates the objects on standard input, one to a line, much faster than kubectl would.
create_all() {
  jq -r --arg server "$api_server" --arg lab "$lab" '
    "next", "silent", "fail", "output = /dev/null", "cacert = \($lab)/ca.crt", "cert = \($lab)/admin.crt", "key = \($lab)/admin.key",
    "url = \($server)/\(if .apiVersion == "v1" then "api" else "apis" end)/\(.apiVersion)/namespaces/\(.metadata.namespace)/\(.kind | ascii_downcase)s", "json = \(tojson | tojson)"' |
    tail -n +2 | curl --parallel --parallel-max 8 --fail-early --no-progress-meter --config - || fail "the API server refused an object"
}

pod_lists_a_second() { # NAMESPACE
  local started=${EPOCHREALTIME/./} count=4000
  curl -sSf --parallel --parallel-max 16 --no-progress-meter --cacert "$lab/ca.crt" --cert "$lab/admin.crt" --key "$lab/admin.key" \
    "$api_server/api/v1/namespaces/$1/pods?labelSelector=app=db-[1-$count]" >/dev/null || fail "the API server refused a list"
  echo $((count * 1000000 / (${EPOCHREALTIME/./} - started)))
}
