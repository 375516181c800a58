- name: "Altinity is renamed"
  from: [altinity]
  change: {metadata/name: other}
  expect: [error, error cluster-deletion]
- {name: "Altinity gets an annotation", from: [altinity], change: {metadata/annotations: {team: a}}, expect: []}
- name: "KeeperCluster is renamed"
  from: [keepercluster]
  change: {metadata/name: other}
  expect: [error, error cluster-deletion]
- name: "KeeperCluster gets an annotation"
  from: [keepercluster]
  change: {metadata/annotations: {team: a}}
  expect: []
- {name: "etcd-io is renamed", from: [etcd-io], change: {metadata/name: other}, expect: [error, error cluster-deletion]}
- {name: "etcd-io gets an annotation", from: [etcd-io], change: {metadata/annotations: {team: a}}, expect: []}
- {name: "Aenix is renamed", from: [aenix], change: {metadata/name: other}, expect: [error, error cluster-deletion]}
- {name: "Aenix gets an annotation", from: [aenix], change: {metadata/annotations: {team: a}}, expect: []}
- name: "Cozystack is renamed"
  from: [cozystack]
  change: {metadata/name: other}
  expect: [error, error cluster-deletion]
- {name: "Cozystack gets an annotation", from: [cozystack], change: {metadata/annotations: {team: a}}, expect: []}
- {name: "Druid is renamed", from: [druid], change: {metadata/name: other}, expect: [error, error cluster-deletion]}
- {name: "Druid gets an annotation", from: [druid], change: {metadata/annotations: {team: a}}, expect: []}
- {name: "Pravega is renamed", from: [pravega], change: {metadata/name: other}, expect: [error, error cluster-deletion]}
- {name: "Pravega gets an annotation", from: [pravega], change: {metadata/annotations: {team: a}}, expect: []}
- name: "regions is renamed"
  from: [crdb-regions]
  change: {metadata/name: other}
  expect: [error, error cluster-deletion]
- {name: "regions gets an annotation", from: [crdb-regions], change: {metadata/annotations: {team: a}}, expect: []}
- name: "a rename"
  from: [etcd]
  change: {metadata/name: other}
  expect: [error, error cluster-deletion]
  says: starts empty
- name: "a new peer service"
  from: [zookeeper]
  change: {spec/serviceName: other}
  expect: [error]
  at: spec.serviceName
- name: "CockroachDB does not store addresses"
  from: [cockroach]
  change: {spec/serviceName: other}
  expect: [warning invalid-manifest]
- name: "new server ids"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.11=zk-0.zk:2888:3888;2181 server.12=zk-1.zk:2888:3888;2181 server.13=zk-2.zk:2888:3888;2181"
  expect: [error]
  says: server id of zk-0 goes from 1 to 11
- name: "the same ids in another order"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.3=zk-2.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.1=zk-0.zk:2888:3888;2181"
  expect: []
- name: "new ids, as Bitnami writes them"
  from: [zookeeper]
  given:
    $container/env: [{name: ZOO_SERVERS, value: "zk-0.zk:2888:3888::1 zk-1.zk:2888:3888::2 zk-2.zk:2888:3888::3"}]
  change:
    $container/env: [{name: ZOO_SERVERS, value: "zk-0.zk:2888:3888::4 zk-1.zk:2888:3888::5 zk-2.zk:2888:3888::6"}]
  expect: [error]
- name: "peers move to https"
  from: [etcd]
  given:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  change:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=https://kv-0.kv:2380,kv-1=https://kv-1.kv:2380,kv-2=https://kv-2.kv:2380"
  expect: [error]
  says: peer scheme
- name: "a new selector"
  from: [etcd]
  change: {spec/selector/matchLabels/tier: db, spec/template/metadata/labels/tier: db}
  expect: [warning]
- name: "labels that feed a selector"
  from: [crdbcluster]
  change: {spec/additionalLabels: {team: a}}
  expect: [warning]
- {name: "labels that do not", from: [crdbcluster], change: {metadata/labels: {team: a}}, expect: []}
- name: "Druid migrates to https"
  from: [druid]
  change: {spec/etcd/peerUrlTls: {tlsCASecretRef: {name: ca}}}
  expect: [warning]
