# shellcheck shell=bash
# Sourced by the scripts in ci/, which then run from the top of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export QUORATE_TOOLS=${QUORATE_TOOLS:-/opt/quorate-tools}
export PATH=$QUORATE_TOOLS/bin:$PATH

fail() {
  echo "FAILED: ${heading:-}$*" | tee --append "${causes:-/dev/null}" >&2
  exit 1
}

need() {
  local program
  for program in "$@"; do
    type -P "$program" >/dev/null || fail "$program is not installed; run ci/install"
  done
}

# Sets $scratch to a folder that is removed when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# Prints the folder of the JDK that the image and the self-contained archive carry.
current_jdk() {
  local jdk
  for jdk in "${QUORATE_JDK:-}" /usr/lib/jvm/*-25-* "$QUORATE_TOOLS/jdk/lib/jvm"; do
    [[ -z $jdk || ! -x $jdk/bin/jlink ]] || { echo "$jdk" && return; }
  done
  return 1
}
