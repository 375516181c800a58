# Harm to data or quorum fails the check, and a weakness only warns.
# Each key is what a rule makes of a finding, and its value is the severity that is reported.
severities:
  error: error
  warning: warning
# Rules that are weighed apart from the rest.
rules:
  single-failure-domain: info

# At admission, these users carry out what was already admitted. Never add Argo CD or Flux, which carry out what was not.
# ci/generate writes this list, from each operatorAccount in policies/apis.
trustedControllers:
  - system:serviceaccount:quorate:quorate-operator
  - system:serviceaccount:kb-system:kubeblocks
  - system:serviceaccount:cockroach-operator-system:cockroach-operator-sa
  - system:serviceaccount:milvus-operator:milvus-operator

# Trusted whatever a policy lists, since refusing them leaves a deletion stuck halfway.
housekeepers:
  - system:serviceaccount:kube-system:generic-garbage-collector
  - system:serviceaccount:kube-system:namespace-controller
  - system:kube-controller-manager
