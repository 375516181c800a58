- rule: scale-in-below-quorum
  name: "a StatefulSet of MongoDB from 3 to 1"
  from: [mongod]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of MongoDB as it should be"
  from: [mongod]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of MongoDB beside its volume"
  from: [mongod]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of RabbitMQ from 3 to 1"
  from: [rabbitmq-set]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of RabbitMQ as it should be"
  from: [rabbitmq-set]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of RabbitMQ beside its volume"
  from: [rabbitmq-set]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of Vault from 3 to 1"
  from: [vault]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of Vault as it should be"
  from: [vault]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of Vault beside its volume"
  from: [vault]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of OpenBao from 3 to 1"
  from: [openbao]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of OpenBao as it should be"
  from: [openbao]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of OpenBao beside its volume"
  from: [openbao]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of Consul from 3 to 1"
  from: [consul]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of Consul as it should be"
  from: [consul]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of Consul beside its volume"
  from: [consul]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of NATS from 3 to 1"
  from: [nats]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of NATS as it should be"
  from: [nats]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of NATS beside its volume"
  from: [nats]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of Elasticsearch from 3 to 1"
  from: [elasticsearch]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of Elasticsearch as it should be"
  from: [elasticsearch]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of Elasticsearch beside its volume"
  from: [elasticsearch]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of OpenSearch from 3 to 1"
  from: [opensearch-set]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of OpenSearch as it should be"
  from: [opensearch-set]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of OpenSearch beside its volume"
  from: [opensearch-set]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of Galera from 3 to 1"
  from: [galera]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of Galera as it should be"
  from: [galera]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of Galera beside its volume"
  from: [galera]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of Sentinel from 3 to 1"
  from: [sentinel]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of Sentinel as it should be"
  from: [sentinel]
  created: true
  expect: []
- rule: scale-in-below-quorum
  name: "a StatefulSet of PD from 3 to 1"
  from: [pd]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of PD as it should be"
  from: [pd]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of PD beside its volume"
  from: [pd]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of group replication from 3 to 1"
  from: [group-replication]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of group replication as it should be"
  from: [group-replication]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of group replication beside its volume"
  from: [group-replication]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "a StatefulSet of XtraDB from 3 to 1"
  from: [xtradb-set]
  change: {spec/replicas: 1}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "a StatefulSet of XtraDB as it should be"
  from: [xtradb-set]
  created: true
  expect: []
- rule: ephemeral-data
  name: "a StatefulSet of XtraDB beside its volume"
  from: [xtradb-set]
  created: true
  change: {$container/volumeMounts/0/mountPath: /elsewhere}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "Kafka from 3 to 1"
  from: [kafka]
  change: {spec/replicas: 1}
  expect: [error, warning]
  fixes: true
- rule: unmanaged-membership
  name: "Kafka's static quorum grows before 3.8"
  from: [kafka]
  given: {$container/image: "apache/kafka:3.7.2"}
  change: {spec/replicas: 5, $container/env/1/value: "0@kafka-0.kafka:9093,1@kafka-1.kafka:9093,2@kafka-2.kafka:9093,3@kafka-3.kafka:9093,4@kafka-4.kafka:9093"}
  expect: [error]
- rule: unmanaged-membership
  name: "Kafka's static quorum grows"
  from: [kafka]
  change: {spec/replicas: 5, $container/env/1/value: "0@kafka-0.kafka:9093,1@kafka-1.kafka:9093,2@kafka-2.kafka:9093,3@kafka-3.kafka:9093,4@kafka-4.kafka:9093"}
  expect: [warning]
- rule: unmanaged-membership
  name: "Kafka's dynamic quorum grows"
  from: [kafka]
  given: {$container/env/1: {name: KAFKA_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS, value: "kafka-0.kafka:9093"}}
  change: {spec/replicas: 5}
  expect: [warning]
  says: add-controller
- rule: unmanaged-membership
  name: "Kafka's controllers join by themselves"
  from: [kafka]
  given: {$container/env/1: {name: KAFKA_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS, value: "kafka-0.kafka:9093"}, $container/env/-: {name: KAFKA_CONTROLLER_QUORUM_AUTO_JOIN_ENABLE, value: "true"}}
  change: {spec/replicas: 5}
  expect: []
