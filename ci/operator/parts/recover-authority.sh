# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: the authority is lost, with a backup and without.
# shellcheck source=ci/recovery/steps.sh
source ci/recovery/steps.sh

lose_authority() {
  must k delete secret "$cluster-ca"
  is_degraded Refused "$cluster-ca"
  write_keys
}

read_secret_again() {
  ! try sync_with "$(host_of "$cluster-0")" || fail "the old certificate still works"
  fetch_client_secret
}

found_cluster
save_objects
running=$(processes)
lose_authority
follow 'Restoring the authority'
recovered "the authority is restored"
expect "the members' processes" "$(processes)" "$running"

lose_authority
follow 'Getting a new authority' read_secret_again
recovered "a stop and a start bring a new authority"
