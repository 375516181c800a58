# shellcheck shell=bash
# An API that only the chart's policy describes gets its rules and rights, and is judged with no restart.
: "${scratch:?}" "${said?}"

example=examples/engines/rqlite
must kubectl create -f - <<END
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: rqlites.db.example.com}
spec:
  group: db.example.com
  names: {kind: Rqlite, plural: rqlites}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
END
new_namespace db enforce
await try kubectl create -f $example/cases/operator-3-to-1/before.yaml
shrink=(db patch rqlite kv --type merge --patch '{"spec": {"nodes": 1}}' --dry-run=server)
must "${shrink[@]}"

helm_release --reuse-values --set-file policy=$example/.quorate.yaml
await is_refused scale-in-below-quorum "${shrink[@]}"
await every_replica_allows false rqlites db '{"apiVersion": "db.example.com/v1", "kind": "Rqlite", "metadata": {"name": "a"}, "spec": {"resources": {"limits": {"memory": "600m"}}}}'
must db patch rqlite kv --type merge --patch '{"spec": {"nodes": 5}}'
refused cluster-deletion db delete rqlite kv
# For this, the webhook must find the object in the cluster.
await fails_with 'denied the request' db create poddisruptionbudget kv --selector app=kv --max-unavailable 4 --dry-run=server
passed "an API from the policy: a cut to one, a deletion and a loose budget are refused, and 3 to 5 is admitted"
