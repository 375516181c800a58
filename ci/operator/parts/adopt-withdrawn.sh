# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# Before the first retirement, taking back the consent or deleting the cluster leaves the ensemble as it was.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh
# shellcheck source=ci/recovery/page.sh
source ci/recovery/page.sh

start_predecessor
hold_adoption
begin_adoption "$held"
await_newcomer
must k annotate statefulset "$old" quorate.dev/adopted-by-
await_degraded AdoptionRefused
is_as_it_was "without the consent"

consent_as_printed
await_newcomer
page=docs/leaving-bitnami.md STATEFULSET=$old follow 'Go back'
is_as_it_was "after the cluster's deletion"
kept_its_margin
stop_client
sweep_adoption
