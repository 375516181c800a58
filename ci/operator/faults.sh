# shellcheck shell=bash
# What the checks do to their own pods and volumes, from the lab's node.
# shellcheck disable=SC2154,SC2034

container_of() { k get pod "$1" -o jsonpath='{.status.containerStatuses[0].containerID}'; }
signal_container() { must ctr --namespace k8s.io tasks kill --all --signal "SIG$1" "${2#containerd://}"; } # SIGNAL ID
signal() { signal_container "$1" "$(container_of "$2")"; }                                              # SIGNAL POD

# The pod and its claim stay, and the kubelet starts the engine again on an empty volume.
wipe_files() { # POD
  local uid container
  uid=$(uid_of persistentvolumeclaim "data-$1")
  container=$(container_of "$1")
  [[ -n $(ls -A "$lab/volumes/${uid:?}") ]] || fail "the volume of $1 holds no data"
  signal_container STOP "$container"
  find "$lab/volumes/$uid" -mindepth 1 -delete
  signal_container KILL "$container"
}

# Sets $survivor, and $lost to the other members, with the leader last.
choose_survivor() { # leader|follower
  await leader_agrees
  local leader=$said
  mapfile -t lost < <(names pods | tr ' ' '\n' | grep -vxF "$leader")
  survivor=$leader
  if [[ $1 == follower ]]; then survivor=${lost[-1]} lost[-1]=$leader; fi
}

new_claim() { # NAME: sets $volume to its folder
  must k create -f - <<END
{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "$1"},
 "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}
END
  volume=$lab/volumes/$(uid_of persistentvolumeclaim "$1")
  await test -d "$volume"
}

# The webhook lets a claim go only once the last disruption is over.
delete_claim() { # POD
  await try k delete persistentvolumeclaim "data-$1" --wait=false
  must k delete pod "$1" --ignore-not-found --wait=false
}

await_replacement_of() { await_cluster "condition(\"Ready\") and (members | index([\"$1\"]) | not)"; }

comes_back() { # POD: deletes it once the webhook allows that, and waits for a new one on the same claim
  local pod claim
  pod=$(uid_of pod "$1")
  claim=$(uid_of persistentvolumeclaim "data-$1")
  await try k delete pod "$1" --wait=false
  await_pod ".metadata.name == \"$1\" and .metadata.uid != \"$pod\" and condition(\"Ready\")"
  expect "the claim of $1" "$(uid_of persistentvolumeclaim "data-$1")" "$claim"
}

operator_process() { operator_pods -o jsonpath='{.items[0].status.containerStatuses[0].containerID}'; }
is_another_operator() { try operator_process && [[ -n $said && $said != "$1" ]]; }

# Of a part's own release.
kill_operator() {
  local process
  process=$(operator_process)
  if $elsewhere; then
    must k delete --force --grace-period 0 "$(operator_pods -o name)"
  else
    signal_container KILL "$process"
  fi
  await is_another_operator "$process"
}

is_running_operator() { is_another_operator "$1" && process=$said && pid=$(process_of "$process") && [[ -n $pid ]]; }
watch_operator() { await is_running_operator '' && seen=$(stat --format %s "$lab/log/audit.log"); }

# After watch_operator. Sets $written to the operator's next change of one of these, and returns when another operator runs.
kill_after_write() { # RESOURCE|RESOURCE... [OBJECT_WHOSE_FIRST_WRITE_IS_SPARED [HOW_MANY]]
  local log write spare=${3:-1}
  write="\"requestURI\":\"[^\"?]*/($1)(?![^\"]*dryRun).*\"username\":\"$(operator_user)\""
  exec {log}< <(exec timeout "${QUORATE_PATIENCE:-180}" tail --follow --bytes "+$((seen + 1))" "$lab/log/audit.log")
  said=$(grep --max-count 1 --perl-regexp "$write" <&"$log") || fail "the operator wrote nothing"
  while [[ -n ${2:-} && $said == *"/$2"[\"?]* ]] && ((spare-- > 0)); do
    said=$(grep --max-count 1 --perl-regexp "$write" <&"$log") || fail "the operator wrote only once"
  done
  kill -KILL "$pid"
  kill $!
  exec {log}<&-
  written=$(field '"\(.verb) \(.objectRef.name)"')
  seen=$(stat --format %s "$lab/log/audit.log")
  # A new pod has no back-off, and without the Lease it need not wait for the old one's to run out.
  must k delete --force --grace-period 0 "$(operator_pods -o name)" "lease/$(operator_name)"
  await is_running_operator "$process"
}

# Each edit of the spec makes a new generation, and each of the record a conflict for whoever has read it.
keep_editing() {
  local edit=0 patch=(--request PATCH --header 'Content-Type: application/merge-patch+json' --rate 4/s --silent
    --unix-socket "$work/api" --output /dev/null --output /dev/null --write-out '%{http_code}\n')
  until [[ -e $work/stop ]]; do
    edit=$((edit + 1))
    curl "${patch[@]}" --data "{\"spec\": {\"progressDeadlineSeconds\": $((200 + edit))}}" \
      "http://localhost/apis/quorate.dev/v1alpha1/namespaces/$namespace/quorumclusters/$cluster?fieldManager=editor-[1-2]"
    curl "${patch[@]}" --data "{\"metadata\": {\"annotations\": {\"edit\": \"$edit\"}}}" \
      "http://localhost/api/v1/namespaces/$namespace/configmaps/$cluster-record?fieldManager=editor-[1-2]"
  done
}

start_editing() {
  kubectl proxy --unix-socket "$work/api" >/dev/null &
  helpers+=("$!")
  await test -S "$work/api"
  keep_editing >"$work/edits" &
  editor=$!
  helpers+=("$editor")
}

stop_editing() {
  touch "$work/stop"
  wait "$editor"
  expect "the answers to the other writer" "$(sort -u "$work/edits")" 200
}
