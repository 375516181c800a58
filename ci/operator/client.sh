# shellcheck shell=bash
# Drives src/test/java/dev/quorate/e2e/WritingClient.java, one for each part.
# shellcheck disable=SC2154,SC2034

client_path=target/launcher/quorate.jar
client_java=(java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx128m -Dorg.slf4j.simpleLogger.defaultLogLevel=error)
client_input=
# A part that fills $work/secret itself sets these. The port, with its colon, is for an engine that has TLS on a second one.
own_secret=false other_port=

compile_client() {
  local sources=(src/test/java/dev/quorate/e2e/{*Connection,Ledger,MemberContents,WritingClient}.java)
  must javac -J-XX:TieredStopAtLevel=1 -proc:none -d "$scratch/classes" -cp $client_path "${sources[@]}"
}

# Keeps the Secret for applications in $work/secret, as the kubelet would in a pod.
fetch_client_secret() {
  local file content
  mkdir -p "$work/secret"
  k get secret "$cluster-client" -o json | jq -r '.data | to_entries[] | "\(.key) \(.value)"' |
    while read -r file content; do
      base64 -d <<<"$content" >"$work/secret/.new" && mv "$work/secret/.new" "$work/secret/$file"
    done
}

# Outside the lab there is no route to the pods, so the client runs in one, in Quorate's image.
client_pod() { # INTERVAL_MS TIMEOUT_MS HOST...
  local secret=-
  if $tls; then secret=/secret; fi
  must jar --create --file "$work/client.jar" -C "$scratch/classes" .
  must k delete --ignore-not-found "pod/client-$cluster" "configmap/client-$cluster"
  must k create configmap "client-$cluster" "--from-file=$work/client.jar"
  must k create -f - < <(printf '%s\n' "${client_java[@]}" -cp /client/client.jar:/opt/quorate/quorate.jar \
    dev.quorate.e2e.WritingClient "$engine" "$1" "$2" $secret "${@:3}" |
    jq -Rn --arg name "client-$cluster" --arg secret "$cluster-client" --arg image "$QUORATE_IMAGE" '{
      apiVersion: "v1", kind: "Pod", metadata: {$name}, spec: {restartPolicy: "Never", terminationGracePeriodSeconds: 1,
        securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: "RuntimeDefault"}},
        volumes: [{name: "client", configMap: {$name}}, {name: "secret", secret: {secretName: $secret, optional: true}}],
        containers: [{name: "client", $image, command: [inputs], stdin: true, stdinOnce: true,
          volumeMounts: [{name: "client", mountPath: "/client"}, {name: "secret", mountPath: "/secret"}],
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: ["ALL"]}}}]}}')
  must k wait --for condition=Ready --timeout 3m "pod/client-$cluster"
}

secret_folder() { if $tls || [[ -e $work/secret/password ]]; then echo "$work/secret"; else echo -; fi; }

start_client() { # INTERVAL_MS TIMEOUT_MS HOST...
  local secret
  if $tls && ! $own_secret; then fetch_client_secret; fi
  secret=$(secret_folder)
  rm -f "$work"/{input,output}
  mkfifo "$work"/{input,output}
  local command=("${client_java[@]}" -cp "$scratch/classes:$client_path" dev.quorate.e2e.WritingClient "$engine" "$1" "$2" "$secret" "${@:3}")
  if $elsewhere; then
    client_pod "$@"
    command=(kubectl --namespace "$namespace" attach --quiet --stdin "client-$cluster")
  fi
  "${command[@]}" <"$work/input" >"$work/output" 2>>"$work/client.log" &
  client=$!
  helpers+=("$client")
  exec {client_input}>"$work/input" {client_output}<"$work/output"
}

tell_client() { # LINE: sets $answer, and fails unless that is ok
  echo "$1" >&"$client_input"
  read -r -t 180 -u "$client_output" -a answer || fail "the client did not answer"
  [[ ${answer[0]} == ok ]]
}

next_write() { tell_client next; }
list_acknowledged() { tell_client list && printf '%s\n' "${answer[@]:1}" | sort; }

# The cluster takes a write now, and has every one that it ever acknowledged. Sets $acknowledged, $stall and $members.
read_back() {
  tell_client '' || fail "the client: ${answer[*]}"
  acknowledged=${answer[1]} stall=${answer[2]} members=("${answer[@]:3}")
}

# With no writer, each of $members holds the same keys from the same transactions, and among them those in $work/promised.
members_agree() {
  local hosts missing
  mapfile -t hosts < <(for member in "${members[@]}"; do host_of "$member"; done)
  await try "${client_java[@]}" -cp "$scratch/classes:$client_path" dev.quorate.e2e.MemberContents "$engine" "$(secret_folder)" \
    "${hosts[@]/%/$other_port}"
  missing=$(sort <<<"$said" | comm -13 - "$work/promised" | xargs)
  [[ -s $work/promised && -z $missing ]] || fail "these acknowledged writes are missing: $missing"
  [[ $engine != etcd ]] || await hashes_agree "${hosts[@]}"
}

stop_client() {
  [[ -n $client_input ]] || return 0
  read_back
  kill "$client"
  exec {client_input}>&- {client_output}<&-
  client_input=
  passed "all $acknowledged acknowledged writes were read back"
}
