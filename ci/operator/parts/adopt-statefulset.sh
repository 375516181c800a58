# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# A StatefulSet of the engine's stock image, applied and deleted with kubectl. With TLS, clients show certificates.
# shellcheck source=ci/operator/adoption.sh
source ci/operator/adoption.sh

layout=statefulset client_certificates=$tls
start_predecessor
begin_adoption
is_adopted
remove_predecessor
outlives_predecessor
