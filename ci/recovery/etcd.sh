# shellcheck shell=bash disable=SC2154,SC2034
# How the parts recover-* read and write etcd.

image=localhost/etcd-with-client:v3.5.16
release=$(release_of $image)

put() { # HOST VALUE KEY...
  local key
  for key in "${@:3}"; do etcdctl_at "$1" put "$key" "$2" >"$work/last-write" || return; done
}

sync_with() { etcdctl_at "$1" get latest; }
members_of() { etcdctl_at "$1" member list | jq --raw-output '[.members[] | .name + (if .isLearner then "(learner)" else "" end)] | sort | join(" ")'; }
as_lines() { jq --raw-output '.kvs[]? | "\(.key | @base64d) \(.value | @base64d)"' "$@"; }

# What this member alone holds, as of the last write: FILE.keys has the keys and values, and FILE.state their revisions and its hash too.
read_own() { # HOST FILE
  local revision
  revision=$(jq .header.revision "$work/last-write")
  etcdctl_at "$1" get '' --prefix --consistency s --rev "$revision" | jq '{kvs}' >"$2.state" &&
    as_lines "$2.state" >"$2.keys" &&
    etcdctl_at "$1" endpoint hashkv --rev "$revision" | jq --exit-status '.[0].HashKV.hash' >>"$2.state"
}
