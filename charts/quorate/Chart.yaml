apiVersion: v2
name: quorate
description: A webhook that stops unsafe changes to quorum databases, and an operator that carries out safe ones
type: application
version: 0.1.0
appVersion: 0.1.0
# The first release with matchConditions on by default.
kubeVersion: ">=1.28.0-0"
keywords: [admission, operator, quorum, etcd, zookeeper, clickhouse-keeper, cockroachdb]
