# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: everything is lost but copies of the volumes; then the claims are lost for good.
# shellcheck source=ci/recovery/steps.sh
source ci/recovery/steps.sh

restore_newest() { for member in "$cluster"-{1,2}; do claim_from_copy "data-$member" "$member"; done; }

found_cluster
back_up
cp "$work/promised" "$work/backed-up"
write_keys
delete_cluster
created=true
cp "$work/backed-up" "$work/promised"
CLAIMS="data-$cluster-1 data-$cluster-2" follow 'With only copies' restore_newest
recovered "copies of different moments bring back the newest, for clients with the old certificate"

delete_resource
must k delete persistentvolumeclaims --selector "quorate.dev/cluster=$cluster"
must k create -f - < <(manifest 3)
is_degraded QuorumLost "delete the ConfigMap $cluster-record"
follow 'Starting afresh'
rm "$work/promised"
recovered "a cluster without claims starts afresh"
