#!/bin/bash
set -euo pipefail
shopt -s nullglob

# This shell stays the container's first process, since one that has no handler yet would miss the signal.
trap 'kill $! 2>/dev/null && wait $! || true; exit 143' TERM

refuse() {
  echo "$1" >&2
  echo "$1" >/dev/termination-log
  exit 1
}
