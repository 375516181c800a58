# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The chart is upgraded, uninstalled and installed again under a running cluster. No other part may run meanwhile.

# An edit that changes no pod. Its acceptance shows that the present operator has looked at the cluster.
is_looked_after() { # SECONDS
  change "{\"progressDeadlineSeconds\": $1}"
  verify 0 1 2
  expect "the processes" "$(processes)" "$running"
}

create_cluster 3
running=$(processes)
first=$(operator_pods -o name)
shared_chart --set-string podAnnotations.round=2 --set operator.tlsLifetime=400d
await fails_with NotFound kubectl --namespace "$operator_namespace" get "$first"
is_looked_after 121
passed "upgrading the chart restarts no member"

must kubectl --namespace "$home-unguarded" delete rolebindings --all
must kubectl --namespace "$operator_namespace" delete pods --selector app.kubernetes.io/component=operator
is_looked_after 123
passed "a watched namespace that is lost does not stop the others"

uninstall_chart
await prints_nothing operator_pods -o name
read_back
expect "the processes" "$(processes)" "$running"
passed "uninstalling it leaves the cluster serving"

if $whole_lab; then chart; else shared_chart; fi
await_webhook
is_looked_after 122
passed "installing it again restarts no member"
