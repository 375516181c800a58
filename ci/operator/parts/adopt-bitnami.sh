# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# A Helm release as Bitnami's chart lays it out. Clients show no certificate, and those of etcd log in and get JWT tokens.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

[[ $engine != etcd ]] || password=inherited
start_predecessor
begin_adoption
is_adopted
remove_predecessor
outlives_predecessor
