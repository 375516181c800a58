# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# A truncated backup, an altered one and one of another engine found nothing. A sound one then does.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh
# shellcheck source=ci/operator/store.sh
source ci/operator/store.sh

from_object() { in_store restore "{\"key\": \"$1\"}"; }
is_refused_as() { # CAUSE
  await_cluster "condition(\"Degraded\") | .reason == \"RestoreFailed\" and (.message | contains(\"$1\"))"
  local message
  message=$(field '.status.conditions[] | select(.type == "Degraded").message')
  expect "the members' pods and claims" "$(names pods,persistentvolumeclaims)" ''
  passed "$message"
}

forget_backups
store_secret
create_cluster 1 "$(in_store backup)"
under_the_writer backup_ends sound Succeeded
lose_cluster
key=$(of_backup .status.s3.key) middle=$(of_backup '.status.bytes / 2 | floor')
must s3 "$key" --output "$work/altered"
head --bytes "$middle" "$work/altered" >"$work/truncated"
printf altered | dd "of=$work/altered" bs=1 "seek=$middle" conv=notrunc status=none
for damage in truncated altered; do must s3 "$cluster-$damage" --upload-file "$work/$damage"; done

other='{"engine": "zookeeper", "version": "3.9.6", "image": "localhost/zookeeper:3.9.6", "resources": {"limits": {"memory": "384Mi"}}}'
[[ $engine == etcd ]] || other='{"engine": "etcd", "version": "3.5.16", "image": "localhost/etcd:v3.5.16"}'
restore 1 "$(from_object "$key" | jq ". + $other")"
is_refused_as ''
[[ $(field '.status.conditions[] | select(.type == "Degraded").message | ascii_downcase') == *"$engine"* ]] || fail "the engine is not named: $said"
delete_cluster

restore 1 "$(from_object "$cluster-truncated")"
is_refused_as 'it is truncated'
change "$(from_object "$cluster-altered")"
is_refused_as 'it has been altered'
change "$(from_object "$key")"
is_restored "once a sound backup is named"
