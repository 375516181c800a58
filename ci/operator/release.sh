# shellcheck shell=bash
# Installing the chart. The parts share one release, and one that disturbs the operator has a release of its own.
# shellcheck disable=SC2154

operator_namespace=$home-system
own_operator=false

# The release is named after its namespace, so that several can share a lab.
chart() { # HELM_OPTION...
  [[ -z ${QUORATE_IMAGE:-} ]] || set -- --set "image.repository=${QUORATE_IMAGE%:*}" --set "image.tag=${QUORATE_IMAGE##*:}" "$@"
  must helm upgrade --install "$operator_namespace" charts/quorate --namespace "$operator_namespace" --wait --timeout 5m \
    --set operator.replicas=1 --set replicas=1 --set shutdownDelaySeconds=0 --set scan.enabled=false "$@"
}

shared_chart() { chart --set "operator.namespaces={$home,$home-unguarded}" --set "guardedNamespaces={$home}" "$@"; }
uninstall_chart() { must helm uninstall "$operator_namespace" --namespace "$operator_namespace" --wait --ignore-not-found; }
operator_name() { echo "$operator_namespace-quorate-operator"; }
operator_user() { echo "system:serviceaccount:$operator_namespace:$(operator_name)"; }

operator_pods() {
  kubectl --namespace "$operator_namespace" get pods --selector app.kubernetes.io/component=operator "$@"
}

# Moves the part to a namespace of its own, with an operator that watches only that one, and no webhook.
install_own_operator() { # HELM_OPTION...
  namespace=$home-$cluster operator_namespace=$home-$cluster own_operator=true
  restricted_namespace "$namespace"
  chart --set webhook.enabled=false --set "operator.namespaces={$namespace}" "$@"
}

remove_own_operator() { if $own_operator; then uninstall_chart; fi; }

offer_unsafe_cluster() { manifest 3 "$(with_memory 600m)" | kubectl --namespace "$home" create --dry-run=server -f -; }
await_webhook() { await is_refused implausible-resources offer_unsafe_cluster; }
