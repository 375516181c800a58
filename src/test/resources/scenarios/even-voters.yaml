- name: four
  from: [etcd]
  change: {spec/replicas: 4}
  expect: [warning, warning unmanaged-membership]
  says: 4 voters need 3 for quorum
- {name: two, from: [cluster], change: {$component/replicas: 2}, expect: [warning]}
- name: an old four
  from: [etcd]
  given: {spec/replicas: 4}
  change: {$container/image: "etcd:v3.5.22"}
  expect: [info standing]
- name: four to six
  from: [etcd]
  given: {spec/replicas: 4}
  change: {spec/replicas: 6}
  expect: [warning, warning unmanaged-membership]
- {name: CockroachDB counts by range, from: [cockroach], change: {spec/replicas: 4}, expect: []}
- name: a learner does not vote
  from: [keeper]
  change:
    spec/replicas: 4
    1/data/raft.xml: |
      <raft_configuration>
        <server><id>1</id><hostname>ck-0.ck</hostname></server>
        <server><id>2</id><hostname>ck-1.ck</hostname></server>
        <server><id>3</id><hostname>ck-2.ck</hostname></server>
        <server><id>4</id><hostname>ck-3.ck</hostname><can_become_leader>false</can_become_leader></server>
      </raft_configuration>
  expect: []
- name: a single member of many
  from: [zookeeper]
  change:
    spec/replicas: 1
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=a:2888:3888;2181 server.2=b:2888:3888;2181 server.3=c:2888:3888;2181 server.4=d:2888:3888;2181"
  created: true
  expect: [warning]
- name: stock ZooKeeper's fourth is an observer
  from: [cluster]
  change:
    $component/componentDef: zookeeper
    $component/replicas: 4
    $component/volumeClaimTemplates/-: {name: snapshot-log}
  created: true
  expect: []
- name: a QuorumCluster goes by its goal
  from: [quorumcluster]
  given: {status/members: [{name: demo-0}, {name: demo-1}, {name: demo-2}]}
  change: {spec/replicas: 4}
  expect: [warning]
- name: "Altinity of four"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 4}
  created: true
  expect: [warning]
- name: "Altinity of five"
  from: [altinity]
  given: {spec/configuration/clusters/0/layout/replicasCount: 5}
  created: true
  expect: []
- name: "KeeperCluster of four"
  from: [keepercluster]
  given: {spec/replicas: 4}
  created: true
  expect: [warning, error invalid-manifest]
- {name: "KeeperCluster of five", from: [keepercluster], given: {spec/replicas: 5}, created: true, expect: []}
- {name: "etcd-io of four", from: [etcd-io], given: {spec/size: 4}, created: true, expect: [warning]}
- {name: "etcd-io of five", from: [etcd-io], given: {spec/size: 5}, created: true, expect: []}
- {name: "Aenix of four", from: [aenix], given: {spec/replicas: 4}, created: true, expect: [warning]}
- {name: "Aenix of five", from: [aenix], given: {spec/replicas: 5}, created: true, expect: []}
- {name: "Cozystack of four", from: [cozystack], given: {spec/replicas: 4}, created: true, expect: [warning]}
- {name: "Cozystack of five", from: [cozystack], given: {spec/replicas: 5}, created: true, expect: []}
- {name: "Druid of four", from: [druid], given: {spec/replicas: 4}, created: true, expect: [warning]}
- {name: "Druid of five", from: [druid], given: {spec/replicas: 5}, created: true, expect: []}
- {name: "Pravega of four", from: [pravega], given: {spec/replicas: 4}, created: true, expect: [warning]}
- {name: "Pravega of five", from: [pravega], given: {spec/replicas: 5}, created: true, expect: []}
- {name: "a sound QuorumCluster", from: [quorumcluster], created: true, expect: []}
- {name: "a QuorumCluster of four", from: [quorumcluster], given: {spec/replicas: 4}, created: true, expect: [warning]}
- name: "a list that spans two sets, beside a script that can rewrite it"
  from: [zookeeper]
  given:
    metadata/name: b
    spec/replicas: 2
    $container/command:
      - sh
      - -c
      - >-
        [ -n $N ] && echo server.$N=b-$N.zk:2888:3888 >>/conf/zoo.cfg; echo server.1=a-0.zk:2888:3888
        server.2=a-1.zk:2888:3888 server.3=a-2.zk:2888:3888 server.4=b-0.zk:2888:3888 server.5=b-1.zk:2888:3888
        >>/conf/zoo.cfg; zkServer.sh start-foreground
  change: {}
  expect: []
  created: true
