# shellcheck shell=bash disable=SC2154
# Part of ci/suites/release: the steps of ci/release, in a clone of the tag. Leaves the release's files in $released.

git clone --quiet origin tagged
released=$scratch/tagged/target/release
# Whatever would reach a registry or GitHub is recorded instead.
mkdir recorders
cat >recorders/docker <<'END'
#!/usr/bin/env bash
set -e
[[ ${0##*/} != helm || $1 == registry || $1 == push ]] || exec "$REAL_HELM" "$@"
echo "${0##*/} $*" >>"$CALLS"
[[ $* != *--password-stdin* && $* != *'--notes-file -'* ]] || sed 's/^/input: /' >>"$CALLS"
[[ $1 != buildx ]] || cp -R "${!#}" "$CALLS.context"
END
chmod +x recorders/docker
ln -s docker recorders/helm
ln -s docker recorders/gh
release() { # STEP [VARIABLE=VALUE...]
  env "PATH=$scratch/recorders:$PATH" "QUORATE_TOOLS=$scratch/no-tools" "QUORATE_JDK=$(current_jdk)" "REAL_HELM=$(type -P helm)" "CALLS=$scratch/calls" \
    "TAG=v$version" REGISTRY=registry.invalid REGISTRY_OWNER=Team REGISTRY_USER=robot REGISTRY_PASSWORD=hidden "${@:2}" tagged/ci/release "$1"
}
check_fails_after() { # TEXT FILE EDIT
  sed -i "$3" "tagged/$2"
  exits 1 "$1" release check
  git -C tagged checkout --quiet -- "$2"
}

silent release check
exits 1 "whose tag is v$version" release check TAG=v9.9.9
# shellcheck disable=SC2016
exits 1 "whose tag is v$version" release publish 'TAG=v$(touch harmed)'
exits 1 'set the variable REGISTRY' release check REGISTRY=
exits 1 'with no scheme or path' release check REGISTRY=https://registry.invalid
exits 1 'not a path in a registry' release check 'REGISTRY_OWNER=a,b'
check_fails_after 'has the version 9.9.9' charts/quorate/Chart.yaml 's/^version: .*/version: 9.9.9/'
check_fails_after 'has the appVersion 9.9.9' charts/quorate/Chart.yaml 's/^appVersion: .*/appVersion: 9.9.9/'
check_fails_after "not a release's" pom.xml 's,^  <version>.*<,  <version>9.9.9-SNAPSHOT<,'
echo "ok: a release stops if the tag, the pom and the chart disagree, or no registry is named"

mkdir tagged/target
cp -p "$project/$archive" tagged/target
exits 1 'older than the sources' release package
touch "tagged/$archive"
exits 0 "quorate-$version.tgz" release package
exits 0 "quorate-$version.tar.gz: OK" env -C "$released" sha256sum --check SHA256SUMS

# Far from where it was made, with no Java on the PATH, and then with each way in which a cache can be of no use.
mkdir "$scratch/far away" "$scratch/no-java"
tar -xzf "$released/quorate-$version-linux-$(uname -m).tar.gz" -C "$scratch/far away" --strip-components 1
ln -s "$(type -P bash)" "$scratch/no-java"
alone=(env -i "PATH=$scratch/no-java" "$scratch/far away/bin/quorate" "${example[@]}")
exits 1 scale-in-below-quorum env "PATH=$scratch/path" quorate "${example[@]}"
# On a busy machine, a run also tells of its progress.
without_progress() { grep -vE '^quorate: (looking for manifests|read [0-9]+ of [0-9]+ files|checking [0-9]+ files)$' "$1"; }
without_progress out >expected
same_report() {
  exits 1 scale-in-below-quorum "$@"
  without_progress out | cmp --silent - expected || fail "another report with $cache: $(cat out)"
}
cache="its cache"
same_report env -i "PATH=$scratch/no-java" "QUORATE_JAVA_OPTS=-XX:AOTMode=on -Xlog:class+load:file=$scratch/loaded" "${alone[@]:3}"
grep -q 'dev.quorate.cli.Main source: shared' loaded || fail "the cache was not used"
lib="$scratch/far away/lib"
cp -p "$lib/files.aot" sound.aot
unnoticed() { touch -r sound.aot "$lib/files.aot"; }
cache="the user's own choice of cache"
same_report env -i "PATH=$scratch/no-java" QUORATE_JAVA_OPTS=-Xshare:off "${alone[@]:3}"
cache="a damaged cache"
dd if=/dev/urandom "of=$lib/files.aot" bs=1M seek=5 count=20 conv=notrunc status=none && unnoticed
same_report "${alone[@]}"
cache="a cache that was cut short"
truncate --size 1M "$lib/files.aot" && unnoticed
same_report "${alone[@]}"
cache="the cache of another JDK"
cp "$(find "$project/target/launcher/caches" -name 'commands.[aj]??' -print -quit)" "$lib/files.aot" && unnoticed
same_report "${alone[@]}"
cache="a stale cache"
cp -p sound.aot "$lib/files.aot" && touch "$lib/libraries.jar"
same_report env -i "PATH=$scratch/no-java" "QUORATE_JAVA_OPTS=-Xlog:class+load:file=$scratch/loaded-stale" "${alone[@]:3}"
grep -q 'dev.quorate.cli.Main source: file' loaded-stale || fail "the stale cache was used"
cache="no cache"
rm "$lib/files.aot"
same_report "${alone[@]}"
cache="a training that was killed"
await_cache() {
  local deadline=$((SECONDS + 600))
  until [[ -e $lib/files.aot && ! -L $lib/files.lock ]]; do
    ((SECONDS < deadline)) || fail "no cache was trained after $cache"
    sleep 0.1
  done
}
ln -s "$(sh -c 'echo $$')" "$lib/files.lock"
echo half >"$lib/files.part"
"$scratch/far away/bin/quorate" "${example[@]}" >beside 2>&1 &
same_report "$scratch/far away/bin/quorate" "${example[@]}"
wait $! || true
without_progress beside | cmp --silent - expected || fail "another report beside a second run: $(cat beside)"
await_cache
same_report env -i "PATH=$scratch/no-java" QUORATE_JAVA_OPTS=-XX:AOTMode=on "${alone[@]:3}"
cache="an older Java under the same name"
mv "$lib/runtime/bin/java" newer-java
printf '#!/bin/sh\nexec %q "$@"\n' "$(type -P java)" >"$lib/runtime/bin/java"
chmod +x "$lib/runtime/bin/java" && touch -r newer-java "$lib/runtime/bin/java"
same_report "${alone[@]}"
echo "ok: the self-contained archive lints with no Java, from its cache, and gives the same report with a useless cache"

helm template quorate "$released/quorate-$version.tgz" --namespace quorate >rendered
[[ $(sed -n 's/^ *image: //p' rendered | sort -u) == "\"registry.invalid/team/quorate:$version\"" ]] || fail "the chart runs another image"

exits 1 'the secret REGISTRY_PASSWORD' release push REGISTRY_PASSWORD=
cp "$released/SOURCE_DIGEST" digest
echo >>"$released/SOURCE_DIGEST"
for name in push publish; do exits 1 'SOURCE_DIGEST: FAILED' release $name; done
mv digest "$released/SOURCE_DIGEST"
[[ ! -e calls ]] || fail "a step that was refused published something: $(cat calls)"

silent release push
silent release publish
exits 0 "--tag registry.invalid/team/quorate:$version --push" cat calls
said "helm push target/release/quorate-$version.tgz oci://registry.invalid/team/charts"
said "gh release create v$version --verify-tag"
for name in SHA256SUMS SOURCE_DIGEST "quorate-$version".{tar.gz,tgz} "quorate-$version-linux-$(uname -m).tar.gz"; do exits 0 "target/release/$name" grep '^gh ' calls; done
[[ $(grep hidden calls) == $'input: hidden\ninput: hidden' ]] || fail "the password is not passed on standard input alone"
read -ra copied < <(sed -n 's/^COPY \([^-].*\) [^ ]*$/\1/p' tagged/webhook/Dockerfile)
exits 0 quorate.jar env -C calls.context ls "${copied[@]}"
silent cmp calls.context/target/launcher/quorate.jar "$home/lib/quorate.jar"
echo "ok: a release has checksums, an image with the archive's jar, and a chart that runs that image"
