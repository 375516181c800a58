# shellcheck shell=bash
# What the parts need to know of ClickHouse Keeper. All of it goes through the API server, so that it works on any cluster.
# shellcheck disable=SC2154,SC2034

read -r older newer <<<"${QUORATE_KEEPER_IMAGES:-localhost/clickhouse-keeper:25.8.11.66 localhost/clickhouse-keeper:25.11.2.24}"
release=$(release_of "$newer")
older_release=$(release_of "$older")
memory=512Mi more_memory=576Mi
leadership=transferable

leads() { kubectl get --raw "/api/v1/namespaces/$namespace/pods/${1%%.*}:9182/proxy/ready" | grep -qE '"(leader|standalone)"'; }
version_of() { image_version "${1%%.*}"; }
make_leader() { switch_to "$1"; }
