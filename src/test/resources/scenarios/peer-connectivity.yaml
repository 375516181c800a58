- {name: the Service goes, from: [etcd-listed], change: {"1": null}, expect: [error], says: would not exist, at: spec.serviceName}
- {name: it is renamed, from: [etcd-listed], change: {1/metadata/name: peers}, expect: [error]}
- {name: it was never in view, from: [etcd-listed], given: {"1": null}, created: true, expect: []}
- {name: it selects other pods, from: [etcd-listed], change: {1/spec/selector/app: web}, expect: [error], says: selects none, at: spec.selector}
- {name: it asks for one more label that the pods have, from: [etcd-listed], change: {1/spec/selector/tier: data}, expect: []}
- {name: the pods lose a label that it asks for, from: [etcd-listed], given: {1/spec/selector/tier: data}, change: {spec/template/metadata/labels/tier: null}, expect: [error]}
- {name: it loses its selector, from: [etcd-listed], change: {1/spec/selector: null}, expect: [error]}
- {name: it never had one, from: [etcd-listed], given: {1/spec/selector: null}, created: true, expect: []}
- {name: it selected none before, from: [etcd-listed], given: {1/spec/selector/app: web}, change: {metadata/labels: {a: b}}, expect: [info standing]}
- {name: it publishes only ready members, from: [etcd-listed], change: {1/spec/publishNotReadyAddresses: false}, expect: [warning], says: only once it is ready}
- name: and readiness needs no peers
  from: [etcd-listed]
  given: {$container/readinessProbe/httpGet/path: /livez}
  change: {1/spec/publishNotReadyAddresses: null}
  expect: []
- name: members that know each other by address need no Service
  from: [etcd-listed]
  given: {$container/args/4: "--initial-cluster=kv-0=http://10.0.0.1:2380,kv-1=http://10.0.0.2:2380,kv-2=http://10.0.0.3:2380"}
  change: {"1": null}
  expect: []

- name: the list is of another namespace
  from: [etcd-listed]
  given: {$container/args/4: "--initial-cluster=kv-0=http://kv-0.kv.old.svc:2380,kv-1=http://kv-1.kv.old.svc:2380,kv-2=http://kv-2.kv.old.svc:2380"}
  created: true
  expect: [error]
  says: kv-0.kv.old.svc
- name: or of its own
  from: [etcd-listed]
  given: {$container/args/4: "--initial-cluster=kv-0=http://kv-0.kv.db.svc:2380,kv-1=http://kv-1.kv.db.svc:2380,kv-2=http://kv-2.kv.db.svc:2380"}
  created: true
  expect: []
- {name: one pod of three that are listed, from: [etcd-listed], given: {spec/replicas: 1}, created: true, expect: [error], says: only 1 would run}
- name: ZooKeeper lists seven and runs three
  from: [zookeeper]
  given: &three {$container/env: [{name: ZOO_SERVERS, value: "server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181"}]}
  change:
    $container/env/0/value: >-
      server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181 server.4=zk-3.zk:2888:3888;2181
      server.5=zk-4.zk:2888:3888;2181 server.6=zk-5.zk:2888:3888;2181 server.7=zk-6.zk:2888:3888;2181
  expect: [error]
  says: quorum is 4
- name: the others are observers
  from: [zookeeper]
  given: *three
  change:
    $container/env/0/value: >-
      server.1=zk-0.zk:2888:3888;2181 server.2=zk-1.zk:2888:3888;2181 server.3=zk-2.zk:2888:3888;2181 server.4=zk-3.zk:2888:3888:observer;2181
      server.5=zk-4.zk:2888:3888:observer;2181 server.6=zk-5.zk:2888:3888:observer;2181 server.7=zk-6.zk:2888:3888:observer;2181
  expect: [warning]
  says: the quorum holds

- {name: peers are heard on loopback, from: [etcd-listed], change: {$container/args/1: "--listen-peer-urls=http://127.0.0.1:2380"}, expect: [error], says: loopback}
- {name: the listener is taken away, from: [etcd-listed], change: {$container/args/1: null}, expect: [error], says: loopback}
- {name: on another port, from: [etcd-listed], change: {$container/args/1: "--listen-peer-urls=http://0.0.0.0:2390"}, expect: [error], says: port 2380}
- {name: on the pod's address, from: [etcd-listed], change: {$container/args/1: "--listen-peer-urls=http://$(IP):2380"}, expect: []}
- name: on an address that is out of view
  from: [etcd-listed]
  change: {$container/args/1: null, $container/envFrom: [{secretRef: {name: more}}]}
  expect: []

- name: a default that denies all comes to a running ensemble
  from: [etcd-listed]
  change: {"-": {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: none, namespace: db}, spec: {}}}
  expect: [error]
  says: accept its peers on port 2380
