# shellcheck shell=bash
# Starts the JVM, for the launcher of a checkout and for that of the archive.

fail() {
  echo "quorate: $1" >&2
  exit 2
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! hash "$java" 2>/dev/null || [[ $java == */* && ! -x $java ]]; then fail "needs Java 17 or later, and cannot find $java"; fi
[[ $java == */* ]] || java=${BASH_CMDS[java]:-$(command -v java)}

# An archive of the classes that a run loads halves start-up. It fits one JVM and one jar, which its stamp records.
has_tried_archive() { # JAR ARCHIVE
  local stamped
  [[ -e $2.stamp && ! $2.stamp -nt $java && ! $2.stamp -ot $java ]] && read -r stamped <"$2.stamp" && [[ $stamped == "$1" ]]
}

# The stamp comes first, so that a failure is not repeated. Without an archive, Quorate is only slower.
archive_classes() { # JAR ARCHIVE CLASS_LIST
  rm -f "$2" && echo "$1" >"$2.stamp" && touch -r "$java" "$2.stamp" || return 0
  if "$java" -XX:+UseSerialGC -Xshare:dump -XX:SharedClassListFile="$3" -XX:SharedArchiveFile="$2.$$" -cp "$1"; then
    mv -f "$2.$$" "$2" || true
  fi
  rm -f "$2.$$"
} </dev/null >/dev/null 2>&1

start() { # JAR CLI_OPTIONS SERVER_OPTIONS ARCHIVE ARGUMENT...
  # Java 17 takes the encoding of file names from the locale, which pipelines often lack or name without having it.
  [[ $OSTYPE != linux* ]] || export LC_ALL=C.UTF-8
  local screens='' flags=("@$2") extra=()
  # Fewer page faults save a tenth of a run. Other systems' JVMs reject the option.
  [[ $OSTYPE != linux* ]] || flags+=(-XX:+UseTransparentHugePages)
  [[ ! -t 1 ]] || screens+=out
  [[ ! -t 2 ]] || screens+=err
  # A server runs for long enough to repay the optimising compiler, and keeps little.
  [[ ${5:-} != webhook && ${5:-} != operator && ${5:-} != scanner ]] || flags=("@$3" -Xlog:disable)
  # Naming one that is missing would turn off the JDK's own too.
  [[ ! -e $4 ]] || flags+=("-XX:SharedArchiveFile=$4")
  [[ -z ${QUORATE_JAVA_OPTS:-} ]] || read -ra extra <<<"$QUORATE_JAVA_OPTS"
  exec "$java" "${flags[@]}" -Dquorate.screens="$screens" ${extra[@]+"${extra[@]}"} -cp "$1" dev.quorate.cli.Main "${@:5}"
}
