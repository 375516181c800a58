# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# What the CRDs and the webhook refuse.

invalid() { # TEXT COMMAND...
  fails_with "$@" || fail "expected \"$1\" from ${*:2}; got: $said"
}
offer() { manifest 3 "$1" | jq --arg name "${2:-offered}" '.metadata.name = $name' | k create --dry-run=server -f -; }
offer_operation() { operation offered "$@" | k create --dry-run=server -f -; }
edit_operation() { k patch quorumoperation "$cluster-orphan" --type merge --patch "{\"spec\": $1}"; }

must offer '{"config": {"a-b.c_d": "x=y, z", "n": 1}, "podLabels": {"example.com/team": "db"}}' "$(printf 'a%.0s' {1..40})"
invalid 'at most 40' offer '{}' "$(printf 'a%.0s' {1..41})"
invalid 'start with a letter' offer '{}' 1st
invalid 'Unsupported value' offer '{"engine": "redis"}'
invalid spec.version offer '{"version": "latest"}'
invalid 'four parts' offer '{"version": "3.5.16.1"}'
invalid spec.replicas offer '{"replicas": 0}'
invalid memory offer '{"resources": {"limits": {"memory": 0.6}}}'
invalid size offer '{"storage": {"size": "1GB"}}'
invalid 'a key must' offer '{"config": {"a=b": 1}}'
invalid 'line break' offer '{"config": {"a": "1\nb=2"}}'
invalid backslash offer '{"config": {"a": "1\\"}}'
invalid 'belong to the operator' offer '{"podLabels": {"quorate.dev/voter": "true"}}'
invalid 'belong to the operator' offer '{"podAnnotations": {"quorate.dev/revision": "x"}}'
invalid 'needs the member' offer_operation ReplaceMember
passed "the CRDs refuse malformed clusters and operations"

create_cluster 3
invalid 'fixed at creation' patch_spec '{"engine": "cockroachdb"}'
invalid 'fixed at creation' patch_spec "{\"tls\": {\"enabled\": $($tls && echo false || echo true)}}"
ask orphan Restart '{"cluster": "absent", "deadlineSeconds": 2}'
ends orphan Failed NoSuchCluster
invalid 'fixed at creation' edit_operation "{\"cluster\": \"$cluster\"}"
invalid 'fixed at creation' edit_operation "{\"member\": \"$cluster-0\"}"
cancel orphan
invalid 'cannot be resumed' edit_operation '{"cancel": false}'
passed "the engine, TLS and an operation are fixed at creation"

refused scale-in-below-quorum patch_spec '{"replicas": 1}'
refused scale-in-below-quorum k scale quorumcluster "$cluster" --replicas 1
refused implausible-resources patch_spec "$(with_memory 600m)"
refused version-path patch_spec "{\"version\": \"$forbidden_version\"}"
refused storage-change patch_spec '{"storage": {"size": "512Mi"}}'
passed "the webhook refuses 3 → 1, memory without a unit, a forbidden version and a smaller volume"

if $tls; then
  host=$(host_of "$(status leader)")
  [[ -n $(version_of "$host") ]] || fail "the client Secret is not accepted"
  [[ -z $(tls=false version_of "$host" 2>/dev/null) ]] || fail "a client without TLS was served"
  mkdir -p "$work/stranger/secret"
  cp "$work/secret/ca.crt" "$work/stranger/secret"
  must openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=stranger \
    -keyout "$work/stranger/secret/tls.key" -out "$work/stranger/secret/tls.crt"
  [[ -z $(work=$work/stranger version_of "$host" 2>/dev/null) ]] || fail "a certificate from another issuer was accepted"
  passed "the members serve only clients with the cluster's certificate"
fi
