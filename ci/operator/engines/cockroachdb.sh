# shellcheck shell=bash
# What the parts need to know of CockroachDB. All of it goes through the API server, so that it works on any cluster.
# shellcheck disable=SC2154,SC2034

read -r older newer <<<"${QUORATE_COCKROACHDB_IMAGES:-localhost/cockroach:v25.4.3 localhost/cockroach:v26.2.2}"
release=$(release_of "$newer")
older_release=$(release_of "$older")
memory=2Gi more_memory=2200Mi
leadership=none

# How many nodes are not decommissioned, by the word of this pod's node.
nodes_left() { # POD
  local security=--insecure
  if $tls; then security=--certs-dir=/tmp/certs; fi
  k exec "$1" -- /cockroach/cockroach node status --decommission --format=csv $security --host=localhost |
    grep -cE ',(active|decommissioning),'
}
