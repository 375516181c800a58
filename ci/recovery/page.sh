# shellcheck shell=bash disable=SC2154,SC2016
# Runs the procedures of a page as they are written. A procedure is a heading with numbered steps.
page=docs/recovery.md

# Prints {HEADING: [the commands of each step]}. A step that is left to the reader has "".
procedures() {
  jq --raw-input --null-input 'reduce inputs as $line ({steps: {}};
    if .indent then
      if $line | test("^ *```$") then del(.indent) else .steps[.heading][-1] += $line[.indent:] + "\n" end
    elif $line | test("^#+ ") then .heading = ($line | sub("^#+ "; "")) | .open = false
    elif $line | test("^[0-9]+[.)] ") then .steps[.heading] += [""] | .open = true
    elif .open and ($line | test("^ +```sh$")) then .indent = ($line | index("`"))
    elif $line | test("^ *(```|~~~)") then error("under \"\(.heading)\", code is not the sh block of a numbered step")
    elif $line | test("^[^ ]") then .open = false
    else . end) | .steps' "$page"
}

# Each step's commands get a new shell, in $work, with CLUSTER and the caller's variables. Each step without any takes the next FUNCTION.
# With TYPED set, they run on a terminal where that line is typed.
follow() { # HEADING [FUNCTION...]
  local title=$1 steps commands number=0 shell=(sh -c 'exec bash -euo pipefail -c "$COMMANDS"')
  shift
  [[ -z ${TYPED:-} ]] || shell=(script --quiet --return --command "${shell[2]}" /dev/null)
  mapfile -d '' steps < <(procedures | jq --join-output --arg title "$title" '.[$title][]? + "\u0000"')
  ((${#steps[@]} > 0)) || fail "$page has no procedure \"$title\""
  cp "$KUBECONFIG" "$work/kubeconfig"
  must kubectl --kubeconfig "$work/kubeconfig" config set-context --current --namespace "$namespace"
  for commands in "${steps[@]}"; do
    number=$((number + 1))
    if [[ -n $commands ]]; then
      try env --chdir "$work" "KUBECONFIG=$work/kubeconfig" "CLUSTER=$cluster" "PATH=$PWD:$PATH" \
        "COMMANDS=$commands" timeout "${QUORATE_PATIENCE:-300}" "${shell[@]}" <<<"${TYPED:-}" ||
        fail "step $number of \"$title\" ended with $?: $said"
    else
      (($# > 0)) || fail "step $number of \"$title\" has no commands, and the test does not supply it"
      "$1"
      shift
    fi
  done
  (($# == 0)) || fail "\"$title\" has no step for $*"
  echo "$title" >>"$scratch/followed"
}
