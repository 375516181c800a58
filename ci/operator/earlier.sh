# shellcheck shell=bash disable=SC2154,SC2034
# For the parts of ci/suites/upgrade, which start from the release in target/earlier. They replace the CRDs, so they
# need a lab of their own, and run one at a time.

apply_crds() { # CHART
  must kubectl apply --server-side --force-conflicts --filename "$1/crds"
  must kubectl wait --for condition=Established --filename "$1/crds"
}

install_earlier_release() { # WATCHED_NAMESPACES
  restricted_namespace "$operator_namespace"
  apply_crds target/earlier/charts/quorate
  must helm install "$operator_namespace" target/earlier/charts/quorate --namespace "$operator_namespace" --wait --timeout 5m \
    --skip-crds --set image.tag=earlier --set operator.replicas=1 --set webhook.enabled=false --set "operator.namespaces={$1}"
}

scale_operator() { must kubectl --namespace "$operator_namespace" scale deployment "$(operator_name)" --replicas "$1"; }
stored() { k get configmap "$cluster-record" -o jsonpath='{.data.record\.json}' | jq --raw-output "$1"; } # FILTER
etcd_members() { ask_etcd "$(host_of "$cluster-0")" /v3/cluster/member/list --data '{}' | jq --raw-output ".members | $1"; } # FILTER
etcd_lists() { try etcd_members length && [[ $said == "$1" ]]; }

# The operator may record this call, make it, and record a refusal, but not that it has succeeded. So it goes no further.
hold_after() { # CALL
  must kubectl create -f - <<END
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: $cluster}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], resourceNames: [$cluster-record], operations: [UPDATE]}
  validations:
    - message: the step is held
      expression: >-
        !has(object.data.probe) && (object.data['record.json'].contains('"verb":"$1"') ||
        !['"verb":"$1"', '"refusal":""'].all(text, oldObject.data['record.json'].contains(text)))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: $cluster}
spec: {policyName: $cluster, validationActions: [Deny]}
END
  await fails_with "the step is held" k patch configmap "$cluster-record" --dry-run=server --patch '{"data": {"probe": ""}}'
}

# The earlier release makes a cluster and begins to resize it. It is stopped once etcd has granted the first change.
interrupt_resize() { # FROM TO CALL
  namespace=$home-$cluster operator_namespace=$home-$cluster own_operator=true
  install_earlier_release "$namespace"
  create_cluster "$1"
  running=$(processes)
  hold_after "$3"
  change "{\"replicas\": $2}"
  await etcd_lists $(($1 < $2 ? $1 + 1 : $1 - 1))
  scale_operator 0
  await prints_nothing operator_pods -o name
  must kubectl delete validatingadmissionpolicybinding,validatingadmissionpolicy "$cluster"
  expect "the recorded size and step" "$(stored '"\(.accepted.values.replicas) \(.inFlight.verb)\(.inFlight.refusal)"')" "$2 $3"
}

# Members 0 to 2 are there before and after.
finish_resize() { # MEMBER_NUMBER...
  apply_crds charts/quorate
  chart --force-conflicts --set webhook.enabled=false --set "operator.namespaces={$namespace}"
  await_cluster '.status.reportedBy != null and condition("Ready") and all(.status.members[]; .upToDate)'
  verify "$@"
  expect "the step in flight" "$(stored .inFlight)" null
  expect "the processes that still run" "$(processes | grep -cxF "$running")" 3
}
