# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# Backups fail in four ways, and the cluster takes no notice.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh
# shellcheck source=ci/operator/store.sh
source ci/operator/store.sh

metric() { # NAME
  curl --silent --show-error --fail --max-time 10 "http://$(operator_pods -o jsonpath='{.items[0].status.podIP}'):8080/metrics" |
    awk -v series="$1{cluster=\"$cluster\",namespace=\"$namespace\"}" '$1 == series { print $2 }'
}

fails_as() { # NAME CAUSE
  local message
  backup_ends "$1" Failed
  message=$(field .status.message)
  [[ $message == *"$2"* ]] || fail "expected \"$2\" in: $message"
  await_cluster "condition(\"BackupFailing\").message | contains(\"$cluster-$1\")"
  expect "Ready" "$(field '.status.conditions[] | select(.type == "Ready").status')" True
  expect "the objects" "$(objects)" "$earlier_objects"
  passed "$message"
}

forget_backups
must k delete secret "$cluster-s3" --ignore-not-found
start_eavesdropping
create_cluster 3 "$(in_store backup)"
running=$(processes) earlier_objects=$(objects) wrong_key=not-the-key-of-this-account

fails_as no-secret "Secret $cluster-s3 does not exist"
store_secret $wrong_key
fails_as wrong-key SignatureDoesNotMatch
store_secret
change "$(in_store backup "{\"endpoint\": \"http://$store_host:8334\"}")"
fails_as closed-port "$store_host:8334"

# The lab's volumes have no size, so the claim gets a small one. The mount ends with the lab.
new_claim "$cluster-backups"
mount --types tmpfs --options size=16k,mode=777 tmpfs "$volume"
fails_with 'No space left' dd if=/dev/zero "of=$volume/filler" bs=1k count=17 || fail "the volume did not fill: $said"
change '{"backup": {"s3": null}}'
fails_as full-claim 'claim is full'
expect "the files" "$(ls -A "$volume")" filler
await prints 1 metric quorate_cluster_backup_failing

umount "$volume"
backup_ends with-room Succeeded
await_cluster '[condition("BackupFailing")] == [] and .status.lastBackup != null'
await prints 0.0 metric quorate_cluster_backup_failing
verify 0 1 2
expect "the members' processes" "$(processes)" "$running"
passed "BackupFailing and its metric show until a backup succeeds, and no member has restarted"
no_credentials_were_shown $wrong_key
