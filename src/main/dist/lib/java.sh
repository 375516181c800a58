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

# Only a guess at what a run will load. A wrong one costs time. Sets $policy to the start of its text.
find_policy() { # ARGUMENT...
  local folder=$PWD/ file='' previous='' argument
  for argument; do
    [[ $previous != --policy && $argument != --policy=* ]] || file=${argument#--policy=}
    previous=$argument
  done
  while [[ -z $file && $folder == */* ]]; do
    folder=${folder%/*}
    [[ ! -e $folder/.quorate.yaml ]] || file=$folder/.quorate.yaml
  done
  policy=''
  # A pipe can be read only once.
  [[ ! -f $file || ! -r $file || $file == /dev/* ]] || read -r -d '' -n 65536 policy <"$file" || true
  [[ -n $file ]]
}

# A JVM loads all of a cache as it starts, so each kind of work has its own. Training knows them by these names.
# shellcheck disable=SC2034
works=(files repository commands server)

use_work() { # NAME: sets $work and $flags
  work=$1
  # A server runs for long enough to repay the optimising compiler, and keeps little.
  if [[ $work == server ]]; then flags=("@$server_options"); else flags=("@$options/cli.options"); fi
  # Fewer page faults save a tenth of a run. Other systems' JVMs reject the option.
  [[ $OSTYPE != linux* || $work == server ]] || flags+=(-XX:+UseTransparentHugePages)
}

choose_work() { # ARGUMENT...
  case ${1:-} in
    lint)
      if find_policy "$@" || [[ $* == *--base* ]]; then use_work repository; else use_work files; fi
      # Only the largest has CEL.
      [[ $policy != *customRules* ]] || use_work commands
      ;;
    webhook | operator | scanner) use_work server ;;
    *) use_work commands ;;
  esac
}

same_time() { [[ -e $1 && ! $1 -nt $2 && ! $1 -ot $2 ]]; }

# A cache has the time of the newer jar, since the JVM notices a change only to the first. Its stamp has the time of the JVM.
newer_jar=${jar%/*}/libraries.jar
[[ $newer_jar -nt $jar ]] || newer_jar=$jar

has_tried_training() {
  local cache=$caches/$work stamped
  same_time "$cache.stamp" "$java" || return
  # Only an ahead-of-time cache can move with its jars.
  if [[ -e $cache.aot ]]; then
    same_time "$cache.aot" "$newer_jar"
    return
  fi
  read -r stamped <"$cache.stamp" && [[ $stamped == "$jar" ]] || return
  [[ ! -e $cache.jsa ]] || same_time "$cache.jsa" "$newer_jar"
}

# The lock is a link that names its holder, so a training that was killed is tried again.
lock_training() { # CACHE
  local holder
  if holder=$(readlink "$1.lock") && ! kill -0 "$holder"; then rm -f "$1".{lock,part*}; fi
  # The bash of macOS has no BASHPID.
  holder=$(exec sh -c 'echo $PPID')
  ln -s "$holder" "$1.lock"
}

# Java 25 makes an ahead-of-time cache, and older ones an archive of classes. Without either, Quorate is only slower.
train() (
  cache=$caches/$work made='' jvm=("$java" "${flags[@]}" -cp "$jar")
  # In a Git hook, Git's variables would lead to the user's repository.
  # shellcheck disable=SC2086
  unset ${!GIT_*} JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  mkdir -p "$caches" && lock_training "$cache" || exit 0
  rm -f "$cache".{aot,jsa,stamp}
  if "${jvm[@]}" "@$options/aot.options" "-XX:AOTCacheOutput=$cache.part" dev.quorate.cli.Training "$work"; then
    made=aot
  elif (($? > 128)); then
    exit 0
  elif "${jvm[@]}" "-XX:DumpLoadedClassList=$cache.part.config" dev.quorate.cli.Training "$work" &&
    "${jvm[@]}" -Xshare:dump "-XX:SharedClassListFile=$cache.part.config" "-XX:SharedArchiveFile=$cache.part"; then
    made=jsa
  elif (($? > 128)); then
    exit 0
  fi
  set +e
  [[ -z $made ]] || { touch -r "$newer_jar" "$cache.part" && mv -f "$cache.part" "$cache.$made"; }
  # Also after a failure, so that it is not repeated.
  echo "$jar" >"$cache.stamp" && touch -r "$java" "$cache.stamp"
  rm -f "$cache".{lock,part*}
  exit 0
) </dev/null >/dev/null 2>&1

start() { # ARGUMENT...
  local screens='' extra=() cache=$caches/$work
  [[ ! -t 1 ]] || screens+=out
  [[ ! -t 2 ]] || screens+=err
  # Naming a cache that is missing would turn off the JDK's own too, and naming one beside the user's is an error.
  if same_time "$cache.stamp" "$java" && [[ ${QUORATE_JAVA_OPTS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-} != *[Ss]hare* ]]; then
    # A version manager's java may stand for an older one than it did.
    if same_time "$cache.aot" "$newer_jar"; then
      flags+=(-XX:+IgnoreUnrecognizedVMOptions "@$options/aot.options" "-XX:AOTCache=$cache.aot")
      # A short run has no use for compiling all that was hot in training.
      [[ $work == server ]] || flags+=(-XX:-AOTReplayTraining)
    fi
    ! same_time "$cache.jsa" "$newer_jar" || flags+=(-XX:+VerifySharedSpaces "-XX:SharedArchiveFile=$cache.jsa")
  fi
  [[ -z ${QUORATE_JAVA_OPTS:-} ]] || read -ra extra <<<"$QUORATE_JAVA_OPTS"
  exec "$java" "${flags[@]}" -Dquorate.screens="$screens" ${extra[@]+"${extra[@]}"} -cp "$jar" dev.quorate.cli.Main "$@"
}
