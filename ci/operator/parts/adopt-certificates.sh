# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# Bitnami's etcd, whose clients both show certificates and log in.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

password=inherited client_certificates=true
start_predecessor
begin_adoption
is_adopted
remove_predecessor
outlives_predecessor