- {name: a new ensemble comes under it, from: [etcd-listed, deny-all], created: true, expect: [warning]}
- {name: it is of another namespace, from: [etcd-listed, deny-all], given: {2/metadata/namespace: web}, created: true, expect: []}
- name: the policy that opens the port goes
  from: [etcd-listed, deny-all]
  given: &open
    -:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: kv, namespace: db}
      spec:
        podSelector: {matchLabels: {app: kv}}
        ingress: [{from: [{podSelector: {matchLabels: {app: kv}}}], ports: [{port: 2380}]}]
  change: {"3": null}
  expect: [error]
- {name: it opens the client port instead, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/ports/0/port: 2379}, expect: [error]}
- {name: it names the port, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/ports/0/port: peer}, expect: []}
- {name: it names another, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/ports/0/port: client}, expect: [error]}
- {name: it gives a range, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/ports/0: {port: 2379, endPort: 2381}}, expect: []}
- {name: it opens UDP, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/ports/0/protocol: UDP}, expect: [error]}
- {name: it admits other pods, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/from/0/podSelector/matchLabels/app: web}, expect: [error]}
- {name: it admits a range of addresses, from: [etcd-listed, deny-all], given: *open, change: {3/spec/ingress/0/from/0: {ipBlock: {cidr: 10.0.0.0/8}}}, expect: []}
- name: it admits another namespace
  from: [etcd-listed, deny-all]
  given: *open
  change: {3/spec/ingress/0/from/0: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: web}}}}
  expect: [error]
- name: or those with some label
  from: [etcd-listed, deny-all]
  given: *open
  change: {3/spec/ingress/0/from/0: {namespaceSelector: {matchLabels: {team: data}}}}
  expect: []
- {name: egress is denied too, from: [etcd-listed, deny-all], given: *open, change: {2/spec/policyTypes/-: Egress}, expect: [error], says: call its peers}
- name: egress is open only to the peers
  from: [etcd-listed, deny-all]
  given: *open
  change: {3/spec/egress: [{to: [{podSelector: {}}]}]}
  expect: [error]
  says: DNS
- name: or to all of their own namespace
  from: [etcd-listed, deny-all]
  given: *open
  change: {3/spec/egress: [{to: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: db}}}]}]}
  expect: [error]
  says: DNS
- name: or to DNS over TCP
  from: [etcd-listed, deny-all]
  given: *open
  change: {3/spec/egress: [{to: [{podSelector: {}}]}, {ports: [{port: 53}]}]}
  expect: [error]
  says: DNS
- name: and to DNS
  from: [etcd-listed, deny-all]
  given: *open
  change: {3/spec/egress: [{to: [{podSelector: {}}]}, {ports: [{port: 53, protocol: UDP}]}]}
  expect: []
- {name: pods on the host's network are beyond policies, from: [etcd-listed, deny-all], given: {$pod/hostNetwork: true, $pod/dnsPolicy: ClusterFirstWithHostNet}, created: true, expect: []}

- name: an operator's ZooKeeper loses its election port
  from: [pravega, deny-all]
  given: {1/spec/ingress: [{ports: [{port: 2181}, {port: 2888}, {port: 3888}]}]}
  change: {1/spec/ingress/0/ports/2: null}
  expect: [error]
  says: port 3888
- name: a port that may be its own is open
  from: [pravega, deny-all]
  given: {1/spec/ingress: [{}]}
  change: {1/spec/ingress: [{ports: [{port: 12888}, {port: 13888}]}]}
  expect: []
- name: a policy for a label that the operator may add opens it
  from: [pravega, deny-all]
  given:
    -: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: own, namespace: db}, spec: {podSelector: {matchLabels: {release: zk}}, ingress: [{}]}}
  created: true
  expect: []
- {name: a QuorumCluster is isolated, from: [quorumcluster, deny-all], given: {1/spec/ingress: [{}]}, change: {1/spec/ingress: null}, expect: [error]}
- {name: so is a KubeBlocks component, from: [cluster, deny-all], given: {1/spec/ingress: [{}]}, change: {1/spec/ingress: null}, expect: [error]}
- name: a policy of another folder, in a namespace that neither names
  from: [etcd-listed, deny-all]
  given: {metadata/namespace: null, 1/metadata/namespace: null, 2/metadata/namespace: null, 2/spec/ingress: [{}], 2/$file: samples/policy.yaml}
  change: {2/spec/ingress: null}
  expect: []
