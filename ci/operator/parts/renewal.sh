# shellcheck shell=bash disable=SC2154,SC2034,SC2016
# Certificates with a short life are renewed, and the cluster outlives the first ones.

served_certificate() { # POD
  timeout 10 openssl s_client -verify_return_error -CAfile "$work/secret/ca.crt" -cert "$work/secret/tls.crt" \
    -key "$work/secret/tls.key" -connect "$(host_of "$1"):$client_port" </dev/null 2>/dev/null | openssl x509
}
has_expired() { ! openssl x509 -noout -checkend 0 -in "$1" >/dev/null; }
serves_a_new_one() { try served_certificate "$1" && [[ $said != "$(cat "$work/first-served.crt")" ]]; }

install_own_operator --set "operator.tlsLifetime=${certificate_seconds}s"
create_cluster 3
cp "$work/secret/tls.crt" "$work/first-client.crt"
served_certificate "$cluster-0" >"$work/first-served.crt"

await_object ".data[\"tls.crt\"] != \"$(base64 --wrap 0 "$work/first-client.crt")\"" secret "$cluster-client"
fetch_client_secret
for member in "${members[@]}"; do await serves_a_new_one "$member"; done
if has_expired "$work/first-client.crt" || has_expired "$work/first-served.crt"; then fail "the renewal came too late"; fi
passed "the clients' and the members' certificates are renewed before they expire"

await has_expired "$work/first-served.crt"
await has_expired "$work/first-client.crt"
# Connections that are open would hide a peer that can no longer shake hands.
comes_back "$(a_follower)"
fetch_client_secret
verify 0 1 2
passed "after the first ones have expired, clients and a restarted peer connect"
