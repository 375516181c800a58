# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: the record is damaged, and later gone. Its backup is older than one of the members.
# shellcheck source=ci/recovery/steps.sh
source ci/recovery/steps.sh

found_cluster
save_objects
ask replace ReplaceMember "{\"member\": \"$cluster-1\"}"
ends replace Succeeded
await_replacement_of "$cluster-1"
write_keys
running=$(processes) claims=$(identities persistentvolumeclaims)

must k patch configmap "$cluster-record" --type merge --patch '{"data": {"record.json": "{"}}'
is_degraded RecordMissing
follow 'A lost record'
recovered "a damaged record is restored, and the newer member adopted"
expect "the members' processes" "$(processes)" "$running"

# The operator would write the record again for a resource that it has seen with one.
delete_resource
must k delete configmap "$cluster-record"
must k create -f - < <(manifest 3)
is_degraded RecordMissing
follow 'A lost record'
recovered "a missing record is restored while no member runs"
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
