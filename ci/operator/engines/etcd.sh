# shellcheck shell=bash
# What the parts need to know of etcd. Each function asks the engine itself.
# shellcheck disable=SC2154,SC2034

release='{"version": "3.5.16", "image": "localhost/etcd:v3.5.16"}'
older_release='{"version": "3.4.23", "image": "localhost/etcd:v3.4.23"}'
forbidden_version=3.7.0
memory=256Mi more_memory=320Mi
setting=quota-backend-bytes setting_value=987654321
owned_setting=data-dir
client_port=2379
leadership=transferable
certificate_seconds=60

ask_etcd() { # HOST PATH [CURL_OPTION...]
  local scheme=http options=()
  if $tls; then
    scheme=https options=(--cacert "$work/secret/ca.crt" --cert "$work/secret/tls.crt" --key "$work/secret/tls.key")
  fi
  curl --silent --show-error --fail --max-time 10 "${options[@]}" "$scheme://$1:$client_port$2" "${@:3}"
}

etcdctl_at() { # HOST ARGUMENT...
  local options=(--endpoints "http://$1:$client_port")
  if $tls; then
    options=(--endpoints "https://$1:$client_port" --cacert "$work/secret/ca.crt" --cert "$work/secret/tls.crt" --key "$work/secret/tls.key")
  fi
  [[ ! -e $work/secret/password ]] || options+=(--user "root:$(<"$work/secret/password")")
  timeout 60 etcdctl "${options[@]}" --write-out json "${@:2}"
}

hashes_agree() { # HOST...
  local host
  said=$(for host in "$@"; do etcdctl_at "$host" endpoint hashkv; done | jq --slurp --compact-output 'map(.[0].HashKV.hash)') &&
    jq --exit-status "length == $# and (unique | length) == 1" <<<"$said" >/dev/null
}

leads() { ask_etcd "$1" /v3/maintenance/status --data '{}' | jq --exit-status '.leader == .header.member_id' >/dev/null; }
setting_of() { ask_etcd "$1" /metrics | awk '$1 == "etcd_server_quota_backend_bytes" { printf "%.0f", $2 }'; }
version_of() { ask_etcd "$1" /version | jq --raw-output .etcdserver; }

make_leader() { switch_to "$1"; }