- name: in one that both name
  from: [etcd-listed, deny-all]
  given: {2/spec/ingress: [{}], 2/$file: policies/policy.yaml}
  change: {2/spec/ingress: null}
  expect: [error]
- name: a sidecar stands before a listener on loopback
  from: [etcd-listed]
  change: {$container/args/1: "--listen-peer-urls=http://127.0.0.1:12380", $pod/containers/-: {name: tunnel, image: "tunnel:1"}}
  expect: []
- name: an exporter does not
  from: [etcd-listed]
  change: {$container/args/1: "--listen-peer-urls=http://127.0.0.1:2380", $pod/containers/-: {name: exporter, image: "exporter:1"}}
  expect: [error]

- name: "the node's resolver"
  from: [etcd-listed]
  change: {$pod/dnsPolicy: Default}
  expect: [error]
  says: "cluster's DNS"
- name: "the node's network has it too"
  from: [etcd-listed]
  change: {$pod/hostNetwork: true}
  expect: [error]
- name: "a pod that the list loses"
  from: [zookeeper-listed]
  change: {$container/env/0/value: "server.0=zk-0.zk:2888:3888;2181 server.1=zk-1.zk:2888:3888;2181"}
  expect: [warning]
  says: "does not have zk-2"
- name: "the authority gets another subject"
  from: [aenix]
  given: {"-": {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: ca, namespace: db}, spec: {secretName: ca, isCA: true, commonName: one, issuerRef: {name: self}}}, spec/security: {tls: {peerSecret: peer, peerTrustedCASecret: ca}}}
  change: {1/spec/commonName: two}
  expect: [warning]
  says: "new one"
- name: "or only a longer life"
  from: [aenix]
  given: {"-": {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: ca, namespace: db}, spec: {secretName: ca, isCA: true, commonName: one, issuerRef: {name: self}}}, spec/security: {tls: {peerSecret: peer, peerTrustedCASecret: ca}}}
  change: {1/spec/duration: 87600h}
  expect: []
- name: "with a key that rotates"
  from: [aenix]
  given: {"-": {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: ca, namespace: db}, spec: {secretName: ca, isCA: true, privateKey: {rotationPolicy: Always}, commonName: one, issuerRef: {name: self}}}, spec/security: {tls: {peerSecret: peer, peerTrustedCASecret: ca}}}
  change: {1/spec/duration: 87600h}
  expect: [warning]
- name: "another Secret that is out of view"
  from: [aenix]
  given: {spec/security: {tls: {peerSecret: peer, peerTrustedCASecret: ca}}}
  change: {spec/security/tls/peerTrustedCASecret: other}
  expect: [info]
  says: "may be"
- name: Cilium's policy may open the ports
  from: [etcd-listed, deny-all]
  given: {"-": {apiVersion: cilium.io/v2, kind: CiliumNetworkPolicy, metadata: {name: kv, namespace: db}, spec: {endpointSelector: {matchLabels: {app: kv}}}}}
  created: true
  expect: []
