# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The operator and the webhook, from the chart, for this run's namespaces alone.

restricted_namespace "$operator_namespace"
shared_chart
await_webhook
passed "Helm installs the operator and the webhook under the restricted Pod Security level"

for right in 'list secrets -n default' 'create pods -n default' "get secrets -n $operator_namespace" \
  "delete quorumclusters -n $home" "update quorumoperations -n $home" "create pods --subresource exec -n default"; do
  read -ra words <<<"$right"
  fails_with no kubectl auth can-i "${words[@]}" --as "$(operator_user)" || fail "the operator may $right"
done
passed "the operator has no rights outside its namespaces, and cannot delete a cluster"
