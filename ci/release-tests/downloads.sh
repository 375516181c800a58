# shellcheck shell=bash disable=SC2154
# Part of ci/suites/release: how the Action and the hook get the program, from a server on the loopback interface.

exec {port_pipe}< <(exec python3 "$project/ci/release-tests/server.py" "$released" "v$version" 2>"$scratch/requests")
server=$!
trap 'kill "$server"; rm -rf "$scratch"' EXIT
read -r -u "$port_pipe" port || fail "the server did not start: $(cat "$scratch/requests")"
github=http://127.0.0.1:$port
export no_proxy=127.0.0.1

# Any build that these cases start fails.
mkdir "$scratch/no-maven"
ln -s "$(type -P false)" "$scratch/no-maven/mvn"
with_cache() { env "XDG_CACHE_HOME=$scratch/caches/$1" "PATH=$scratch/no-maven:$PATH" "${@:2}"; }
install_step=$(step install)
install_from() { # OWNER CHECKOUT [CACHE]
  with_cache "${3:-$1}" "QUORATE_RELEASES=$github/$1/quorate/releases/download" "GITHUB_ACTION_PATH=$2/ci/github" bash -c "$install_step"
}
holds_only() { # CACHE JAR
  local programs=("$scratch/caches/$1"/quorate/programs/*)
  if ((${#programs[@]} != 1)) || ! cmp --silent "${programs[0]}/lib/quorate.jar" "$2"; then fail "expected $2 alone in: ${programs[*]}"; fi
}
requests() { wc -l <"$scratch/requests"; }
locate() { : >"$scratch/located" && with_cache good "GITHUB_OUTPUT=$scratch/located" "GITHUB_ACTION_PATH=$action" bash -c "$(step locate)"; }

silent locate
exits 0 "key=quorate-$version-$(cat "$released/SOURCE_DIGEST")" cat "$scratch/located"
cached=$(sed -n 's/^folder=//p' "$scratch/located")
exits 0 "cached in $cached" install_from good "$scratch/action"
holds_only good "$home/lib/quorate.jar"
before=$(requests)
silent install_from good "$scratch/action"
[[ $(requests) == "$before" ]] || fail "a second run asked the server"
silent locate
silent cat "$scratch/located"
rm "$cached/lib/quorate.jar"
exits 0 'which lacks files' install_from good "$scratch/action"
holds_only good "$home/lib/quorate.jar"
echo "ok: the Action downloads its release once, and again if the cache has lost a file"

# The hook finds the release by the address that pre-commit has cloned, and not by the user's own remote.
git clone --quiet "$scratch/user" "$scratch/hooked"
cd "$scratch/hooked" || exit
jq --arg repo "$github/good/quorate.git" '.repos[0].repo = $repo' .pre-commit-config.yaml >"$scratch/hook.json"
cp "$project/examples/keeper-3-to-1/before/keeper.yaml" "$folder"
git commit --quiet --all --message Three
cp "$project/examples/keeper-3-to-1/after/keeper.yaml" "$folder"
exits 1 scale-in-below-quorum with_cache hook "PRE_COMMIT_HOME=$scratch/hook-home" "GIT_DIR=$PWD/.git" GIT_CONFIG_COUNT=1 \
  "GIT_CONFIG_KEY_0=url.file://$scratch/origin.insteadOf" "GIT_CONFIG_VALUE_0=$github/good/quorate.git" \
  pre-commit run --all-files --config "$scratch/hook.json"
said "downloading $github/good/"
echo "ok: the hook downloads the release of the repository that it came from, and runs it"

# $built has a build already, so falling back to it needs no Maven.
falls_back() { # OWNER TEXT
  exits 0 "$2" install_from "$1" "$built"
  said 'using a build of this checkout instead'
  holds_only "$1" "$built/target/launcher/quorate.jar"
  silent install_from "$1" "$scratch/action"
}
falls_back missing 'error: 404'
falls_back private 'is not a release of Quorate'
falls_back cut "cannot download $github/cut/quorate/releases/download/v$version/quorate-$version.tar.gz"
falls_back damaged 'does not have the checksum'
before=$(requests)
exits 0 'using a build' with_cache none QUORATE_RELEASES=none "$built/ci/github/run" install
[[ $(requests) == "$before" ]] || fail "QUORATE_RELEASES=none asked the server"
echo "ok: a missing release, a cut download and a wrong checksum are each named, and a build is cached instead"

echo "A new last line." >>"$scratch/tagged/docs/rules/even-voters.md"
exits 2 'made from other sources' install_from good "$scratch/tagged"
said 'the build failed'
holds_only good "$home/lib/quorate.jar"
echo "ok: newer sources get neither the release's archive nor the cached one, and a failed build caches nothing"

install_from together "$scratch/action" >"$scratch/first" 2>&1 &
first=$!
install_from together "$scratch/action" >"$scratch/second" 2>&1 || fail "one of two runs failed: $(cat "$scratch/second")"
wait "$first" || fail "one of two runs failed: $(cat "$scratch/first")"
exits 0 'another run was first' cat "$scratch"/{first,second}
said 'cached in'
holds_only together "$home/lib/quorate.jar"
echo "ok: two runs at once both succeed, and leave one program"

touch "$scratch/caches/unwritable"
exits 0 "cached in $built/target/programs" install_from good "$built" unwritable
silent install_from good "$built" unwritable
exits 0 "cannot download $github/missing/" with_cache login "QUORATE_RELEASES=${github/\/\////robot:hidden@}/missing" "$built/ci/github/run" install
! grep -q hidden "$scratch/out" || fail "a password was printed: $(cat "$scratch/out")"
for origin in https://git.invalid/team/quorate{,.git,/} https://robot:hidden@git.invalid/team/quorate.git \
  git@git.invalid:team/quorate.git ssh://git@git.invalid:2222/team/quorate.git; do
  git -C "$scratch/tagged" remote set-url origin "$origin"
  # shellcheck disable=SC2016
  exits 0 https://git.invalid/team/quorate/releases/download bash -c 'source "$0" && releases_address' "$scratch/tagged/ci/program.sh"
done
echo "ok: the checkout stands in for a cache that cannot be written, and each form of a Git URL leads to its releases"
