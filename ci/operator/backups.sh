# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The words for backups and restores. $work/promised has the keys that a restored cluster must hold.
# shellcheck source=ci/recovery/page.sh
source ci/recovery/page.sh

# A restore or a recovery adds its members one by one, in a single wait.
QUORATE_PATIENCE=${QUORATE_PATIENCE:-600}

backups() { k get quorumbackups -o json | jq --raw-output --arg cluster "$cluster" "[.items[] | select(.spec.cluster == \$cluster)] | $1"; } # FILTER
await_backup() { await_object ".spec.cluster == \$cluster and ($1)" quorumbackups --selector=; } # FILTER

# They outlive the cluster, and so a part that failed.
forget_backups() {
  backups '.[].metadata.name' | xargs --no-run-if-empty kubectl --namespace "$namespace" delete quorumbackups >/dev/null
  must k delete persistentvolumeclaim "$cluster-backups" --ignore-not-found
}

backup_ends() { # NAME PHASE
  await_cluster true
  must k create -f - <<<"{\"apiVersion\": \"quorate.dev/v1alpha1\", \"kind\": \"QuorumBackup\",
    \"metadata\": {\"name\": \"$cluster-$1\"}, \"spec\": {\"cluster\": \"$cluster\"}}"
  await_object '.status.phase | IN("Succeeded", "Failed")' quorumbackup "$cluster-$1"
  [[ $(field .status.phase) == "$2" ]] || fail "expected the backup $1 to end as $2: $(field .status)"
}

# Sets $backup to the QuorumBackup that the command leaves, as JSON.
under_the_writer() { # COMMAND...
  local running failures
  running=$(processes)
  read_back
  list_acknowledged >"$work/promised"
  failures=$(wc -l <"$work/client.log")
  "$@"
  backup=$(backups 'max_by(.status.startedAt)')
  read_back
  # A busy lab delays writes by seconds whatever runs, so the longest wait is only shown.
  tell_client "first-after $(of_backup '.status.startedAt | fromdate + 1')"
  ((answer[1] <= $(of_backup '.status.finishedAt | fromdate'))) || fail "no write was acknowledged during the backup: $backup"
  expect "the members' processes" "$(processes)" "$running"
  passed "writes go on during a backup at $(of_backup .status.position): $(($(wc -l <"$work/client.log") - failures)) failed," \
    "and the longest time between two is $stall ms"
}
of_backup() { jq --raw-output "$1" <<<"$backup"; } # FILTER

is_the_backup() { # FILE
  expect "the checksum and the size" "$(sha256sum <"$1" | cut -d ' ' -f 1) $(stat --format %s "$1")" \
    "$(of_backup '.status | "\(.sha256) \(.bytes)"')"
  expect "the entries" "$(tar --list --file "$1" | sed 's/^snapshot\..*/snapshot/' | xargs)" 'backup.json snapshot checksum'
  expect "the engine" "$(tar --extract --to-stdout --file "$1" backup.json | jq --raw-output .engine)" "$engine"
}

revision() { ask_etcd "$cluster.$namespace.svc" /v3/kv/range --data '{"key": "AA=="}' | jq --raw-output .header.revision; }

# Sets $last_revision for etcd.
lose_cluster() {
  stop_client
  if [[ $engine == etcd ]]; then last_revision=$(revision); fi
  delete_cluster
}

revisions_go_on() {
  [[ $engine == etcd ]] || return 0
  local now
  # Kubernetes routes a Service to a pod a moment after that is ready, which shows where it is the only one.
  await try ask_etcd "$cluster.$namespace.svc" /version
  now=$(revision)
  ((now > last_revision)) || fail "the revision went from $last_revision back to $now"
  must etcdctl_at "$cluster.$namespace.svc" endpoint health
  fails_with 'required revision has been compacted' etcdctl_at "$cluster.$namespace.svc" watch writes/ --prefix --rev "$last_revision" ||
    fail "a watch from $last_revision was not told that it is compacted: $said"
  passed "the revision went from $last_revision to $now, and a watch from the old one is told that it is compacted"
}

restore() { # REPLICAS SPEC
  created=true
  must k create -f - < <(manifest "$@")
}

# It goes on with a new writer.
is_restored() { # WHAT
  await_cluster 'condition("Ready")'
  read -ra members < <(field '[.status.members[].name] | join(" ")')
  if $tls; then fetch_client_secret; fi
  members_agree
  revisions_go_on
  start_client 100 3000 "$cluster.$namespace.svc"
  verify
  passed "$1: ${members[*]} hold the same data, with all $(wc -l <"$work/promised") writes from before the backup"
}
