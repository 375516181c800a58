# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: a backup goes to a claim, outlives its cluster, and founds another.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh

forget_backups
create_cluster 3
under_the_writer follow 'Backing up'
lose_cluster
is_the_backup "$lab/volumes/$(uid_of persistentvolumeclaim "$cluster-backups")/$(of_backup .status.claim.file)"
passed "the backup outlives its cluster, has the checksum in its status, and opens with tar"

manifest 3 >"$work/cluster.yaml"
created=true
BACKUP=$(of_backup .metadata.name) follow 'From a QuorumBackup'
is_restored "restored from the QuorumBackup"
