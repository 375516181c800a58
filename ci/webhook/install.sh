# shellcheck shell=bash
# Installs in audit mode, as docs/install.md advises, and checks how requests are routed to each mode.
: "${said?}"

must kubectl apply -f webhook/namespace.yaml
helm_release --set mode=audit --wait
await prints ready=2 kubectl -n quorate get deployment quorate -o jsonpath='ready={.status.readyReplicas}'
passed "Helm installs two replicas under the restricted Pod Security level"

await every_replica_shows '^quorate_certificate_expiry_timestamp_seconds.* [1-9]'
await bundles_agree
passed "replicas that start together serve certificates that both configurations trust"

new_namespace enforced enforce
new_namespace warned warn
new_namespace audited audit
new_namespace misspelt enforcing
await is_enforced enforced
says "quorate.dev/waive"
await prints implausible-resources offer_bad warned
for namespace in default audited misspelt; do
  must offer_bad $namespace
  [[ $said != *implausible-resources* ]] || fail "audit mode spoke up in $namespace: $said"
done
passed "a namespace's label chooses enforce, warn or audit, and the default takes the rest"

statefulset kept etcd:v3.5.16 600m | must kubectl -n audited create -f -
await has_event audited WouldRefuse implausible-resources
prints_nothing kubectl -n enforced get events -o name || fail "a dry run left an Event: $said"
passed "audit mode leaves an Event, and a dry run leaves none"

for namespace in kube-system quorate; do
  must kubectl label namespace $namespace quorate.dev/mode=enforce
done
# Once the label counts for a namespace labelled later, it counts for those two.
enforce_in misspelt
must offer_bad kube-system
must offer_bad quorate
passed "kube-system and its own namespace are exempt"

for right in 'list secrets' 'get secret/other -n quorate' 'update statefulsets' 'delete pods' \
  'patch validatingwebhookconfigurations/other'; do
  read -ra words <<<"$right"
  fails_with no kubectl auth can-i "${words[@]}" --as system:serviceaccount:quorate:quorate || fail "it may $right"
done
passed "its account cannot read other Secrets or change workloads"
