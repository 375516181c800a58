# shellcheck shell=bash
# The words that the checks on the lab are written in. Each step leaves its command's output in $said.

lab=${QUORATE_LAB:-/var/tmp/quorate-lab}
# The one way onto another cluster: ci/operator/on-images sets this.
elsewhere=${QUORATE_ELSEWHERE:-false}
$elsewhere || [[ ${KUBECONFIG:-} == "$lab/kubeconfig" ]] || fail "run this through ci/lab exec"

said=
passed() { printf 'ok %3d s: %s%s\n' "$SECONDS" "${heading:-}" "$*"; }

try() { said=$("$@" 2>&1); }
must() { try "$@" || fail "$*: $said"; }
says() { [[ $said == *"$1"* ]] || fail "expected \"$1\" in: $said"; }

await() { # COMMAND...: until it succeeds
  local deadline=$((SECONDS + ${QUORATE_PATIENCE:-180}))
  until "$@"; do
    ((SECONDS < deadline)) || fail "timed out on: $*; last output: $said"
    sleep 0.3
  done
}

fails_with() { ! try "${@:2}" && [[ $said == *"$1"* ]]; }
prints() { try "${@:2}" && [[ $said == *"$1"* ]]; }
prints_nothing() { try "$@" && [[ -z $said ]]; }
is_refused() { fails_with "denied the request" "${@:2}" && [[ $said == *"$1"* ]]; }
refused() { is_refused "$@" || fail "expected $1 to refuse: ${*:2}; got: $said"; }

# Runs the command that the last refusal printed, as a user would paste it.
waive_as_printed() {
  local command
  command=$(grep -m 1 '^ *kubectl annotate' <<<"$said") || fail "no waiver command in: $said"
  must bash -c "$command"
}

has_event() { # NAMESPACE REASON TEXT
  prints "$3" kubectl -n "$1" get events --field-selector "reason=$2" -o jsonpath='{.items[*].message}'
}

# For what kubectl cannot send, or not quickly enough.
# shellcheck disable=SC2034
api_server=https://10.88.0.1:6443
as_admin() { # CURL OPTION...
  curl --silent --show-error --max-time 60 --cacert "$lab/ca.crt" --cert "$lab/admin.crt" --key "$lab/admin.key" \
    --header "Content-Type: ${content_type:-application/json}" "$@"
}

new_namespace() { # NAME [MODE]
  jq -n --arg name "$1" --arg mode "${2:-}" '{apiVersion: "v1", kind: "Namespace",
    metadata: {name: $name, labels: (if $mode == "" then {} else {"quorate.dev/mode": $mode} end)}}' |
    kubectl create --validate=false -f - >/dev/null
}

process_of() { ctr --namespace k8s.io tasks list | awk -v id="${1#containerd://}" '$1 == id { print $2 }'; } # CONTAINER_ID

# The rules are in the pod's own network namespace, and end with it.
firewall_of() { nsenter --target "$1" --net iptables "${@:2}"; } # PID IPTABLES_ARGUMENT...
