# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# An adoption of etcd that must not begin changes nothing, and the status says why.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

is_turned_down() { # WORDS
  await_cluster "condition(\"Degraded\") | .reason == \"AdoptionRefused\" and (.message | contains(\"$1\"))"
  expect "the phase" "$(field .status.adoption.phase)" Pending
  prints_nothing owned pods,persistentvolumeclaims -o name || fail "it made: $said"
}

password=inherited
start_predecessor
survey
created=true
must k apply -f "$work/cluster.yaml"
is_turned_down quorate.dev/adopted-by
is_as_it_was "with no consent"

must k create secret generic "$old-super" --from-literal password=wrong
change "{\"adopt\": {\"passwordSecret\": {\"name\": \"$old-super\", \"key\": \"password\"}}}"
consent_as_printed
is_turned_down password
is_as_it_was "with a wrong password"

first=$cluster
second() { # ANNOTATIONS
  kubectl patch --local --filename "$work/cluster.yaml" --type merge --patch "metadata: {name: $first-second, annotations: {$1}}" -o yaml | k apply -f -
}
refused unsafe-adoption second ''
must second 'quorate.dev/waive: unsafe-adoption, quorate.dev/waive-reason: A test'
cluster=$first-second is_turned_down "$first"
is_as_it_was "with a second cluster"
must k delete quorumcluster "$first"{-second,} --timeout 2m
is_as_it_was "with both deleted"
stop_client
sweep_adoption