- name: "a component is renamed"
  from: [cluster]
  change: {$component/name: other}
  expect: [error, error cluster-deletion]
- {name: "a Cluster gets a label", from: [cluster], change: {metadata/labels: {a: b}}, expect: []}
- name: "a QuorumCluster is renamed"
  from: [quorumcluster]
  change: {metadata/name: other}
  expect: [error, error cluster-deletion]
- {name: "a QuorumCluster gets a label", from: [quorumcluster], change: {metadata/labels: {a: b}}, expect: []}
- name: a new cluster domain in the list
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.db.svc.cluster.local:2888:3888;2181 server.2=zk-1.zk.db.svc.cluster.local:2888:3888;2181
          server.3=zk-2.zk.db.svc.cluster.local:2888:3888;2181
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.db.svc.corp.local:2888:3888;2181 server.2=zk-1.zk.db.svc.corp.local:2888:3888;2181
          server.3=zk-2.zk.db.svc.corp.local:2888:3888;2181
  expect: [error]
  says: cluster domain
- name: the same hosts spelt shorter
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.db.svc.cluster.local:2888:3888;2181 server.2=zk-1.zk.db.svc.cluster.local:2888:3888;2181
          server.3=zk-2.zk.db.svc.cluster.local:2888:3888;2181
  change:
    $container/env:
      - {name: ZOO_SERVERS, value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"}
  expect: []
- name: new peer ports
  from: [zookeeper]
  given:
    $container/env:
      - {name: ZOO_SERVERS, value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"}
  change:
    $container/env:
      - {name: ZOO_SERVERS, value: "server.1=zk-0.zk:2889:3889;2181 server.2=zk-1.zk:2889:3889;2181 server.3=zk-2.zk:2889:3889;2181"}
  expect: [error]
- name: a script counts from another id
  from: [zookeeper]
  given: {$container/command: [sh, -c, "export MY_ID=$((ORD+1)); /docker-entrypoint.sh zkServer.sh start-foreground"]}
  change: {$container/command: [sh, -c, "export MY_ID=$((ORD+11)); /docker-entrypoint.sh zkServer.sh start-foreground"]}
  expect: [error]
  says: first server id goes from 1 to 11
- name: a script spells the same id another way
  from: [zookeeper]
  given: {$container/command: [sh, -c, "export MY_ID=$((ORD+1)); /docker-entrypoint.sh zkServer.sh start-foreground"]}
  change: {$container/command: [sh, -c, "export MY_ID=$((N + 1)); /docker-entrypoint.sh zkServer.sh start-foreground"]}
  expect: []
- {name: Aenix turns peer TLS on, from: [aenix], change: {spec/security: {tls: {peerSecret: a}}}, expect: [error]}
- {name: Aenix turns client TLS on, from: [aenix], change: {spec/security: {tls: {serverSecret: a}}}, expect: []}
- name: Altinity turns peer TLS on
  from: [altinity]
  change: {spec/configuration/settings: {keeper_server/raft_configuration/secure: "true"}}
  expect: [error, info unsafe-rollout]
- name: "peers move to the names of nodes"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=node0:2888:3888;2181 server.2=node1:2888:3888;2181 server.3=node2:2888:3888;2181"
  expect: [error]
  says: address of server 1 goes from zk-0 to node0
- name: "peers move to IP addresses"
  from: [etcd]
  given:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  change:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://10.0.0.10:2380,kv-1=http://10.0.0.11:2380,kv-2=http://10.0.0.12:2380"
  expect: [error]
- name: "peers get other names and addresses at once"
  from: [etcd]
  given:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  change:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "m0=http://10.0.0.10:2380,m1=http://10.0.0.11:2380,m2=http://10.0.0.12:2380"
  expect: [error]
  says: list of peers
- name: "one of several IP addresses changes"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=10.0.0.10:2888:3888;2181 server.2=10.0.0.11:2888:3888;2181 server.3=10.0.0.12:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=10.0.0.10:2888:3888;2181 server.2=10.0.0.11:2888:3888;2181 server.3=10.0.0.22:2888:3888;2181"
  expect: [error]
- name: "peers move to another namespace"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.other.svc:2888:3888;2181 server.2=zk-1.zk.other.svc:2888:3888;2181
          server.3=zk-2.zk.other.svc:2888:3888;2181
  expect: [error]
  says: from db to other
- name: "the same without svc"
  from: [etcd]
  given:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  change:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv.other:2380,kv-1=http://kv-1.kv.other:2380,kv-2=http://kv-2.kv.other:2380"
  expect: [error]
- name: "the same addresses written in full"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.db.svc.cluster.local:2888:3888;2181 server.2=zk-1.zk.db.svc.cluster.local:2888:3888;2181
          server.3=zk-2.zk.db.svc.cluster.local:2888:3888;2181
  expect: []
- name: "a Service for each member, written in full"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=peer0:2888:3888;2181 server.2=peer1:2888:3888;2181 server.3=peer2:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=peer0.db.svc:2888:3888;2181 server.2=peer1.db.svc:2888:3888;2181 server.3=peer2.db.svc:2888:3888;2181
  expect: []
- name: "servers that are known by their places swap them"
  from: [zookeeper]
  given: {$container/env: [{name: ZOOKEEPER_SERVERS, value: "zk-0.zk:2888:3888;zk-1.zk:2888:3888;zk-2.zk:2888:3888"}]}
  change: {$container/env: [{name: ZOOKEEPER_SERVERS, value: "zk-1.zk:2888:3888;zk-0.zk:2888:3888;zk-2.zk:2888:3888"}]}
  expect: [error]
- name: "TLS between peers in one step"
  from: [zookeeper]
  given: {}
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: "sslQuorum=true ssl.quorum.keyStore.location=/data/peer.jks"}]}
  expect: [error]
  says: TLS between peers goes from off to on
