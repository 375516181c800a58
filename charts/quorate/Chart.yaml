apiVersion: v2
name: quorate
description: An admission webhook that stops unsafe changes to etcd, ZooKeeper, ClickHouse Keeper and CockroachDB
type: application
version: 0.1.0
appVersion: 0.1.0
# The first release with matchConditions on by default.
kubeVersion: ">=1.28.0-0"
keywords: [admission, quorum, etcd, zookeeper, clickhouse-keeper, cockroachdb]
