# shellcheck shell=bash
# What the checks do to their own pods and volumes, from the lab's node.
# shellcheck disable=SC2154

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

# The webhook lets a claim go only once the last disruption is over.
delete_claim() { # POD
  await try k delete persistentvolumeclaim "data-$1" --wait=false
  must k delete pod "$1" --ignore-not-found --wait=false
}

await_replacement_of() { await_cluster "condition(\"Ready\") and (members | index([\"$1\"]) | not)"; }

comes_back() { # POD: deletes it, and waits for a new one on the same claim
  local pod claim
  pod=$(uid_of pod "$1")
  claim=$(uid_of persistentvolumeclaim "data-$1")
  must k delete pod "$1" --wait=false
  await_pod ".metadata.name == \"$1\" and .metadata.uid != \"$pod\" and condition(\"Ready\")"
  expect "the claim of $1" "$(uid_of persistentvolumeclaim "data-$1")" "$claim"
}
