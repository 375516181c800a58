# shellcheck shell=bash
# Starts the JVM, for the launcher of a checkout and for that of the archive.
# They first set $jar, $options (the folder of cli.options), $server_options and $caches.
# shellcheck disable=SC2154

fail() {
  echo "quorate: $1" >&2
  exit 2
}

java=${jar%/*}/runtime/bin/java
[[ -x $java ]] || java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! hash "$java" 2>/dev/null || [[ $java == */* && ! -x $java ]]; then fail "needs Java 17 or later, and cannot find $java"; fi
[[ $java == */* ]] || java=${BASH_CMDS[java]:-$(command -v java)}
# Java 17 takes the encoding of file names from the locale, which pipelines often lack or name without having it.
[[ $OSTYPE != linux* ]] || export LC_ALL=C.UTF-8

# A JVM loads all of a cache as it starts, so each kind of work has its own. Sets $work and $flags.
choose_work() { # COMMAND
  case $1 in
    lint) work=lint flags=("@$options/cli.options") ;;
    # A server runs for long enough to repay the optimising compiler, and keeps little.
    webhook | operator | scanner) work=server flags=("@$server_options") ;;
    *) work=commands flags=("@$options/cli.options") ;;
  esac
  # Fewer page faults save a tenth of a run. Other systems' JVMs reject the option.
  [[ $OSTYPE != linux* || $work == server ]] || flags+=(-XX:+UseTransparentHugePages)
}

same_time() { [[ -e $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]; }

# A cache has the time of its jar, and its stamp that of its JVM. The JVM does not notice every change to a cache, but the time shows it.
has_tried_training() {
  local stamped
  same_time "$caches/$work.stamp" "$java" || return
  if [[ -e $caches/$work.aot ]]; then
    same_time "$caches/$work.aot" "$jar"
  else
    read -r stamped <"$caches/$work.stamp" && [[ $stamped == "$jar" ]] && { [[ ! -e $caches/$work.jsa ]] || same_time "$caches/$work.jsa" "$jar"; }
  fi
}

# Java 25 makes an ahead-of-time cache, and older ones an archive of classes. Without either, Quorate is only slower.
# The stamp comes first, so that a failure is not repeated. In a Git hook, the environment would lead to the user's repository.
train() {
  local cache=$caches/$work made='' jvm=(env -i "PATH=$PATH" "LC_ALL=${LC_ALL:-}" "$java" "${flags[@]}" -cp "$jar")
  mkdir -p "$caches" && rm -f "$cache".{aot,jsa} && echo "$jar" >"$cache.stamp" && touch -r "$java" "$cache.stamp" || return 0
  if "${jvm[@]}" "@$options/aot.options" "-XX:AOTCacheOutput=$cache.$$" dev.quorate.cli.Training "$work"; then
    made=aot
  elif "${jvm[@]}" "-XX:DumpLoadedClassList=$cache.$$.config" dev.quorate.cli.Training "$work" &&
    "${jvm[@]}" -Xshare:dump "-XX:SharedClassListFile=$cache.$$.config" "-XX:SharedArchiveFile=$cache.$$"; then
    made=jsa
  fi
  if [[ -n $made ]] && touch -r "$jar" "$cache.$$"; then mv -f "$cache.$$" "$cache.$made" || true; fi
  rm -f "$cache.$$" "$cache.$$.config"
} </dev/null >/dev/null 2>&1

start() { # ARGUMENT...
  local screens='' extra=() cache=$caches/$work
  [[ ! -t 1 ]] || screens+=out
  [[ ! -t 2 ]] || screens+=err
  # Naming one that is missing would turn off the JDK's own too.
  if same_time "$cache.stamp" "$java"; then
    ! same_time "$cache.aot" "$jar" || flags+=("@$options/aot.options" "-XX:AOTCache=$cache.aot")
    ! same_time "$cache.jsa" "$jar" || flags+=("-XX:SharedArchiveFile=$cache.jsa")
  fi
  [[ -z ${QUORATE_JAVA_OPTS:-} ]] || read -ra extra <<<"$QUORATE_JAVA_OPTS"
  exec "$java" "${flags[@]}" -Dquorate.screens="$screens" ${extra[@]+"${extra[@]}"} -cp "$jar" dev.quorate.cli.Main "$@"
}