- rule: unmanaged-membership
  name: "Kafka's dynamic quorum shrinks"
  from: [kafka]
  given: {$container/env/1: {name: KAFKA_CONTROLLER_QUORUM_BOOTSTRAP_SERVERS, value: "kafka-0.kafka:9093"}, spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [warning]
  says: remove-controller
- rule: scale-in-below-quorum
  name: "Kafka's brokers alone are no ensemble"
  from: [kafka]
  given: {$container/env/0/value: broker, spec/replicas: 9}
  change: {spec/replicas: 4}
  expect: []
- rule: invalid-manifest
  name: "more copies than Kafka has brokers"
  from: [kafka]
  change: {$container/env/-: {name: KAFKA_DEFAULT_REPLICATION_FACTOR, value: "5"}}
  expect: [error]
- rule: ephemeral-data
  name: "Apache's image writes to /tmp by default"
  from: [kafka]
  created: true
  change: {$container/env/2: null}
  expect: [error]
  fixes: true
- rule: ephemeral-data
  name: "Confluent's image writes to its volume"
  from: [kafka]
  created: true
  change: {$container/env/2: null, $container/image: "confluentinc/cp-kafka:8.0.0"}
  expect: []
- rule: identity-change
  name: "Kafka gets another cluster id"
  from: [kafka]
  change: {$container/env/3/value: q1Sh-9_ISia_zwGINzRvyQ}
  expect: [error]
- rule: version-path
  name: "Kafka 4 from before 3.3"
  from: [kafka]
  given: {$container/image: "apache/kafka:3.2.3"}
  change: {$container/image: "apache/kafka:4.0.0"}
  expect: [error]
- rule: even-voters
  name: "two of MongoDB and an arbiter's StatefulSet"
  from: [mongodb-chart]
  created: true
  expect: []
- rule: cluster-deletion
  name: "MongoDB's arbiter goes"
  from: [mongodb-chart]
  change: {"1": null}
  expect: [error, warning even-voters]
- rule: scale-in-below-quorum
  name: "MongoDB with no replica set"
  from: [mongod]
  given: {$container/args: null}
  change: {spec/replicas: 1}
  expect: []
- rule: scale-in-below-quorum
  name: "MongoDB's routers"
  from: [mongod]
  given: {$container/command: [mongos], $container/args: [--configdb, cfg/a]}
  change: {spec/replicas: 1}
  expect: []
- rule: unmanaged-membership
  name: "nothing runs rs.remove"
  from: [mongod]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: [warning]
  says: rs.remove
- rule: identity-change
  name: "MongoDB's replica set is renamed"
  from: [mongod]
  change: {$container/args/1: rs1}
  expect: [error]
- rule: unsafe-probe
  name: "RabbitMQ starts in order"
  from: [rabbitmq-set]
  created: true
  change: {spec/podManagementPolicy: OrderedReady}
  expect: [warning]
- rule: unsafe-probe
  name: "RabbitMQ starts in order with a probe that waits for nobody"
  from: [rabbitmq-set]
  created: true
  change: {spec/podManagementPolicy: OrderedReady, $container/readinessProbe: {exec: {command: [rabbitmq-diagnostics, ping]}}}
  expect: []
- rule: recovery-flag
  name: "RabbitMQ boots by force"
  from: [rabbitmq-set]
  change: {$container/env: [{name: RABBITMQ_FORCE_BOOT, value: "yes"}]}
  expect: [error, info unsafe-rollout]
- rule: scale-in-below-quorum
  name: "RabbitMQ's configuration is out of view"
  from: [rabbitmq-set]
  given: {"1": null}
  change: {spec/replicas: 2}
  expect: [warning even-voters, warning unmanaged-membership]
- rule: scale-in-below-quorum
  name: "RabbitMQ's configuration is out of view, and one node remains"
  from: [rabbitmq-set]
  given: {"1": null}
  change: {spec/replicas: 1}
  expect: [error, warning not-checked]
  fixes: true
- rule: unsafe-rollout
  name: "Vault is upgraded by hand"
  from: [vault]
  change: {$container/image: "hashicorp/vault:1.19.0"}
  expect: []
- rule: unsafe-rollout
  name: "Vault rolls, and nothing unseals it"
  from: [vault]
  change: {spec/updateStrategy/type: RollingUpdate, $container/image: "hashicorp/vault:1.19.0"}
  expect: [warning]
  says: unseal
- rule: version-path
  name: "Vault goes back"
  from: [vault]
  change: {$container/image: "hashicorp/vault:1.17.6"}
  expect: [error]
- rule: scale-in-below-quorum
  name: "Vault on Consul has no quorum of its own"
  from: [vault]
  given: {1/data/server.hcl: 'storage "consul" {}'}
  change: {spec/replicas: 1}
  expect: []
- rule: storage-change
  name: "Vault goes from Consul to Raft"
  from: [vault]
  given: {1/data/server.hcl: 'storage "consul" {}'}
  change: {1/data/server.hcl: 'storage "raft" { path = "/vault/data" }'}
  expect: [error]
- rule: scale-in-below-quorum
  name: "Consul's clients"
  from: [consul]
  given: {$container/args: [agent, -retry-join=consul]}
  change: {spec/replicas: 1}
  expect: []
- rule: unmanaged-membership
  name: "Consul from 5 to 3"
  from: [consul]
  given: {spec/replicas: 5}
  change: {spec/replicas: 3}
  expect: []
- rule: version-path
  name: "Consul takes three series at once"
  from: [consul]
  given: {$container/image: "hashicorp/consul:1.17.3"}
  change: {$container/image: "hashicorp/consul:1.20.1"}
  expect: [error]
- rule: scale-in-below-quorum
  name: "NATS with no JetStream"
  from: [nats]
  given: {1/data/nats.conf: 'cluster { name: main, port: 6222, routes: ["nats://nats-0.nats:6222"] }'}
  change: {spec/replicas: 1}
  expect: []
- rule: version-path
  name: "NATS goes back too far"
  from: [nats]
  change: {$container/image: "nats:2.11.4"}
  expect: [warning]
  says: new format
- rule: scale-in-below-quorum
  name: "Elasticsearch's data nodes"
  from: [elasticsearch]
  given: {$container/env/0/value: "data,ingest,"}
  change: {spec/replicas: 1}
  expect: []
- rule: even-voters
  name: "Elasticsearch's masters in two StatefulSets"
  from: [elasticsearch, elasticsearch]
  created: true
  change: {spec/replicas: 2, 1/spec/replicas: 1, 1/metadata/name: tiebreaker}
  expect: []
- rule: identity-change
  name: "Elasticsearch's cluster is renamed"
  from: [elasticsearch]
  change: {$container/env/1/value: other}
  expect: [error]
- rule: scale-in-below-quorum
  name: "MariaDB with no Galera"
  from: [galera]
  given: {$container/args: null}
  change: {spec/replicas: 1}
  expect: []
- rule: recovery-flag
  name: "every node of Galera founds a cluster"
  from: [galera]
  change: {$container/args/-: --wsrep-new-cluster}
  expect: [error]
- rule: recovery-flag
  name: "a script founds Galera if it finds no peer"
  from: [galera]
  change: {$container/command: [sh, -c], $container/args: ["if getent hosts sql; then exec mariadbd --wsrep-cluster-address=gcomm://sql; else exec mariadbd --wsrep-new-cluster; fi"]}
  expect: []
- rule: scale-in-below-quorum
  name: "Redis with no Sentinel"
  from: [sentinel]
  given: {$container/command: [redis-server]}
  change: {spec/replicas: 1}
  expect: []
- rule: scale-in-below-quorum
  name: "MySQL with no group"
  from: [group-replication]
  given: {$container/args: null}
  change: {spec/replicas: 1}
  expect: []
- rule: scale-in-below-quorum
  name: "KubeBlocks takes kafka-controller from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: kafka-controller, $component/serviceVersion: null, $component/volumeClaimTemplates/0/name: metadata}
  change: {$component/replicas: 1}
  expect: [error, error missing-lifecycle-action]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes kafka-broker from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: kafka-broker, $component/serviceVersion: null, $component/volumeClaimTemplates/0/name: metadata}
  change: {$component/replicas: 1}
  expect: [info not-checked]
