# shellcheck shell=bash disable=SC2154,SC2034
# The S3 store that ci/operator/start-store runs.

[[ -f $lab/store/s3.json ]] || fail "this needs the store of ci/operator/start-store"
store_host=10.88.0.1 bucket=backups
store=http://$store_host:8333
read -r access_key secret_key < <(jq --raw-output '.identities[0].credentials[0] | "\(.accessKey) \(.secretKey)"' "$lab/store/s3.json")

s3() { # KEY [CURL_OPTION...]
  curl --silent --show-error --fail --aws-sigv4 aws:amz:us-east-1:s3 --user "$access_key:$secret_key" \
    --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD' "$store/$bucket${1:+/$1}" "${@:2}"
}

# The keys of the cluster's objects.
objects() { s3 '' | grep --only-matching '<Key>[^<]*' | sed -n "s|^<Key>\(e2e/$namespace/$cluster/.*\)|\1|p" | xargs; }

store_secret() { # [SECRET_KEY]
  must k apply --server-side -f - < <(k create secret generic "$cluster-s3" --dry-run=client -o json \
    "--from-literal=AWS_ACCESS_KEY_ID=$access_key" "--from-literal=AWS_SECRET_ACCESS_KEY=${1:-$secret_key}")
}

in_store() { # backup|restore [MORE_OF_S3]: a spec
  jq -n --arg field "$1" --argjson more "${2:-"{}"}" --arg bucket $bucket --arg endpoint $store --arg secret "$cluster-s3" \
    '{($field): {s3: ({$bucket, $endpoint, credentialsSecret: $secret} + if $field == "backup" then {prefix: "e2e"} else {} end + $more)}}'
}

# Jobs and their pods go when they are done, so these are followed while they last.
start_eavesdropping() {
  local kind
  for kind in jobs pods quorumbackups quorumclusters; do
    kubectl --namespace "$namespace" get $kind --watch -o json >"$work/seen-$kind" &
    helpers+=("$!")
  done
}

no_credentials_were_shown() { # [WRONG_KEY]
  k get events,configmaps -o json >"$work/seen-events"
  operator_pods -o name | xargs -n 1 kubectl --namespace "$operator_namespace" logs >"$work/seen-log"
  grep --quiet "$cluster-backup-" "$work/seen-pods" || fail "no pod of a backup was seen"
  ! grep --files-with-matches -F -e "$access_key" -e "$secret_key" -e "${1:-$secret_key}" "$work"/seen-* >&2 || fail "credentials were shown"
  passed "the credentials are in no status, Event, Job, pod or log of the operator"
}
