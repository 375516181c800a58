# shellcheck shell=bash disable=SC2154,SC2034
# The words that the checks on Argo CD are written in. Each Application has a repository and a namespace of its name.
# shellcheck source=ci/steps.sh
source ci/steps.sh

argocd_server=10.88.0.1:8080
app='' session=''

api() { curl --silent --show-error --fail-with-body --max-time 60 --cacert "$lab/ca.crt" --header "Authorization: Bearer $session" \
  --header 'Content-Type: application/json' "https://$argocd_server/api/v1/$1" "${@:2}"; }
application() { kubectl -n argocd get application "$app" -o "jsonpath={$1}"; }
k() { kubectl --namespace "$app" "$@"; }
repository() { git -C "$lab/git/$app" -c user.name=Test -c user.email=test@example.com "$@"; }
edit() { sed -i "$2" "$lab/git/$app/$1"; } # FILE SCRIPT
commit() { repository add --all && repository commit --quiet --allow-empty --message Change; }

# Adds the health checks and the hook's role. Sets $session, and the hook's $token.
prepare_argocd() {
  must kubectl -n argocd patch configmap argocd-cm --type merge --patch-file ci/argocd/health.yaml
  await try kubectl -n argocd patch appproject default --type merge --patch-file ci/argocd/project.yaml
  await try kubectl -n argocd get secret argocd-initial-admin-secret -o 'jsonpath={.data.password}'
  await try api session --data "$(jq -n --arg password "$(base64 -d <<<"$said")" '{username: "admin", $password}')"
  session=$(jq -r .token <<<"$said")
  await try api projects/default/roles/quorate/token --data '{}'
  token=$(jq -r .token <<<"$said")
}

new_repository() { # NAME
  app=$1
  git init --quiet --initial-branch main "$lab/git/$app"
  new_namespace "$app"
}

new_application() { # SPEC
  must kubectl create -f - < <(jq -n --arg name "$app" --arg url "git://10.88.0.1/$app" '{
    apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata: {$name, namespace: "argocd"},
    spec: ({project: "default", destination: {server: "https://kubernetes.default.svc", namespace: $name}} + ('"$1"'))}')
}

give_token() {
  must k create secret generic quorate-argocd "--from-literal=token=$token" "--from-literal=server=$argocd_server" \
    "--from-file=ca.crt=$lab/ca.crt"
}

# Asks for the newest commit by its id, as a manual sync does, while Argo CD's last comparison is of an older one.
start_sync() { # [REQUEST]
  # shellcheck disable=SC2016
  local request='{$revision, prune: true}'
  await try api "applications/$app/sync" --data "$(jq -n --arg revision "$(repository rev-parse HEAD)" "${1:-$request}")"
}

has_ended() { try application '.operation}{.status.operationState.phase' && [[ $said =~ ^(Succeeded|Failed|Error)$ ]]; }

# Leaves the hook's log in $said.
sync_ends() { # PHASE
  await has_ended
  local phase=$said
  try k logs job/quorate || true
  [[ $phase == "$1" ]] || fail "the sync ended as $phase: $(application .status.operationState.message); the hook said: $said"
}

syncs() { commit && start_sync "$@" && sync_ends Succeeded; }
is_stopped() { commit && start_sync && sync_ends Failed && says "$1"; }

health_of() { api "applications/$app/resource-tree" | jq -r --arg kind "$1" '.nodes[]? | select(.kind == $kind).health.status'; }
