# shellcheck shell=bash
# Gets the program that belongs to this checkout: from the cache, else from its release, else by building it.
# The hook sources this, so it keeps to what macOS has: bash 3.2 and BSD's tools.

checkout=$(CDPATH='' cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's,^  <version>\(.*\)</version>,\1,p' "$checkout/pom.xml")
archive=quorate-$version.tar.gz
# What the archive's bin and lib are made from.
sources=(pom.xml src/main policies docs/rules webhook/jvm.options)
if type -P sha256sum >/dev/null; then sha256=(sha256sum); else sha256=(shasum -a 256); fi

say() { echo "quorate: $*" >&2; }
checksum() { "${sha256[@]}" | cut -d ' ' -f 1; }

# Many commits share a version, and an Action's checkout has no .git, so only the content can match sources with a release.
source_digest() {
  (cd "$checkout" && find "${sources[@]}" -type f -print0 | LC_ALL=C sort -z | xargs -0 "${sha256[@]}") | checksum
}

without_credentials() { sed -E 's,^([a-z]+://)[^/]*@,\1,' <<<"$1"; }

# Prints the address that holds a folder for each tag, or nothing.
releases_address() {
  local origin
  if [[ -n ${QUORATE_RELEASES:-} ]]; then
    [[ $QUORATE_RELEASES == none ]] || echo "${QUORATE_RELEASES%/}"
    return 0
  fi
  # In a hook, Git's variables point at the user's repository, so the file is named.
  origin=$(git config --file "$checkout/.git/config" remote.origin.url 2>/dev/null) || return 0
  without_credentials "$origin" | sed -E -n -e 's,/+$,,' -e 's,\.git$,,' \
    -e 's,^ssh://([^/:]+)(:[0-9]+)?/,https://\1/,' -e 's,^[^/@]+@([^/:]+):/?,https://\1/,' \
    -e 's,^https?://.*,&/releases/download,p'
}

download() { # ADDRESS FILE: into $staging
  local error
  error=$(curl --silent --show-error --fail --globoff --location --proto-redir "=https,${1%%:*}" --retry 1 \
    --connect-timeout 10 --speed-limit 1000 --speed-time 30 --output "$staging/$2" --url "$1/$2" 2>&1) && return
  say "cannot download $(without_credentials "$1/$2"): ${error##*$'\n'}"
  return 1
}

is_whole() { [[ -x $1/bin/quorate && -s $1/lib/java.sh && -s $1/lib/quorate.jar && -s $1/lib/libraries.jar ]]; }

unpack_release() { # FOLDER
  local release shown
  release=$(releases_address)
  [[ -n $release ]] || { say "there is no address to download a release from" && return 1; }
  release+=/v$version
  shown=$(without_credentials "$release")

  download "$release" SOURCE_DIGEST || return
  grep -qxE '[0-9a-f]{64}' "$staging/SOURCE_DIGEST" || { say "$shown is not a release of Quorate" && return 1; }
  grep -qxF "$digest" "$staging/SOURCE_DIGEST" || { say "release v$version was made from other sources than these" && return 1; }

  say "downloading $shown/$archive"
  download "$release" SHA256SUMS && download "$release" "$archive" || return
  grep -qxF "$(checksum <"$staging/$archive")  $archive" "$staging/SHA256SUMS" ||
    { say "$archive does not have the checksum that SHA256SUMS gives, and is discarded" && return 1; }
  tar -xzf "$staging/$archive" --no-same-owner -C "$1" --strip-components 1 "quorate-$version"/{bin,lib} && is_whole "$1" && return
  say "cannot unpack $archive"
  return 1
}

copy_build() { # FOLDER
  "$checkout/quorate" --version >/dev/null &&
    cp -R "$checkout"/src/main/dist/{bin,lib} "$1" &&
    cp "$checkout"/target/launcher/{quorate,libraries}.jar "$checkout/webhook/jvm.options" "$1/lib"
}

# Sets $program to the folder in the cache, which may not exist yet.
locate_program() {
  local cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/quorate/programs
  digest=$(source_digest) || { say "cannot read the sources in $checkout" && exit 2; }
  program=$cache/$version-$digest
  if ! is_whole "$program" && ! { mkdir -p "$cache" 2>/dev/null && [[ -w $cache ]]; }; then
    program=$checkout/target/programs/$version-$digest
  fi
}

# A run prepares a folder of its own, and renames it into place. So none waits for a lock, or sees half a program.
fill_cache() (
  cache=${program%/*}
  mkdir -p "$cache" && staging=$(mktemp -d "$cache/partial.XXXXXX") || exit
  trap 'rm -rf "$staging"' EXIT
  # What killed runs have left.
  find "$cache" -maxdepth 1 -name 'partial.*' -mtime +0 -exec rm -rf {} + 2>/dev/null
  staged=$staging/${program##*/}
  mkdir "$staged" || exit
  if ! unpack_release "$staged"; then
    say "using a build of this checkout instead"
    rm -rf "$staged" && mkdir "$staged" && copy_build "$staged" || exit
  fi
  if [[ -e $program ]] && ! is_whole "$program"; then
    say "replacing $program, which lacks files"
    rm -rf "$program"
  fi
  if mv "$staged" "$cache" 2>"$staging/error"; then
    say "cached in $program"
  elif is_whole "$program"; then
    say "another run was first to fill $program"
  else
    say "cannot write to $cache: $(cat "$staging/error")"
    exit 1
  fi
)

# Afterwards, $program/bin/quorate runs.
install_program() {
  locate_program
  is_whole "$program" || fill_cache </dev/null || exit 2
}
