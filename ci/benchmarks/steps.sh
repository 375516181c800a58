# shellcheck shell=bash
# The words that the benchmarks are written in. A subject's runs are the lines of $scratch/NAME.
# shellcheck disable=SC2154,SC2034

median() { # NAME COLUMN
  cut -d ' ' -f "$2" "$scratch/$1" | sort -n | awk '{ runs[NR] = $1 } END { print runs[int(NR / 2) + 1] }'
}
largest() { cut -d ' ' -f "$2" "$scratch/$1" | sort -n | tail -n 1; }                 # NAME COLUMN
ratio() { jq -n "$(median "$1" "$3") / $(median "$2" "$3") * 100 | round / 100"; }     # NAME OTHER COLUMN
peak_mebibytes() { awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/$1/status"; }        # PID

missed=0 status=0 webhook=
target() { # WHAT FIGURE COMPARISON BOUND
  local verdict=holds
  jq -en "$2 $3 $4" >/dev/null || verdict=MISSED missed=$((missed + 1))
  printf '%-6s %s: %s (%s %s)\n' "$verdict" "$@"
}
conclude() { ((missed == 0)) || fail "$missed of the targets"; }

# Runs a whole process, and records its milliseconds, its MiB, and the processor's milliseconds with those of its children.
# Its output is in $scratch/report, and its exit code in $status.
timed() { # NAME COMMAND...
  local started=${EPOCHREALTIME/./} ended kibibytes user system
  status=0
  command time --quiet --format '%M %U %S' --output "$scratch/usage" "${@:2}" >"$scratch/report" 2>"$scratch/complaint" || status=$?
  ended=${EPOCHREALTIME/./}
  read -r kibibytes user system <"$scratch/usage"
  echo "$(((ended - started) / 1000)) $((kibibytes / 1024)) $(((10#${user/./} + 10#${system/./}) * 10))" >>"$scratch/$1"
}

new_certificate() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=bench \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$scratch/key" -out "$scratch/cert" 2>/dev/null
}

# Leaves its process in $webhook.
start_webhook() { # OPTION...
  ./quorate webhook --bind 127.0.0.1 --port 18443 --tls-cert "$scratch/cert" --tls-key "$scratch/key" --shutdown-delay 0 "$@" \
    >"$scratch/quorate.log" 2>&1 &
  webhook=$!
  call https://127.0.0.1:18443/readyz >/dev/null || fail "the webhook did not start: $(cat "$scratch/quorate.log")"
}

call() { curl -sSf --retry 120 --retry-delay 1 --retry-connrefused --cacert "$scratch/cert" "$@" 2>/dev/null; }
allows() { call --json @- "$1" | jq .response.allowed; } # URL, with the review on standard input

load() { # URL SECONDS REVIEW...: prints requests a second, p99 in ms and failures
  wrk -t1 -c16 -d"$2s" -s ci/benchmarks/post.lua "$1" -- "${@:3}" | sed -n 's/^result //p'
}