- name: "the first of its three steps"
  from: [zookeeper]
  given: {}
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: "portUnification=true"}]}
  expect: []
- name: "the first two together"
  from: [zookeeper]
  given: {}
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: "portUnification=true sslQuorum=true ssl.quorum.keyStore.location=/data/peer.jks"}]}
  expect: [error]
- name: "the second"
  from: [zookeeper]
  given: {$container/env: [{name: ZOO_CFG_EXTRA, value: "portUnification=true"}]}
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: "portUnification=true sslQuorum=true ssl.quorum.keyStore.location=/data/peer.jks"}]}
  expect: []
- name: "the third"
  from: [zookeeper]
  given: {$container/env: [{name: ZOO_CFG_EXTRA, value: "portUnification=true sslQuorum=true ssl.quorum.keyStore.location=/data/peer.jks"}]}
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: "sslQuorum=true ssl.quorum.keyStore.location=/data/peer.jks"}]}
  expect: []
- name: "unifying only the client port is no such step"
  from: [zookeeper]
  given: {$container/env: [{name: ZOO_CFG_EXTRA, value: "client.portUnification=true"}]}
  change: {$container/env: [{name: ZOO_CFG_EXTRA, value: "client.portUnification=true sslQuorum=true ssl.quorum.keyStore.location=/data/peer.jks"}]}
  expect: [error]
- name: "Bitnami's switch, behind its scripts"
  from: [zookeeper]
  given:
    $container/image: "bitnami/zookeeper:3.9.5"
    $container/command: [/scripts/setup.sh]
    $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]
  change: {$container/env: [{name: ZOO_TLS_QUORUM_ENABLE, value: "yes"}]}
  expect: [error]
- name: "peers that have lost each other get their old addresses back"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=10.9.9.0:2888:3888;2181 server.2=10.9.9.1:2888:3888;2181 server.3=10.9.9.2:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  down: [zk-0, zk-1, zk-2]
  expect: [warning]
- name: "the list of members is deleted"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change: {$container/env: null}
  expect: [error]
  says: list of members is gone
- name: "it is emptied"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change: {$container/env/0/value: ""}
  expect: [error]
