# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# As recover-returning, with two survivors of five.

size=5
# shellcheck source=ci/operator/parts/recover-returning.sh
source ci/operator/parts/recover-returning.sh