- rule: scale-in-below-quorum
  name: "KubeBlocks takes mongodb from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: mongodb, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes mongo-mongos from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: mongo-mongos, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [info not-checked]
- rule: scale-in-below-quorum
  name: "KubeBlocks takes rabbitmq from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: rabbitmq, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes elasticsearch-master-8 from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: elasticsearch-master-8, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes elasticsearch-data-8 from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: elasticsearch-data-8, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [info not-checked]
- rule: scale-in-below-quorum
  name: "KubeBlocks takes opensearch-core from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: opensearch-core, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes mariadb-galera from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: mariadb-galera, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes mysql-mgr-8.0 from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: mysql-mgr-8.0, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes tidb-pd-7 from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: tidb-pd-7, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes redis-sentinel-7 from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: redis-sentinel-7, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "KubeBlocks takes redis-7 from 3 to 1"
  from: [cluster]
  given: {$component/componentDef: redis-7, $component/serviceVersion: null}
  change: {$component/replicas: 1}
  expect: [info not-checked]
- rule: missing-lifecycle-action
  name: "KubeBlocks cannot add a controller to Kafka"
  from: [cluster]
  given: {$component/componentDef: kafka-combine, $component/serviceVersion: null, $component/volumeClaimTemplates/0/name: metadata}
  change: {$component/replicas: 5}
  expect: [error]
