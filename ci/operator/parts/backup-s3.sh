# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: a backup goes to S3, and founds a cluster when nothing else is left. Then it founds another.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh
# shellcheck source=ci/operator/store.sh
source ci/operator/store.sh

forget_backups
store_secret
start_eavesdropping
create_cluster 3 "$(in_store backup)"
under_the_writer backup_ends first Succeeded
lose_cluster
key=$(of_backup .status.s3.key)
must k delete quorumbackup "$cluster-first"
must s3 "$key" --output "$work/backup.tar"
is_the_backup "$work/backup.tar"
passed "the object outlives its cluster and its QuorumBackup, has the checksum that was in the status, and opens with tar"

manifest 3 >"$work/cluster.yaml"
created=true
BUCKET=$bucket KEY=$key ENDPOINT=$store SECRET=$cluster-s3 follow 'From S3 alone'
is_restored "restored from the object alone"

lose_cluster
restore 1 "$(in_store restore "{\"key\": \"$key\"}")"
is_restored "restored a second time"
no_credentials_were_shown
