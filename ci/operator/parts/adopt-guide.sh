# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/leaving-bitnami.md, with the commands that the page gives, on a release with the chart's defaults.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh

page=docs/leaving-bitnami.md
export RELEASE=$old CHART=$PWD/$predecessor_chart STATEFULSET=$old OPTIONS=''
if $tls; then OPTIONS="--authority-secret $old-authority"; fi
preparation='Prepare ZooKeeper' obstacle=ZOO_RECONFIG_ENABLED
if [[ $engine == etcd ]]; then
  password=inherited preparation='Prepare etcd' obstacle=preUpgradeJob.enabled
else
  OPTIONS+=" --password-secret $old-super"
fi
expect "the page's procedures" "$(procedures | jq --raw-output 'keys_unsorted | join(", ")')" \
  'Prepare etcd, Prepare ZooKeeper, Start the adoption, Go back, Remove the release, Delete the old volumes'

prepare_predecessor
must helm install "$old" $predecessor_chart "${values[@]}"
await_predecessor
fails_with "$obstacle" ./quorate adopt "$old" --namespace "$namespace" || fail "expected to be told of $obstacle: $said"
follow "$preparation"
write_to_predecessor

watch_status
follow 'Start the adoption'
is_adopted
follow 'Remove the release'
outlives_manifests
stands_alone
follow 'Delete the old volumes'
prints_nothing k get persistentvolumeclaims "${old_pods[@]/#/data-}" --ignore-not-found -o name || fail "these are left: $said"
passed "the guide leads from the chart's defaults to a cluster with a backup"
end_adoption
forget_backups
