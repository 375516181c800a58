# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The words that the parts recover-* are written in. $work/promised has a line "KEY VALUE" for each key that the cluster must hold.
# shellcheck source=ci/recovery/page.sh
source ci/recovery/page.sh
# shellcheck source=ci/recovery/etcd.sh
source "ci/recovery/$engine.sh"

found_cluster() { # [SPEC]
  created=true
  must k create -f - < <(manifest 3 "$@")
  await_cluster 'condition("Ready")'
  if $tls; then fetch_client_secret; fi
  write_keys
}

# New keys, and a new value for an old one. They go through the Service, as a client's do.
batch=0
write_keys() {
  batch=$((batch + 1))
  local keys=("key-$batch-"{a,b} latest)
  await try put "$cluster.$namespace.svc" "value-$batch" "${keys[@]}"
  touch "$work/promised"
  sed --in-place '/^latest /d' "$work/promised"
  printf "%s value-$batch\n" "${keys[@]}" >>"$work/promised"
}

catch_up() { await try sync_with "$(host_of "$1")"; } # MEMBER

is_degraded() { # REASON [TEXT...]: and not Ready
  local text
  await_cluster "(condition(\"Degraded\") | .reason == \"$1\" and (.message | $(
    for text in "${@:2}"; do printf 'contains("%s") and ' "$text"; done
  ) true))"
  expect "Ready, while $1" "$(field 'any(.status.conditions[]; .type == "Ready" and .status == "True")')" false
}

# What must hold after each procedure. The page's own steps have waited for Ready, so the status is taken as it stands.
recovered() { # WHAT
  local member first listed
  must k get quorumcluster "$cluster" -o json
  expect "Degraded" "$(field '.status.conditions[] | select(.type == "Degraded").status')" False
  write_keys
  await_cluster 'condition("Ready") and .status.survives == 1'
  listed=$(field '[.status.members[].name] | sort | join(" ")')
  read -ra members <<<"$listed"
  expect "the number of members" "${#members[@]}" 3
  first=${members[0]}
  await try members_of "$(host_of "$first")"
  expect "the engine's members and the status" "$said" "$listed"
  await has_only "${members[@]}"
  await leader_agrees

  for member in "${members[@]}"; do
    catch_up "$member"
    await try read_own "$(host_of "$member")" "$work/$member"
    diff <(sort "$work/promised") <(sort "$work/$member.keys") >&2 || fail "$member does not hold just the promised keys"
    diff "$work/$first.state" "$work/$member.state" >&2 || fail "$first and $member hold different data"
  done
  passed "$1: $listed agree on $(wc -l <"$work/promised") keys"
}

# The lab has no VolumeSnapshot. A volume is a folder, and freezing its member makes the copy one of an instant.
volume_of() { echo "$lab/volumes/$(uid_of persistentvolumeclaim "$1")"; }
copy_volume() { cp --archive --sparse=always --no-target-directory "$(volume_of "data-$1")" "$work/copy-$1"; } # MEMBER

snapshot_volume() { # MEMBER
  local container
  catch_up "$1"
  container=$(container_of "$1")
  rm -rf "$work/copy-$1"
  signal_container STOP "$container"
  copy_volume "$1"
  signal_container CONT "$container"
}

claim_from_copy() { # CLAIM MEMBER
  local volume
  new_claim "$1"
  cp --archive --sparse=always --no-target-directory "$work/copy-$2" "$volume"
}

# Both freeze first, or the operator would replace one while the other still made a quorum.
lose_volumes() {
  local member
  catch_up "$survivor"
  for member in "${lost[@]}"; do signal STOP "$member"; done
  for member in "${lost[@]}"; do wipe_files "$member"; done
  is_degraded QuorumLost "Too few members have data ($survivor)"
}

regain_quorum() { # MEMBER
  local restored=$1
  # shellcheck disable=SC2317
  copy_survivor() {
    is_degraded QuorumLost
    copy_volume "$survivor"
  }
  # shellcheck disable=SC2317
  restore_claim() { claim_from_copy "data-$restored" "$restored"; }
  MEMBER=$restored follow 'With a survivor and a copy of a lost volume' copy_survivor restore_claim
}

# The copies are of different moments, the last member's the newest.
snapshot_each() {
  local member
  for member in $(names pods); do
    write_keys
    snapshot_volume "$member"
  done
}
save_objects() { follow "Saving the cluster's objects"; }
back_up() {
  save_objects
  snapshot_each
}

delete_resource() {
  waive cluster-deletion
  must k delete quorumcluster "$cluster" --timeout 3m
}
