# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# A schedule takes backups, and keep deletes the older ones but never the last good one.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh
# shellcheck source=ci/operator/store.sh
source ci/operator/store.sh

holds_one() { said=$(backups 'map(select(.status.phase != "Failed") | "\(.status.phase) \(.status.s3.key)") | join(" ")') && [[ $said == "Succeeded $(objects)" ]]; }

forget_backups
for key in $(objects); do must s3 "$key" --request DELETE; done
store_secret
create_cluster 1 "$(in_store backup | jq '.backup += {schedule: "* * * * *", keep: 1}')"
await_backup '.status.phase == "Succeeded"'
backup=$said
must k wait --for delete --timeout 5m "quorumbackup/$(of_backup .metadata.name)"
fails_with 404 s3 "$(of_backup .status.s3.key)" --output /dev/null || fail "the data of the first backup is still there: $said"
change '{"backup": {"schedule": null}}'
await_cluster true
await holds_one
last=$said
passed "the next scheduled backup takes the place of the first, whose object and resource are deleted"

store_secret not-the-key-of-this-account
backup_ends doomed Failed
store_secret
await_cluster 'condition("BackupFailing")'
holds_one || fail "the last good backup is gone: $said"
expect "the last good backup" "$said" "$last"
passed "a newer backup that fails leaves the last good one"