- rule: ephemeral-data
  name: "an arbiter that only its name gives away"
  from: [mongod]
  created: true
  change: {metadata/name: mongo-arbiter, spec/replicas: 1, spec/volumeClaimTemplates: null, $container/volumeMounts: null}
  expect: []
- rule: ephemeral-data
  name: "an arbiter that only a variable gives away"
  from: [mongod]
  created: true
  change: {spec/replicas: 1, $container/env: [{name: MONGOTYPE, value: ARBITER}], spec/volumeClaimTemplates: null, $container/volumeMounts: null}
  expect: []
- rule: unmanaged-membership
  name: "nothing runs rs.add"
  from: [mongod]
  change: {spec/replicas: 5}
  expect: [warning]
- rule: unmanaged-membership
  name: "a sidecar adds MongoDB's members"
  from: [mongod]
  given: {$pod/containers/-: {name: sidecar, image: cvallance/mongo-k8s-sidecar}}
  change: {spec/replicas: 5}
  expect: []
- rule: unmanaged-membership
  name: "a script that another container mounts runs rs.add"
  from: [mongod]
  given:
    $pod/initContainers: [{name: copy, image: busybox, command: [cp, /scripts/join.sh, /tmp], volumeMounts: [{name: scripts, mountPath: /scripts}]}]
    $pod/volumes: [{name: scripts, configMap: {name: scripts}}]
    "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: scripts, namespace: db}, data: {join.sh: "mongosh --eval \"rs.add('$HOSTNAME')\""}}
  change: {spec/replicas: 5}
  expect: []
- rule: ephemeral-data
  name: "JetStream in memory on purpose"
  from: [nats]
  created: true
  change: {1/data/nats.conf: "cluster { name: main }\njetstream { max_file_store: 0 }", spec/volumeClaimTemplates: null, $container/volumeMounts/0: null}
  expect: []
- rule: unsafe-rollout
  name: "one NATS with no cluster"
  from: [nats]
  given: {1/data/nats.conf: "jetstream { store_dir: /data }", spec/replicas: 1}
  change: {$container/image: "nats:2.12.2"}
  expect: []
- rule: identity-change
  name: "Kafka's voters are renumbered"
  from: [kafka]
  change: {$container/env/1/value: "10@kafka-0.kafka:9093,11@kafka-1.kafka:9093,12@kafka-2.kafka:9093"}
  expect: [error]
- rule: identity-change
  name: "Vault's nodes are given ids"
  from: [vault]
  change: {$container/env: [{name: VAULT_RAFT_NODE_ID, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}
  expect: [error]
- rule: identity-change
  name: "Consul gets another datacenter"
  from: [consul]
  change: {$container/args/-: -datacenter=east}
  expect: [error]
- rule: identity-change
  name: "Consul's default datacenter is spelt out"
  from: [consul]
  change: {$container/args/-: -datacenter=dc1}
  expect: []
