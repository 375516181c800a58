# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The hook's verdict beside what Argo CD then really does. Neither the hook nor the webhook stops these syncs.

new_repository options
folder=$lab/git/options
must kubectl label namespace options quorate.dev/mode=warn
sed 's/args: \[argocd-hook,/& --fail-on=never,/' ci/argocd/hook/job.yaml >"$folder/job.yaml"

# It has no members, so it is healthy at once.
ensemble() { # NAME [ANNOTATIONS [SERVICE]]
  cat >"$folder/$1.yaml" <<END
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: $1, annotations: {${2:-}}}
spec:
  replicas: 0
  serviceName: ${3:-first}
  selector: {matchLabels: {app: $1}}
  template:
    metadata: {labels: {app: $1}}
    spec:
      containers:
        - {name: etcd, image: "localhost/etcd:v3.4.23", args: [--data-dir=/data], volumeMounts: [{name: data, mountPath: /data}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
END
}
with() { echo "argocd.argoproj.io/sync-options: '$1'"; }
identities() { k get statefulsets -o json | jq -r '.items[].metadata | select(.deletionTimestamp | not) | "\(.name) \(.uid)"' | sort; }

deletes() { # NAMES PHASE [REQUEST]
  local before really foretold
  before=$(identities)
  commit && start_sync "${@:3}" && sync_ends "$2"
  really=$(comm -23 <(echo "$before") <(identities) | cut -d ' ' -f 1 | sort | xargs)
  # What it says of a new object is about the syncs to come.
  foretold=$(sed -En 's,.*  (error|warning)  cluster-deletion  StatefulSet options/,,p' <<<"$said" | sort | join - <(cut -d ' ' -f 1 <<<"$before") | xargs)
  [[ $really == "$1" ]] || fail "Argo CD deleted \"$really\", and not \"$1\""
  [[ $foretold == "$1" ]] || fail "the hook foretold \"$foretold\", and not \"$1\": $said"
}

ensemble kept
ensemble pruned "$(with Prune=true)"
ensemble demoted "$(with Prune=true)"
ensemble live "$(with Force=true,Replace=true)"
ensemble refused "$(with Force=true)"
ensemble accepted "$(with Force=true)"
ensemble replaced "$(with Replace=true)"
ensemble plain
ensemble hook 'argocd.argoproj.io/hook: Sync'
commit
await try api projects/default/roles/quorate/token --data '{"expiresIn": 86400}'
token=$(jq -r .token <<<"$said") give_token
new_application '{source: {repoURL: $url, path: "."}, syncPolicy: {syncOptions: ["Prune=false", "Force=true"]}}'
deletes '' Succeeded
says "the token's expiry is"
passed "a token with an end works, and the hook says when that is near"

rm "$folder"/{kept,pruned}.yaml
ensemble demoted 'helm.sh/hook: test'
ensemble live
ensemble refused '' second
ensemble accepted "$(with Force=true), edited: again"
deletes 'demoted hook live pruned refused' Succeeded
passed "the hook foretells what Prune, the live object's options, Force alone and a hook's policy delete"

rm "$folder"/{demoted,hook}.yaml
edit plain.yaml 's/storage: 1Gi/storage: 2Gi/'
ensemble idle "$(with Force=true,Replace=true)"
deletes 'plain replaced' Succeeded '{$revision, strategy: {hook: {force: true}}}'
passed "and what a sync with --force deletes"

ensemble accepted "$(with Force=true,ServerSideApply=true)" second
ensemble replaced "$(with Replace=true)" second
deletes '' Failed '{$revision, syncOptions: {items: ["ApplyOutOfSyncOnly=true"]}}'
passed "Replace alone, Force on the server's side, and both on an object that is left alone delete nothing"
