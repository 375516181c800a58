# shellcheck shell=bash disable=SC2154,SC2034,SC2016,SC2119
# Defragment shrinks etcd's databases, one at a time and the leader's last.

sizes() { for member in "${members[@]}"; do ask_etcd "$(host_of "$member")" /v3/maintenance/status --data '{}' | jq --raw-output .dbSize; done | sort -n; }
service=$cluster.$namespace.svc

create_cluster 3
for _ in {1..12}; do head --bytes 1000000 /dev/zero | etcdctl_at "$service" put filler >/dev/null; done
must etcdctl_at "$service" del filler
must etcdctl_at "$service" compact --physical "$(field .header.revision)"
verify 0 1 2
running=$(processes) leader=$(status leader) before=$(sizes | head -n 1)

ask shrink Defragment
ends shrink Succeeded
verify 0 1 2
after=$(sizes | tail -n 1)
((after * 4 < before)) || fail "the largest database has $after bytes, and the smallest had $before"
expect "the members' processes" "$(processes)" "$running"

turns=$(for member in "${members[@]}"; do
  k logs --timestamps "$member" | sed -n -E "s/^(\S+) .*\"msg\":\"(starting defragment|finished defragment)\".*/\1 $member/p"
done | sort | cut -d ' ' -f 2 | uniq | xargs)
expect "the turns in etcd's own logs" "$(wc -w <<<"$turns") ${turns##* }" "3 $leader"
passed "$turns shrink in turn from $before to $after bytes, with no restart, and the longest time between two writes is $stall ms"
