# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# A change of etcd's version waits for a backup, which the newer release can restore. Engines without backups refuse the field.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh

for other in clickhouse-keeper=25.8.1.1 cockroachdb=25.2.0; do
  fails_with 'only etcd and zookeeper have backup and restore' k create --dry-run=server -f - \
    < <(manifest 3 "{\"engine\": \"${other%=*}\", \"version\": \"${other#*=}\", \"backup\": {}}") || fail "$other: $said"
done
passed "the API server refuses spec.backup for Keeper and CockroachDB"

forget_backups
create_cluster 3 "$(jq '.backup = {}' <<<"$older_release")"
pods=$(identities pods) claims=$(identities persistentvolumeclaims)
list_acknowledged >"$work/promised"
change "$release"
verify 0 1 2
rolled "$pods" "$claims"
expect "the backups" "$(backups 'map(.status | "\(.phase) \(.engineVersion)") | join(" ")')" "Succeeded $(jq -r .version <<<"$older_release")"
backup=$(backups first)
first_restart=$(owned pods -o json | jq --raw-output '[.items[].metadata.creationTimestamp] | min')
[[ ! $first_restart < $(of_backup .status.finishedAt) ]] || fail "a member was replaced at $first_restart, before the backup had ended: $backup"
passed "a backup of the older release succeeds before the first member is replaced"

lose_cluster
restore 1 "$(of_backup '{restore: {backup: .metadata.name}}')"
is_restored "the newer release restores it"