- name: "its variable is misspelt"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change: {$container/env/0/name: ZOOSERVERS}
  expect: [error]
- name: "it moves to a key of a Secret"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change: {$container/env: [{name: ZOO_SERVERS, valueFrom: {secretKeyRef: {name: a, key: b}}}]}
  expect: []
- name: "it moves to a whole Secret"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change: {$container/env: null, $container/envFrom: [{secretRef: {name: a}}]}
  expect: []
- name: "it moves to a file from a Secret"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env: null
    $container/volumeMounts/-: {name: c, mountPath: /conf}
    $pod/volumes: [{name: c, secret: {secretName: a}}]
  expect: []
- name: "a script takes it over"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  change:
    $container/env: null
    $container/command:
      - sh
      - -c
      - "for i in 0 1 2; do echo server.$i=zk-$i.zk:2888:3888 >>/conf/zoo.cfg; done; zkServer.sh start-foreground"
  expect: []
- name: "it comes back"
  from: [zookeeper]
  given: {}
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  expect: []
- name: "etcd needs its list only once"
  from: [etcd]
  given:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  change: {$container/env: null}
  expect: []
- name: "a label that names the peer Service changes"
  from: [etcd]
  given:
    spec/template/metadata/labels/peers: kv
    $container/env:
      - {name: SVC, valueFrom: {fieldRef: {fieldPath: "metadata.labels['peers']"}}}
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.$(SVC):2380,kv-1=http://kv-1.$(SVC):2380,kv-2=http://kv-2.$(SVC):2380"
  change: {spec/template/metadata/labels/peers: other}
  expect: [error]
  says: from kv to other
- name: "its value is written out"
  from: [etcd]
  given:
    spec/template/metadata/labels/peers: kv
    $container/env:
      - {name: SVC, valueFrom: {fieldRef: {fieldPath: "metadata.labels['peers']"}}}
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.$(SVC):2380,kv-1=http://kv-1.$(SVC):2380,kv-2=http://kv-2.$(SVC):2380"
  change:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  expect: []
- name: "a member advertises its IP address"
  from: [etcd]
  given:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD).kv:2380"}
  change:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(IP):2380"}
  expect: [error]
  says: advertised peer host
- name: "or another Service"
  from: [etcd]
  given:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD).kv:2380"}
  change:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD).side:2380"}
  expect: [error]
- name: "or the same address in full"
  from: [etcd]
  given:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD).kv:2380"}
  change:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD).kv.db.svc.cluster.local:2380"}
  expect: []
- name: "a Service that governs no pod is corrected"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zkk:2888:3888;2181 server.2=zk-1.zkk:2888:3888;2181 server.3=zk-2.zkk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  expect: []
- name: "it gives way to another such"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zkk:2888:3888;2181 server.2=zk-1.zkk:2888:3888;2181 server.3=zk-2.zkk:2888:3888;2181"
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.kz:2888:3888;2181 server.2=zk-1.kz:2888:3888;2181 server.3=zk-2.kz:2888:3888;2181"
  expect: [error]
  says: know each other by the old one
- name: "a wrong namespace is corrected"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.dev.svc:2888:3888;2181 server.2=zk-1.zk.dev.svc:2888:3888;2181
          server.3=zk-2.zk.dev.svc:2888:3888;2181
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.zk.db.svc:2888:3888;2181 server.2=zk-1.zk.db.svc:2888:3888;2181
          server.3=zk-2.zk.db.svc:2888:3888;2181
  expect: []
- name: "names outside the cluster may have worked"
  from: [zookeeper]
  given:
    $container/env:
      - name: ZOO_SERVERS
        value: >-
          server.1=zk-0.example.org:2888:3888;2181 server.2=zk-1.example.org:2888:3888;2181
          server.3=zk-2.example.org:2888:3888;2181
  change:
    $container/env:
      - name: ZOO_SERVERS
        value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"
  expect: [error]
