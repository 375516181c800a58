# shellcheck shell=bash
# What the parts need to know of ZooKeeper. Each function asks the engine itself.
# shellcheck disable=SC2154,SC2034

release='{"version": "3.9.6", "image": "localhost/zookeeper:3.9.6"}'
# The lab has one version, so the change that `interrupted` makes is only a resize.
older_release=$release
forbidden_version=3.6.4
memory=384Mi more_memory=448Mi
setting=maxClientCnxns setting_value=77
owned_setting=dataDir
client_port=2181
leadership=elected
certificate_seconds=120

four_letters() { # HOST WORD
  if $tls; then
    # The server ends without closing TLS, which openssl takes for a failure.
    timeout 10 openssl s_client -quiet -verify_return_error -verify_hostname "$1" -CAfile "$work/secret/ca.crt" \
      -cert "$work/secret/tls.crt" -key "$work/secret/tls.key" -connect "$1:$client_port" <<<"$2" 2>/dev/null || true
  else
    curl --silent --show-error --max-time 10 "telnet://$1:$client_port" <<<"$2"
  fi
}

leads() { [[ $(four_letters "$1" srvr) == *'Mode: leader'* ]]; }
setting_of() { four_letters "$1" conf | sed -n "s/^$setting=//p"; }
version_of() { four_letters "$1" srvr | sed -n 's/^Zookeeper version: \([0-9.]*\).*/\1/p'; }

# Leadership cannot be moved. But an election goes to the highest number among those with the newest write.
make_leader() { # POD...: one of them
  local round leader
  for round in {1..8}; do
    leader=$(status leader)
    [[ " $* " != *" $leader "* ]] || return 0
    ask "elect-$round" Restart "{\"member\": \"$leader\"}"
    ends "elect-$round" Succeeded
    verify
  done
  fail "none of $* was elected"
}
