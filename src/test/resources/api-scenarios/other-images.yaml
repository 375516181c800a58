# ZooKeeper from Pulsar's image.
- {rule: ephemeral-data, name: Pulsar's own directory, from: [pulsar], given: {$container/env/2: null}, created: true, expect: []}
- {rule: ephemeral-data, name: Pulsar's data off the claim, from: [pulsar], change: {$container/env/2/value: /tmp/zookeeper}, expect: [error, info unsafe-rollout]}
- rule: ephemeral-data
  name: Pulsar's log off the claim
  from: [pulsar]
  change: {$container/env/-: {name: PULSAR_PREFIX_dataLogDir, value: /pulsar/data-log}}
  expect: [error, info unsafe-rollout]
- {rule: scale-in-below-quorum, name: Pulsar's ZooKeeper is cut, from: [pulsar], change: {spec/replicas: 1}, expect: [error], fixes: true}
- {rule: scale-in-below-quorum, name: its list of hosts is cut, from: [pulsar], change: {$container/env/0/value: zk-0}, expect: [error, info unsafe-rollout]}
- {rule: identity-change, name: its hosts change places, from: [pulsar], change: {$container/env/0/value: "zk-1,zk-0,zk-2"}, expect: [error, info unsafe-rollout]}
- {rule: implausible-resources, name: Pulsar's heap over the limit, from: [pulsar], change: {$container/env/1/value: -Xmx2g}, expect: [error, info unsafe-rollout]}
- {rule: version-path, name: Pulsar's tag is not ZooKeeper's, from: [pulsar], change: {$container/image: "apachepulsar/pulsar-all:3.0.7"}, expect: [info not-checked, info unsafe-rollout]}

# ZooKeeper from Kafka's image.
- rule: ephemeral-data
  name: Kafka's configuration is in the image
  from: [zookeeper]
  given: {$container/image: "acme/kafka:3.9.0", $container/command: [bin/zookeeper-server-start.sh, config/zookeeper.properties]}
  created: true
  expect: [info not-checked]
- rule: ephemeral-data
  name: Strimzi's directory
  from: [zookeeper]
  given:
    $container/image: quay.io/strimzi/kafka:0.45.0-kafka-3.9.0
    $container/command: [/opt/kafka/zookeeper_run.sh]
    $container/volumeMounts: [{name: data, mountPath: /var/lib/zookeeper}]
  created: true
  expect: []

# Other builds, and other names.
- {rule: version-path, name: a hardened build has the engine's versions, from: [zookeeper], given: {$container/image: "acme/dhi-zookeeper:3.6.4"}, change: {$container/image: "acme/dhi-zookeeper:3.9.5"}, expect: [error]}
- {rule: not-checked, name: a move to a FIPS build is routine, from: [etcd], change: {$container/image: "acme/etcd-fips:v3.5.21"}, expect: []}
- rule: ephemeral-data
  name: another build's default directory is a guess
  from: [etcd]
  given: {$container/image: "acme/etcd-fips:v3.5.21", $container/args: null}
  created: true
  expect: [info not-checked]
- rule: recovery-flag
  name: a renamed program's flags are read
  from: [etcd]
  given: {$container/image: "acme/kv:7.1.0", $container/command: [/kv], $container/args/-: "--listen-peer-urls=http://0.0.0.0:2380"}
  change: {$container/args/-: --force-new-cluster}
  expect: [error]
