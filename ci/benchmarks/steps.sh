# shellcheck shell=bash
# The words that the benchmarks are written in. A subject's runs are the lines of $scratch/NAME.
# shellcheck disable=SC2154,SC2034

median() { # NAME COLUMN
  cut -d ' ' -f "$2" "$scratch/$1" | sort -n | awk '{ runs[NR] = $1 } END { print runs[int(NR / 2) + 1] }'
}
largest() { cut -d ' ' -f "$2" "$scratch/$1" | sort -n | tail -n 1; }                 # NAME COLUMN
ratio() { jq -n "$(median "$1" "$3") / $(median "$2" "$3") * 100 | round / 100"; }     # NAME OTHER COLUMN
peak_mebibytes() { awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/$1/status"; }        # PID

# The targets are for the shipped runtime. With QUORATE_BENCH_RUNTIME=checkout, a benchmark runs ./quorate on the machine's own Java.
quorate=./quorate
use_runtime() {
  if [[ ${QUORATE_BENCH_RUNTIME:-shipped} == shipped ]]; then
    ci/bundle >/dev/null
    quorate=$PWD/target/bundle/bin/quorate
  fi
  # Each has a cache to train first.
  for command in lint fix webhook; do "$quorate" $command --help >/dev/null; done
  "$quorate" lint --base HEAD --help >/dev/null
}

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

plain_etcd=$PWD/ci/benchmarks/plain-etcd.yaml
etcd_ensembles() { # COUNT
  awk -v count="$1" '{ text = text $0 "\n" } END { for (n = 0; n < count; n++) { copy = text; gsub(/plain/, "db" n "x", copy); printf "---\n%s", copy } }' "$plain_etcd"
}

new_certificate() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=bench \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$scratch/key" -out "$scratch/cert" 2>/dev/null
}

# Leaves its process in $webhook.
start_webhook() { # OPTION...
  "$quorate" webhook --bind 127.0.0.1 --port 18443 --tls-cert "$scratch/cert" --tls-key "$scratch/key" --shutdown-delay 0 "$@" \
    >"$scratch/quorate.log" 2>&1 &
  webhook=$!
  call https://127.0.0.1:18443/readyz >/dev/null || fail "the webhook did not start: $(cat "$scratch/quorate.log")"
}

call() { curl -sSf --retry 120 --retry-delay 1 --retry-connrefused --cacert "$scratch/cert" "$@" 2>/dev/null; }
allows() { call --json @- "$1" | jq .response.allowed; } # URL, with the review on standard input

# Posts ten a second over one connection, and records the milliseconds of each, the handshake aside.
# Not from time_pretransfer, which curl may take only after a server on its core has answered.
trickle() { # NAME URL COUNT [REVIEW]
  curl -sSf --cacert "$scratch/cert" --http1.1 --rate 10/s ${4:+--json "@$4"} "$2?[1-$3]" --write-out '%{stderr}%{time_total} %{time_appconnect}\n' 2>&1 >/dev/null |
    awk '{ printf "%.2f\n", ($1 - $2) * 1000 }' >>"$scratch/$1"
}

load() { # URL SECONDS REVIEW...: prints requests a second, p99 in ms and failures
  wrk -t1 -c16 -d"$2s" -s ci/benchmarks/post.lua "$1" -- "${@:3}" | sed -n 's/^result //p'
}
