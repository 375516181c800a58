# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Random changes and faults for QUORATE_SOAK_MINUTES (default 20), each round of them a change with a fault in its midst.
# The operator is killed only in the first quarter, so that one process lives long enough to show a leak.

seed=${QUORATE_SEED:-1} seconds=$((60 * ${QUORATE_SOAK_MINUTES:-20}))
RANDOM=$((seed + ${#engine}))
QUORATE_PATIENCE=400
declare -A done_times=()

pick() { local choices=("$@") && picked=${choices[RANDOM % $#]}; }
pick_member() { pick "${members[@]}"; }
count() { done_times[$1]=$((${done_times[$1]:-0} + 1)); }

random_change() {
  pick size size memory setting
  case $picked in
    size) change "{\"replicas\": $((${#members[@]} == 3 ? 5 : 3))}" ;;
    memory) change "$(with_memory "$((${more_memory%Mi} + RANDOM % 64))Mi")" ;;
    setting) change "{\"config\": {\"$setting\": $((setting_value + RANDOM % 1000))}}" ;;
  esac
  count changes
}

# A pod may just have gone with the change, which is no failure.
kill_member() {
  pick_member
  (signal KILL "$picked") 2>/dev/null || true
}
delete_member() { pick_member && must k delete pod "$picked" --ignore-not-found --force --grace-period 0; }

# Before the change, since it needs a pod that is sure to be there.
wipe_member() {
  pick_member
  local member=$picked
  wipe_files "$member"
  random_change
  await_replacement_of "$member"
}

# The leader, which is the worst one to lose. The change is made while it is cut off.
partition_leader() {
  local process
  process=$(process_of "$(container_of "$(status leader)")")
  exec {network}<"/proc/$process/ns/net"
  for chain in INPUT OUTPUT; do must firewall_of "$process" --append $chain --jump DROP; done
  await_cluster '[condition("Ready")] == []'
  random_change
  read_back
  must nsenter "--net=/proc/$BASHPID/fd/$network" iptables --flush
  exec {network}<&-
}

# Threads, sockets and MiB. Threads that have nothing to do end within a minute.
footprint() {
  local process
  process=$(process_of "$(operator_process)")
  echo "$(awk '/^Threads/ { print $2 }' "/proc/$process/status")" \
    "$(find "/proc/$process/fd" -lname 'socket:*' 2>/dev/null | wc -l)" \
    "$(awk '/^VmRSS/ { print int($2 / 1024) }' "/proc/$process/status")"
}

install_own_operator
create_cluster 3
started=$SECONDS faults=()
while ((SECONDS - started < seconds)); do
  # Each comes once before any comes again.
  ((${#faults[@]} > 0)) || faults=(kill_member delete_member wipe_member partition_leader)
  next=$((RANDOM % ${#faults[@]}))
  fault=${faults[next]} faults=("${faults[@]:0:next}" "${faults[@]:next+1}")
  if [[ $fault == kill_member || $fault == delete_member ]]; then
    random_change
    # Not a wait for anything: it chooses the moment of the fault.
    sleep $((RANDOM % 8))
  fi
  "$fault"
  count "$fault"
  if ((SECONDS - started < seconds / 4)); then
    kill_operator
    count kill_operator
    : >"$work/footprints"
  fi
  verify
  footprint >>"$work/footprints"
  passed "$fault: ${#members[@]} members, $acknowledged writes; the operator's threads, sockets and MiB: $(tail -n 1 "$work/footprints")"
done

((${#done_times[@]} == 6)) || fail "too slow to try every fault: only ${!done_times[*]}"
passed "converged each time, with seed $seed:$(for name in "${!done_times[@]}"; do printf ' %s %d' "$name" "${done_times[$name]}"; done)"

# The most of the second half of its life, against the most of the first.
said=$(jq -Rnc '[inputs | split(" ") | map(tonumber)] | [.[:length / 2 | floor], .[length / 2 | floor:]] | map(transpose | map(max))' "$work/footprints")
jq -e '.[0] as [$threads, $sockets, $memory] | .[1] | .[0] <= $threads + 10 and .[1] <= $sockets + 10 and .[2] <= $memory * 1.15' <<<"$said" >/dev/null ||
  fail "threads, sockets or MiB grew: $said"
passed "the operator's threads, sockets and MiB stayed flat: $said"