- {name: Pulsar's script needs the Service, from: [pulsar], given: {"-": {apiVersion: v1, kind: Service, metadata: {name: zk, namespace: bus}, spec: {selector: {app: zk}}}}, change: {1/spec/selector/app: web}, expect: [error]}
- name: a member's own Service goes
  from: [etcd-listed]
  given:
    $container/args/4: --initial-cluster=kv-0=http://kv-0:2380,kv-1=http://kv-1:2380,kv-2=http://kv-2:2380
    1/metadata/name: kv-1
  change: {"1": null}
  expect: [error]
  says: kv-1
- name: or that of a member with a StatefulSet to itself
  from: [zookeeper-listed]
  given:
    spec/replicas: 1
    $container/env/0/value: server.0=0.0.0.0:2888:3888;2181 server.1=second:2888:3888;2181 server.2=third:2888:3888;2181
    "-": {apiVersion: v1, kind: Service, metadata: {name: zk, namespace: db}, spec: {selector: {app: zk}}}
  change: {"2": null}
  expect: [error]
- name: a fourth voter with no pod
  from: [zookeeper-listed]
  change: {$container/env/0/value: "server.0=zk-0.zk:2888:3888;2181 server.1=zk-1.zk:2888:3888;2181 server.2=zk-2.zk:2888:3888;2181 server.3=zk-3.zk:2888:3888;2181"}
  expect: [warning]
  says: one more failure
- name: an observer comes with its pod
  from: [zookeeper-listed]
  given:
    spec/replicas: 4
    $container/env/0/value: server.0=zk-0.zk:2888:3888;2181 server.1=zk-1.zk:2888:3888;2181 server.2=zk-2.zk:2888:3888;2181 server.3=zk-3.zk:2888:3888:observer;2181
  created: true
  expect: []

- name: a member's own Service loses the peer port
  from: [etcd-listed]
  given: &own
    $container/args/4: --initial-cluster=kv-0=http://kv-0:2380,kv-1=http://kv-1:2380,kv-2=http://kv-2:2380
    1/metadata/name: kv-1
    1/spec: {selector: {statefulset.kubernetes.io/pod-name: kv-1}, ports: [{name: client, port: 2379}, {name: peer, port: 2380}]}
  change: {1/spec/ports/1: null}
  expect: [error]
  says: port 2380 of the Service kv-1
- {name: it loses the client port, from: [etcd-listed], given: *own, change: {1/spec/ports/0: null}, expect: []}
- {name: a headless one needs none, from: [etcd-listed], given: *own, change: {1/spec/ports/1: null, 1/spec/clusterIP: None}, expect: []}
- {name: it sends peers to the client port, from: [etcd-listed], given: *own, change: {1/spec/ports/1/targetPort: 2379}, expect: [error]}
- {name: it names its target, from: [etcd-listed], given: *own, change: {1/spec/ports/1/targetPort: peer}, expect: []}
- {name: it names one that the pods lack, from: [etcd-listed], given: *own, change: {1/spec/ports/1/targetPort: raft}, expect: [error]}
- name: the Service of a member that lists itself as 0.0.0.0 loses the election port
  from: [zookeeper-listed]
  given:
    metadata/name: zk1
    spec/replicas: 1
    $container/env/0/value: server.0=0.0.0.0:2888:3888;2181 server.1=zk2:2888:3888;2181 server.2=zk3:2888:3888;2181
    "-": {apiVersion: v1, kind: Service, metadata: {name: zk1, namespace: db}, spec: {selector: {app: zk}, ports: [{port: 2888}, {port: 3888}]}}
  change: {2/spec/ports/1: null}
  expect: [error]
  says: port 3888

- name: a default that denies all comes to an ensemble of two sets
  from: [etcd-listed, etcd-listed, deny-all]
  given: &spread
    spec/replicas: 2
    $container/args/4: --initial-cluster=kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,far-0=http://far-0.far:2380
    2/metadata/name: far
    2/spec/replicas: 1
    2/spec/serviceName: far
    2/spec/selector/matchLabels/app: far
    2/spec/template/metadata/labels/app: far
    2/spec/template/spec/containers/0/args/4: --initial-cluster=kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,far-0=http://far-0.far:2380
    3/metadata/name: far
    3/spec/selector/app: far
    4/spec/ingress: [{}]
  change: {4/spec/ingress: null}
  expect: [error, error]
- name: it admits a label that both have
  from: [etcd-listed, etcd-listed, deny-all]
  given: *spread
  change: {4/spec/ingress: [{from: [{podSelector: {matchLabels: {tier: data}}}], ports: [{port: 2380}]}]}
  expect: []
- name: it admits a label that neither has
  from: [etcd-listed, etcd-listed, deny-all]
  given: *spread
  change: {4/spec/ingress: [{from: [{podSelector: {matchLabels: {tier: web}}}]}]}
  expect: [error, error]
- name: it closes only the smaller set
  from: [etcd-listed, etcd-listed, deny-all]
  given: *spread
  change: {4/spec/ingress: null, 4/spec/podSelector: {matchLabels: {app: far}}}
  expect: [warning]
  says: cut off from the rest
- name: peers that are out of view may have the label that it admits
  from: [etcd-listed, deny-all]
  given:
    spec/replicas: 1
    $container/args/4: --initial-cluster=kv-0=http://kv-0.kv:2380,b-0=http://b-0.b:2380,c-0=http://c-0.c:2380
    2/spec/ingress: [{}]
  change: {2/spec/ingress: [{from: [{podSelector: {matchLabels: {tier: web}}}]}]}
  expect: []
- name: "only ready pods are published, and the startup probe needs a quorum"
  from: [etcd-listed]
  given: {$container/readinessProbe/httpGet/path: "/health?serializable=true", $container/startupProbe: {httpGet: {path: /health, port: client}}}
  change: {1/spec/publishNotReadyAddresses: false}
  expect: [warning]
  says: only once it is ready
