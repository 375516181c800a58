# shellcheck shell=bash
# Starts the JVM, for the launcher of a checkout and for that of the archive.

fail() {
  echo "quorate: $1" >&2
  exit 2
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
command -v "$java" >/dev/null || fail "needs Java 17 or later, and cannot find $java"

# A run is too short to repay the optimising compiler or a concurrent collector, so the quick compiler starts early.
# What survives one collection is a parsed tree, which stays to the end.
# The JVM's own warnings would land in the report, so they are off.
flags=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn64m -Xms256m -XX:MaxTenuringThreshold=0
  -XX:Tier3InvocationThreshold=60 -XX:Tier3MinInvocationThreshold=30 -XX:Tier3CompileThreshold=500
  -XX:-UsePerfData -Xlog:disable -Xshare:auto)

start() { # JAR SERVER_OPTIONS CLASS_ARCHIVE ARGUMENT...
  # Java 17 takes the encoding of file names from the locale, which pipelines often lack or name without having it.
  [[ $OSTYPE != linux* ]] || export LC_ALL=C.UTF-8
  local screens=
  [[ ! -t 1 ]] || screens+=out
  [[ ! -t 2 ]] || screens+=err
  # A server runs for long enough to repay the optimising compiler, and keeps little. The image reads the same file.
  if [[ ${4:-} == webhook || ${4:-} == operator ]]; then
    flags=("@$2" -Xlog:disable)
  fi
  # Naming one that is missing would turn off the JDK's own too.
  [[ ! -e $3 ]] || flags+=("-XX:SharedArchiveFile=$3")
  local extra
  read -ra extra <<<"${QUORATE_JAVA_OPTS:-}"
  exec "$java" "${flags[@]}" -Dquorate.screens="$screens" \
    ${extra[@]+"${extra[@]}"} -jar "$1" "${@:4}"
}
