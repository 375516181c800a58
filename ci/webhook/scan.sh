# shellcheck shell=bash
# The scan of real etcd: from the command line with a read-only account, and by the chart's scanner, in a release of its own.
: "${scratch:?}" "${said?}" "${lab:?}" "${api_server:?}"

scanned() { kubectl -n scanned "$@"; }
scanner_release() {
  [[ -z ${QUORATE_IMAGE:-} ]] || set -- --set "image.repository=${QUORATE_IMAGE%:*}" --set-string "image.tag=${QUORATE_IMAGE##*:}" "$@"
  must helm upgrade --install scan charts/quorate --namespace scanner --create-namespace --skip-crds --timeout 3m \
    --set webhook.enabled=false,operator.enabled=false --set 'scan.namespaces={scanned}' "$@"
}
scanner_account=system:serviceaccount:scanner:scan-quorate-scanner

scanner_shows() { # REGEX: in its metrics
  try kubectl -n scanner get pods -o jsonpath='{.items[0].status.podIP}' &&
    try curl --silent --show-error --max-time 10 "http://$said:8080/metrics" && grep -qE "$1" <<<"$said"
}

report_holds() { # FILTER
  try scanned get policyreports.v1alpha2.wgpolicyk8s.io quorate-statefulset-etcd -o json &&
    jq --exit-status 'def result($rule): .results[] | select(.policy == $rule).result; '"$1" <<<"$said" >/dev/null
}

audit_start=$(stat --format %s "$lab/log/audit.log")
scanner_writes() {
  tail --bytes "+$((audit_start + 1))" "$lab/log/audit.log" | grep -F "\"$scanner_account\"" |
    jq -r --arg user $scanner_account 'select(.user.username == $user) | "\(.verb) \(.objectRef.resource)"' | xargs
}

# The working group's own if there is a corpus, and otherwise one that takes any content.
report_crd() {
  local real=${QUORATE_CORPUS:-}/integrations/wgpolicyk8s.io_policyreports.yaml
  if [[ -f $real ]]; then cat "$real"; else cat <<'END'; fi
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: policyreports.wgpolicyk8s.io}
spec:
  group: wgpolicyk8s.io
  scope: Namespaced
  names: {kind: PolicyReport, plural: policyreports}
  versions: [{name: v1alpha2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
END
}

new_namespace scanned audit
must scanned apply -f ci/webhook/etcd.yaml
must scanned create poddisruptionbudget etcd --selector app=etcd --max-unavailable 2
must scanned create serviceaccount reader
must scanned create rolebinding reader --clusterrole view --serviceaccount scanned:reader
scanner_release
await prints ready=3 scanned get statefulset etcd -o jsonpath='ready={.status.readyReplicas}'

await prints 'idle until' kubectl -n scanner logs deployment/scan-quorate-scanner
report_crd | must kubectl create -f -
await report_holds 'result("disruption-budget") == "fail" and result("live-quorum") == "pass" and .summary.fail == 1
  and .metadata.ownerReferences[0].uid == .scope.uid'
await scanner_shows '^quorate_ensemble_failures_survived\{.*name="etcd",namespace="scanned".* 1.0$'
passed "once its CRD is served, a PolicyReport appears beside real etcd, and a metric says what that survives"

scanner_release --set scan.intervalSeconds=1

jq -n --arg server "$api_server" --arg ca "$lab/ca.crt" --arg token "$(scanned create token reader)" '{
  "current-context": "lab", contexts: [{name: "lab", context: {cluster: "lab", user: "reader", namespace: "scanned"}}],
  clusters: [{name: "lab", cluster: {$server, "certificate-authority": $ca}}], users: [{name: "reader", user: {$token}}]}' >"$scratch/reader"
KUBECONFIG=$scratch/reader fails_with 'error  disruption-budget' ./quorate scan --all-namespaces || fail "the scan misses the budget: $said"
says '3 of 3'
says 'statefulsets.apps'
says 'across the cluster: that is forbidden'
passed "quorate scan, with the role view in one namespace, finds a budget that is too loose, and says what it may not list"

await scanner_shows '^quorate_scan_runs_total ([3-9]|[0-9]{2,})\.'
[[ $(scanner_writes) == 'create policyreports' ]] || fail "the scanner wrote: $(scanner_writes)"
must scanned patch poddisruptionbudget etcd --type merge --patch '{"spec": {"maxUnavailable": 1}}'
await report_holds 'result("disruption-budget") == "pass" and .summary.fail == 0'
scanner_shows '^quorate_scan_failures_total 0' || fail "a scan failed: $said"
passed "scans that find nothing new write nothing, also after a restart, and a repair reaches the report"

# With no scanner left, only its owner can take it away.
must helm uninstall scan --namespace scanner
await prints_nothing kubectl -n scanner get pods -o name
must scanned delete statefulset etcd
await prints_nothing scanned get policyreports -o name
passed "the report goes with its ensemble"

must kubectl delete crd policyreports.wgpolicyk8s.io
must kubectl delete namespace scanned scanner --wait=false
