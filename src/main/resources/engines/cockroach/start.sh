# shellcheck shell=bash
# Starts a node with the flags that it is given. On an empty store it would join again under a new id.

manifests=(/cockroach/cockroach-data/store/MANIFEST-*)
[[ $QUORATE_BOOT != RESUME || ${#manifests[@]} -gt 0 ]] || refuse "$QUORATE_EMPTY_STORE"

# The server and its command line want these names in one folder. Links follow a renewal.
if [[ -d /tls ]]; then
  mkdir -p /tmp/certs
  ln -sf /tls/ca.crt /tmp/certs/ca.crt
  for part in crt key; do
    ln -sf /tls/tls.$part /tmp/certs/node.$part
    ln -sf /client/tls.$part /tmp/certs/client.root.$part
  done
fi

/cockroach/cockroach start "--join=$QUORATE_SERVERS" "$@" &
wait $!
