# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# The words for a lost quorum and for Recover, under the writer. They act on $survivor, and on the others, which are $lost.
# shellcheck source=ci/operator/backups.sh
source ci/operator/backups.sh

consent='{"acceptDataLoss": true}'

# A write to a bare majority needs the survivor. So it has every acknowledged write, and the first to freeze has not.
freeze_lost() {
  local member minority=$((${#lost[@]} / 2))
  for member in "${lost[@]:0:minority}"; do signal STOP "$member"; done
  await next_write
  await next_write
  for member in "${lost[@]:minority}"; do signal STOP "$member"; done
  if [[ $engine == etcd ]]; then
    last_revision=$(ask_etcd "$(host_of "$survivor")" /v3/maintenance/status --data '{}' | jq --raw-output .header.revision)
  fi
}

lose_files() {
  local member
  freeze_lost
  for member in "${lost[@]}"; do wipe_files "$member"; done
  await_cluster "condition(\"Degraded\") | .reason == \"QuorumLost\" and (.message | contains(\"Too few members have data ($survivor)\"))"
}

inventory() { identities pods,persistentvolumeclaims,jobs | sort; }

nothing_happens() { # EARLIER_INVENTORY
  ask unasked Recover
  ends unasked Failed NoConsent
  await_degraded QuorumLost
  says "quorate recover $cluster"
  expect "the pods, claims and Jobs" "$(inventory)" "$1"
  passed "without consent no pod, claim or Job is made or deleted"
}

checksum_of() { find "$1" -type f -exec sha256sum {} + | sort; } # FOLDER

# Notes what the survivor's volume holds once it has stopped.
watch_survivor() {
  survivor_claim=$(uid_of persistentvolumeclaim "data-$survivor")
  { k wait --for delete --timeout 20m "pod/$survivor" >/dev/null && checksum_of "$lab/volumes/$survivor_claim" >"$work/stopped"; } &
  noting=$!
  helpers+=("$noting")
}

is_recovered() { # WHAT [MEMBER_WHOSE_CLAIM_STAYS...]
  local operation consented first_write
  operation=$(operations 'map(select(.spec.acceptDataLoss)) | max_by(.metadata.creationTimestamp).metadata.name')
  await_object '.status.phase | IN("Succeeded", "Failed")' quorumoperation "$operation"
  says "Recovered from $survivor at"
  consented=$(field '.metadata.creationTimestamp | fromdate')
  await next_write
  tell_client "first-after $consented"
  first_write=$((answer[1] - consented))
  kept_claims=("$survivor" "${@:2}")
  verify
  list_acknowledged >"$work/promised"
  stop_client
  members_agree
  revisions_go_on
  wait "$noting"
  expect "the survivor's claim" "$(uid_of persistentvolumeclaim "data-$survivor")" "$survivor_claim"
  checksum_of "$lab/volumes/$survivor_claim" | diff "$work/stopped" - >&2 || fail "the survivor's volume has changed"
  passed "$1: ${members[*]} hold the same data, with all $(wc -l <"$work/promised") writes," \
    "and the first write came $first_write s after the consent"
}