- name: "etcd has stored the address that is corrected"
  from: [etcd]
  given:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.vk:2380,kv-1=http://kv-1.vk:2380,kv-2=http://kv-2.vk:2380"
  change:
    $container/env:
      - name: ETCD_INITIAL_CLUSTER
        value: "kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380"
  expect: [warning]
  says: stored membership
- name: "a selector that never matched is corrected"
  from: [etcd]
  given: {spec/selector/matchLabels/app: vk}
  change: {spec/selector/matchLabels/app: kv}
  expect: []
- name: "a defaulted selector is spelt out"
  from: [etcd]
  given: {apiVersion: apps/v1beta1, spec/selector: null}
  change: {apiVersion: apps/v1, spec/selector: {matchLabels: {app: kv}}}
  expect: []
- name: "it is spelt out with fewer labels"
  from: [etcd]
  given: {apiVersion: apps/v1beta1, spec/selector: null, spec/template/metadata/labels/tier: a}
  change: {apiVersion: apps/v1, spec/selector: {matchLabels: {app: kv}}}
  expect: [warning]
- name: "the only member advertises its IP address"
  from: [etcd]
  given:
    spec/replicas: 1
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD).kv:2380"}
  change:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}
      - {name: IP, valueFrom: {fieldRef: {fieldPath: "status.podIP"}}}
      - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(IP):2380"}
  expect: [warning unsafe-rollout]

- name: "a mounted file takes the place of the list"
  from: [zookeeper-listed]
  change: {1/data/zoo.cfg: "dataDir=/data\ndataLogDir=/datalog\nclientPort=2181\nautopurge.purgeInterval=1", $container/volumeMounts/-: {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}}
  expect: [error]
  says: "list of members is gone"
- name: new ports, and no probe that holds the rollout up
  from: [zookeeper-listed]
  given: {$container/readinessProbe: {tcpSocket: {port: 2181}}}
  change: {$container/env/0/value: "server.0=zk-0.zk:2888:3999;2181 server.1=zk-1.zk:2888:3999;2181 server.2=zk-2.zk:2888:3999;2181"}
  expect: [warning, info unsafe-rollout]
- name: a variable holds the offset of the ids
  from: [zookeeper]
  given: &offset
    $container/command: [sh, -c, "export ZOO_MY_ID=$((INDEX + OFFSET)); /docker-entrypoint.sh zkServer.sh start-foreground"]
    $container/env:
      - {name: INDEX, valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}}
      - {name: OFFSET, value: "1"}
      - {name: ZOO_SERVERS, value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"}
  change: {$container/env/1/value: "2"}
  expect: [error]
  says: first server id goes from 1 to 2
- {name: that variable goes, from: [zookeeper], given: *offset, change: {$container/env/1: null}, expect: [error], says: from 1 to 0}
- name: the script gives it the same default
  from: [zookeeper]
  given: *offset
  change: {$container/env/1: null, $container/command/2: "export ZOO_MY_ID=$((${OFFSET:-1} + INDEX)); /docker-entrypoint.sh zkServer.sh start-foreground"}
  expect: []
- name: an annotation that names the peer Service goes
  from: [etcd-listed]
  given: &downward
    spec/template/metadata/annotations: {service: kv, team: data}
    $container/env/0: {name: SERVICE, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['service']"}}}
    $container/env/1: {name: TEAM, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['team']"}}}
    $container/args/3: --advertise-client-urls=http://kv:2379
    $container/args/4: --initial-cluster=kv-0=http://kv-0.$(SERVICE):2380,kv-1=http://kv-1.$(SERVICE):2380,kv-2=http://kv-2.$(SERVICE):2380
  change: {spec/template/metadata/annotations/service: null}
  expect: [error]
  says: goes from kv to none
- {name: or one that feeds no setting, from: [etcd-listed], given: *downward, change: {spec/template/metadata/annotations/team: null}, expect: []}
- name: "only the advertised peer host changes, which a member with data ignores"
  from: [etcd-listed]
  given: {$container/args/-: "--initial-advertise-peer-urls=http://$(POD).kv:2380"}
  change: {$container/args/5: "--initial-advertise-peer-urls=http://$(IP):2380"}
  expect: [warning]
  says: one that is replaced cannot join
