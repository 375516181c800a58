# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# docs/recovery.md: the quota is full, twice; then the cluster is deleted under DoNotTerminate, where no webhook refuses that.
# shellcheck source=ci/recovery/steps.sh
source ci/recovery/steps.sh

# Its history fills the quota. The value stays the same, so it does not matter whether the refused write was applied.
filler=$(printf '%0100000d' 0)
overflows() { fails_with 'database space exceeded' put "$cluster.$namespace.svc" "$filler" filler; }

namespace=$home-unguarded
found_cluster '{"terminationPolicy": "DoNotTerminate", "config": {"quota-backend-bytes": 1000000}}'
await overflows
echo "filler $filler" >>"$work/promised"
is_degraded QuotaExceeded
running=$(processes)
follow Defragmenting
recovered "defragmenting lets clients write again"
expect "the members' processes" "$(processes)" "$running"

await overflows
is_degraded QuotaExceeded
QUOTA=100000000 follow 'Raising the quota'
recovered "a larger quota lets clients write again"

claims=$(identities persistentvolumeclaims) spec=$(k get quorumcluster "$cluster" -o jsonpath='{.spec}')
must k delete quorumcluster "$cluster" --wait=false
await_degraded DeletionBlocked
write_keys
follow 'A blocked deletion'
recovered "a cluster whose deletion was blocked is created again"
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
expect "the spec" "$(k get quorumcluster "$cluster" -o jsonpath='{.spec}')" "$spec"
