# shellcheck shell=bash
# The words that only the webhook's checks use.
# shellcheck source=ci/steps.sh
source ci/steps.sh

db() { kubectl -n db "$@"; }

evict() { # NAMESPACE POD [QUERY]: prints the answer, then "HTTP" and its status
  as_admin --write-out '\nHTTP %{http_code}\n' "$api_server/api/v1/namespaces/$1/pods/$2/eviction${3:-}" \
    --data '{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "'"$2"'"}}'
}

webhook_addresses() {
  kubectl -n quorate get pods --selector app.kubernetes.io/name=quorate -o json |
    jq -r '.items[] | select(.metadata.deletionTimestamp == null).status.podIP // empty'
}

ca_bundle() { # [validating|mutating]
  kubectl get "${1:-validating}webhookconfiguration" quorate -o jsonpath='{.webhooks[0].clientConfig.caBundle}' | base64 -d
}

bundles_agree() { [[ $(ca_bundle validating) == "$(ca_bundle mutating)" ]]; }

# Calls one replica on a new connection, trusting only what the API server trusts.
call_replica() { # ADDRESS PATH [CURL OPTION...]
  curl --silent --show-error --max-time 60 --cacert <(ca_bundle) --resolve "quorate.quorate.svc:8443:$1" \
    "https://quorate.quorate.svc:8443$2" "${@:3}"
}

# The API server's own, which fails open and so is never replaced.
secret_path() {
  kubectl get validatingwebhookconfiguration quorate \
    -o jsonpath='{.webhooks[?(@.name == "enforce-open.quorate.dev")].clientConfig.service.path}'
}

# Asks one replica for its verdict on creating the object on standard input.
review() { # ADDRESS RESOURCE [SUBRESOURCE]
  call_replica "$1" "$(secret_path)" --json "$(jq --arg resource "$2" --arg subresource "${3:-}" '
    (.apiVersion | split("/") | {group: .[0], version: .[1]}) as $api
    | {apiVersion: "admission.k8s.io/v1", kind: "AdmissionReview", request: {
      uid: .metadata.name, operation: "CREATE", userInfo: {username: "admin"}, object: .,
      name: .metadata.name, namespace: .metadata.namespace, kind: ($api + {kind}), subResource: $subresource,
      resource: ((if $subresource == "" then $api else {group: "", version: "v1"} end) + {$resource})}}')"
}

every_replica_allows() { # true|false RESOURCE NAMESPACE OBJECT
  local address
  for address in $(webhook_addresses); do
    try review "$address" "$2" < <(jq --arg namespace "$3" '.metadata.namespace = $namespace' <<<"$4") &&
      [[ $(jq .response.allowed <<<"$said") == "$1" ]] || return 1
  done
}

every_replica_shows() { # REGEX: in its metrics
  local address
  for address in $(webhook_addresses); do
    try call_replica "$address" /metrics && grep -qE "$1" <<<"$said" || return 1
  done
}

helm_release() {
  must helm upgrade --install quorate charts/quorate --namespace quorate --timeout 5m --set operator.enabled=false,scan.enabled=false "$@"
}

# One member and no pod that can start: an object to send, not to run.
statefulset() { # NAME IMAGE [MEMORY] [ENGINE]
  jq -n --arg name "$1" --arg image "$2" --arg memory "${3:-512Mi}" --arg engine "${4:-}" '{
    apiVersion: "apps/v1", kind: "StatefulSet",
    metadata: {name: $name, annotations: (if $engine == "" then {} else {"quorate.dev/engine": $engine} end)},
    spec: {replicas: 1, selector: {matchLabels: {app: $name}}, template: {metadata: {labels: {app: $name}}, spec: {
      schedulingGates: [{name: "quorate.dev/never"}],
      containers: [{name: "main", image: $image, resources: {limits: {memory: $memory}}}]}}}}'
}

offer() { statefulset probe "${@:2}" | kubectl -n "$1" create --dry-run=server --validate=false -f -; } # NAMESPACE IMAGE ...
offer_bad() { offer "$1" etcd:v3.5.16 600m; }
is_enforced() { is_refused implausible-resources offer_bad "$1"; }

# The API server routes by its own cache of namespaces, so a new label takes a moment to count.
enforce_in() {
  must kubectl label namespace "$1" quorate.dev/mode=enforce --overwrite
  await is_enforced "$1"
}

kubeblocks=system:serviceaccount:kb-system:kubeblocks
let_operator_edit() { # NAMESPACE RESOURCE
  must kubectl -n "$1" create role operator --verb get,patch --resource "$2"
  must kubectl -n "$1" create rolebinding operator --role operator --user $kubeblocks
  await try kubectl -n "$1" auth can-i patch "$2" --as $kubeblocks
}

# Only the webhook answers this request with 403. A failed call would be 500.
steady_requests() {
  statefulset probe etcd:v3.5.16 600m >"${scratch:?}/request.json"
  until [[ -e $scratch/stop || ! -d $scratch ]]; do
    as_admin --rate 10/s --output /dev/null --write-out '%{http_code}\n' --data "@$scratch/request.json" \
      "$api_server/apis/apps/v1/namespaces/enforced/statefulsets?dryRun=All&fieldManager=load-[1-10]" || echo "curl: $?"
  done
}

answered() { (($(wc -l <"$scratch/statuses") >= $1)); }

# On new connections: the one that the API server keeps open would hide a certificate that it does not trust.
served_certificates() {
  local address
  for address in $(webhook_addresses); do
    call_replica "$address" /healthz --output /dev/null --write-out '%{certs}' | openssl x509 -noout -fingerprint ||
      fail "$address serves a certificate that the API server does not trust"
  done
}

is_renewed() {
  served_certificates >"$scratch/certificates"
  ! grep -qFf "$scratch/old-certificates" "$scratch/certificates"
}
