# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# docs/recovery.md: two volumes are emptied under their claims, and a follower survives.
# shellcheck source=ci/operator/outage.sh
source ci/operator/outage.sh

create_cluster 3
choose_survivor follower
before=$(inventory)
lose_files
nothing_happens "$before"
watch_survivor
TYPED=y follow 'Recovering from a survivor'
is_recovered "a follower survives two emptied volumes"
