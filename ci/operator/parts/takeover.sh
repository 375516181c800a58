# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# For ci/suites/upgrade, in a lab of its own: it installs the release in target/earlier, and ends with no operator.
# shellcheck source=ci/operator/earlier.sh
source ci/operator/earlier.sh

shows() { prints "$1" ./quorate status --namespace "$namespace" "$cluster"; }
watch_ends_with() { said=$(tac "$work/watch" | sed '/^--- /q') && [[ $said == *"$1"* ]]; }

install_earlier_release "$home,$home-unguarded"
create_cluster 3
running=$(processes) claims=$(identities persistentvolumeclaims)
shows "The age of these facts is unknown" || fail "$said"
passed "the earlier release makes a cluster"

apply_crds charts/quorate
shared_chart
await_cluster '.status.reportedBy != null and condition("Ready") and all(.status.members[]; .upToDate)'
verify 0 1 2
expect "the processes" "$(processes)" "$running"
shows "An operator is watching" || fail "$said"
passed "this checkout takes it over, with every key"

await_webhook
must k create -f - <<<'{"apiVersion": "quorate.dev/v1alpha1", "kind": "QuorumCluster", "metadata": {"name": "elected"},
  "spec": {"engine": "zookeeper", "version": "3.9.3", "paused": true, "stopped": true}}'
refused "Switchover is unsupported" k create -f - < <(cluster=elected operation move Switchover)
must k create --dry-run=server -f - < <(operation move Switchover)
passed "a Switchover is refused at admission for ZooKeeper, and not for etcd"

./quorate status --namespace "$namespace" --watch "$cluster" >"$work/watch" 2>&1 &
helpers+=("$!")
await watch_ends_with "An operator is watching"
scale_operator 0
QUORATE_PATIENCE=90 await watch_ends_with "No operator is watching. These facts are from"
shows "Unknown (last reported as Running)" || fail "$said"
passed "with the operator scaled to zero, quorate status says so within 90 seconds"

scale_operator 1
await watch_ends_with "An operator is watching"
verify 0 1 2
expect "the processes" "$(processes)" "$running"
expect "the claims" "$(identities persistentvolumeclaims)" "$claims"
passed "it is current again once the operator is back, and no member has restarted"

must k delete rolebinding "$(operator_name)"
QUORATE_PATIENCE=90 await watch_ends_with "Unknown (last reported as Running)"
await watch_ends_with "An operator runs, but has not reported on it"
passed "it says so too when the operator runs, and has lost that namespace"

uninstall_chart
# Nothing is left to delete it, and it ends with the lab.
created=false
