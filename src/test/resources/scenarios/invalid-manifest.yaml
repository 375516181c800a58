- name: a unit that Kubernetes lacks
  from: [etcd]
  change: {$container/resources/limits/memory: 1GB}
  expect: [error]
  says: memory must be a quantity
- {name: a word for a number, from: [etcd], change: {spec/replicas: three}, expect: [error], at: spec.replicas}
- {name: a quoted number, from: [cluster], change: {$component/replicas: "3"}, expect: [error], says: without quotes}
- {name: a negative size, from: [crdbcluster], change: {spec/nodes: -3}, expect: [error]}
- name: a size past the limit
  from: [etcd]
  change: {spec/replicas: 2000000000}
  expect: [error]
  says: from 0 to 16384
- {name: a mapping for a list, from: [etcd], change: {$pod/containers: {name: etcd}}, created: true, expect: [error]}
- name: a misspelt strategy
  from: [etcd]
  change: {spec/updateStrategy/type: Rolling}
  expect: [error]
  says: "one of OnDelete, RollingUpdate"
- name: a misspelt kind
  from: [etcd]
  change: {kind: Statefulset}
  created: true
  expect: [error]
  says: Write StatefulSet
- {name: another group's kind, from: [cluster], change: {apiVersion: postgresql.cnpg.io/v1}, created: true, expect: []}
- {name: no name, from: [etcd], change: {metadata/name: null}, created: true, expect: [error]}
- name: a new Keeper without TLS between peers
  from: [quorumcluster]
  created: true
  change: {spec: {engine: clickhouse-keeper, version: 24.10.3.21}}
  expect: [error]
  says: 25.3 and later
- name: an old Keeper may still be edited
  from: [quorumcluster]
  given: {spec/engine: clickhouse-keeper, spec/version: 24.8.14.39}
  change: {spec/replicas: 5}
  expect: [info standing]
- name: an old Keeper goes to the oldest that is accepted
  from: [quorumcluster]
  given: {spec/engine: clickhouse-keeper, spec/version: 24.8.14.39}
  change: {spec/version: 25.3.6.56}
  expect: []
- {name: an unknown engine, from: [etcd], change: {metadata/annotations: {quorate.dev/engine: ectd}}, expect: [error]}
- name: an old one
  from: [etcd]
  given: {$container/resources/limits/memory: 1GB}
  change: {metadata/labels: {team: a}}
  expect: [info standing]
- name: a repair leaves old problems old
  from: [cluster]
  given: {$component/replicas: three, $component/volumeClaimTemplates: null}
  change: {$component/replicas: 3}
  expect: [info ephemeral-data standing]
- name: other workloads are not Quorate's business
  from: [etcd]
  change:
    $container/image: "postgres:17"
    $container/args: null
    spec/replicas: three
    $container/env: [{name: A, value: 1}]
  created: true
  expect: []
- name: templates past replicas
  from: [cluster]
  change: {$component/instances: [{name: a, replicas: 4}]}
  expect: [error]
- {name: too few ordinals, from: [cluster], change: {$component/ordinals: {discrete: [0, 1]}}, expect: [error]}
- {name: both ways to name a version, from: [crdbcluster], change: {spec/cockroachDBVersion: v25.2.1}, expect: [error]}
- {name: an operation's type, from: [cluster], operations: [{type: HorizontalScale}], expect: [error]}
- {name: an operation without its payload, from: [cluster], operations: [{type: Restart}], expect: [error]}
- name: an operation's number
  from: [cluster]
  operations: [{type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicaChanges: -2}}]}]
  expect: [error]
- name: resources in a wrapper
  from: [cluster]
  operations: [{type: VerticalScaling, verticalScaling: [{componentName: main, resources: {limits: {memory: 0.6}}}]}]
  expect: [error]
- name: a size where a difference belongs
  from: [cluster]
  operations: [{type: HorizontalScaling, horizontalScaling: [{componentName: main, scaleIn: {replicas: 2}}]}]
  expect: [error]
- name: the least QuorumCluster
  from: [quorumcluster]
  created: true
  change: {spec: {engine: clickhouse-keeper, version: 25.3.6.56}}
  expect: []
- name: a new Keeper without TLS between peers
  from: [quorumcluster]
  created: true
  change: {spec: {engine: clickhouse-keeper, version: 24.10.3.21}}
  expect: [error]
  says: 25.3 and later
- name: an old Keeper may still be edited
  from: [quorumcluster]
  given: {spec/engine: clickhouse-keeper, spec/version: 24.8.14.39}
  change: {spec/replicas: 5}
  expect: [info standing]
- name: an old Keeper goes to the oldest that is accepted
  from: [quorumcluster]
  given: {spec/engine: clickhouse-keeper, spec/version: 24.8.14.39}
  change: {spec/version: 25.3.6.56}
  expect: []
- name: a Keeper with no shell
  from: [quorumcluster]
  created: true
  change:
    spec: {engine: clickhouse-keeper, version: 26.3.9.8, image: "clickhouse/clickhouse-keeper:26.3.9.8-distroless"}
  expect: [error]
  says: bash
  at: spec.image
- name: a Keeper moved to a copy with no shell
  from: [quorumcluster]
  given: {spec/engine: clickhouse-keeper, spec/version: 26.3.9.8}
  change: {spec/image: "example.com:5000/keeper:26.3-distroless-debug@sha256:0a"}
  expect: [error]
  says: bash
- name: a Keeper on Alpine
  from: [quorumcluster]
  created: true
  change:
    spec:
      engine: clickhouse-keeper
      version: 26.3.9.8
      image: "example.com/distroless/clickhouse-keeper:26.3.9.8-alpine"
  expect: []
- name: an etcd needs no shell
  from: [quorumcluster]
  change: {spec/image: "example.com/etcd:v3.5.16-distroless"}
  expect: []
- name: an unknown engine
  from: [quorumcluster]
  change: {spec/engine: generic}
  expect: [error]
  says: "one of clickhouse-keeper, cockroachdb, etcd, zookeeper"
- name: an engine filled in later
  from: [quorumcluster]
  created: true
  change: {spec/engine: "${ENGINE}"}
  expect: [info not-checked]
- name: another engine
  from: [quorumcluster]
  change: {spec/engine: zookeeper, spec/version: 3.9.5}
  expect: [error]
  says: from etcd to zookeeper
- name: TLS turned off even with a waiver
  from: [quorumcluster]
  change:
    spec/tls/enabled: false
    metadata/annotations: {quorate.dev/waive: invalid-manifest, quorate.dev/waive-reason: Please.}
  expect: [error]
  says: from on to off
- name: TLS back to its default
  from: [quorumcluster]
  given: {spec/tls/enabled: false}
  change: {spec/tls: null}
  expect: [error]
- name: no version
  from: [quorumcluster]
  created: true
  change: {spec/version: null}
  expect: [error]
  says: spec.version is missing
- name: half a version
  from: [quorumcluster]
  created: true
  change: {spec/version: 3.5}
  expect: [error]
  says: X.Y.Z
- name: a build number that etcd lacks
  from: [quorumcluster]
  created: true
  change: {spec/version: 3.5.16.1}
  expect: [error]
- {name: no replicas, from: [quorumcluster], change: {spec/replicas: 0}, expect: [error], says: set stopped to true}
- {name: too many replicas, from: [quorumcluster], change: {spec/replicas: 17}, expect: [error], says: from 1 to 15}
- name: the longest name
  from: [quorumcluster]
  created: true
  change: {metadata/name: a234567890123456789012345678901234567890}
  expect: []
- name: a name too long
  from: [quorumcluster]
  created: true
  change: {metadata/name: a2345678901234567890123456789012345678901}
  expect: [error]
- name: a name that no Service can have
  from: [quorumcluster]
  created: true
  change: {metadata/name: 1st.db}
  expect: [error]
- name: an unknown termination policy
  from: [quorumcluster]
  change: {spec/terminationPolicy: WipeOut}
  expect: [error]
- name: a setting of the operator's
  from: [quorumcluster]
  change: {spec/config: {data-dir: /tmp}}
  expect: [error]
  says: belongs to the operator
- name: a setting that holds another
  from: [quorumcluster]
  change: {spec/config: {log-level: "info\nname: x"}}
  expect: [error]
  says: line break
- name: settings of other types
  from: [quorumcluster]
  change: {spec/config: {pre-vote: true, a: 1.5, b: [1], c: -1, quota-backend-bytes: 1073741824}}
  expect: [error, error, error]
  says: in quotes
- name: the operator's labels
  from: [quorumcluster]
  change: {spec/podLabels: {quorate.dev/voter: "true", team: db}, spec/podAnnotations: {quorate.dev/x: z}}
  expect: [error, error]
- name: offline members of another cluster
  from: [quorumcluster]
  change: {spec/offlineMembers: [demo-12, demo-, other-1, demo-01, 1]}
  expect: [error, error, error, error]
- name: an image of another minor
  from: [quorumcluster]
  change: {spec/image: "localhost/etcd:v3.4.23"}
  expect: [error]
  at: spec.image
- {name: an image of another patch, from: [quorumcluster], change: {spec/image: "localhost/etcd:v3.5.21"}, expect: []}
- {name: an image with numbers of its own, from: [quorumcluster], change: {spec/image: "acme/etcd:1.4.0"}, expect: []}
- name: a misspelt field
  from: [quorumcluster]
  change: {spec/replica: 5}
  expect: [error]
  says: spec has no field replica
- {name: a QuorumOperation without its cluster in view, from: [quorumoperation], created: true, expect: []}
- {name: an unknown operation, from: [quorumoperation], created: true, change: {spec/type: Backup}, expect: [error]}
- name: a replacement of nobody
  from: [quorumoperation]
  created: true
  change: {spec/type: ReplaceMember}
  expect: [error]
  says: needs a member
- name: "Altinity with a size in words"
  from: [altinity]
  change: {spec/configuration/clusters/0/layout/replicasCount: three}
  expect: [error]
- {name: "Altinity as it should be", from: [altinity], created: true, expect: []}
- {name: "KeeperCluster with a size in words", from: [keepercluster], change: {spec/replicas: three}, expect: [error]}
- {name: "KeeperCluster as it should be", from: [keepercluster], created: true, expect: []}
- {name: "etcd-io with a size in words", from: [etcd-io], change: {spec/size: three}, expect: [error]}
- {name: "etcd-io as it should be", from: [etcd-io], created: true, expect: []}
- {name: "Aenix with a size in words", from: [aenix], change: {spec/replicas: three}, expect: [error]}
- {name: "Aenix as it should be", from: [aenix], created: true, expect: []}
- {name: "Cozystack with a size in words", from: [cozystack], change: {spec/replicas: three}, expect: [error]}
- {name: "Cozystack as it should be", from: [cozystack], created: true, expect: []}
- {name: "Druid with a size in words", from: [druid], change: {spec/replicas: three}, expect: [error]}
- {name: "Druid as it should be", from: [druid], created: true, expect: []}
- {name: "Pravega with a size in words", from: [pravega], change: {spec/replicas: three}, expect: [error]}
- {name: "Pravega as it should be", from: [pravega], created: true, expect: []}
- {name: "regions with a size in words", from: [crdb-regions], change: {spec/regions/0/nodes: three}, expect: [error]}
- {name: "regions as it should be", from: [crdb-regions], created: true, expect: []}
- name: a Keeper setting that is no XML path
  from: [quorumcluster]
  given: &keeper {spec/engine: clickhouse-keeper, spec/version: 25.8.11.66}
  change: {spec/config: {logger..level: x}}
  expect: [error]
  says: XML
- {name: one that is, from: [quorumcluster], given: *keeper, change: {spec/config: {logger.level: trace}}, expect: []}
- {name: "a sound CrdbCluster", from: [crdbcluster], created: true, expect: []}
- name: "a misspelt field of a variable"
  from: [etcd]
  given: {}
  change: {$container/env: [{name: A, values: b}]}
  expect: [error]
  says: "Did you mean value?"
- {name: "a field at the wrong depth", from: [etcd], given: {}, change: {$pod/volumeMounts: []}, expect: [error]}
- name: "an old misspelling"
  from: [etcd]
  given: {$pod/nodeSelektor: {a: b}}
  change: {metadata/labels: {a: b}}
  expect: [info standing]
- name: "a port in quotes"
  from: [etcd]
  given: {}
  change: {$container/ports: [{containerPort: "2379"}]}
  expect: [error]
- {name: "the same without", from: [etcd], given: {}, change: {$container/ports: [{containerPort: 2379}]}, expect: []}
- name: "a misspelling in what is no ensemble"
  from: [etcd]
  given: {$container/image: nginx}
  change: {$pod/nodeSelektor: {a: b}}
  expect: []
- name: "a number in its ConfigMap"
  from: [keeper]
  given: {}
  change: {1/data/port: 9181}
  expect: [error]
  at: data.port
- name: "a misspelt field of its budget"
  from: [etcd]
  given: {}
  change:
    -:
      apiVersion: policy/v1
      kind: PodDisruptionBudget
      metadata: {name: kv, namespace: db}
      spec: {selector: {matchLabels: {app: kv}}, maxUnavailible: 1}
  expect: [error]
- name: "the order of starting cannot change"
  from: [etcd]
  given: {}
  change: {spec/podManagementPolicy: OrderedReady}
  expect: [warning, warning unsafe-probe]
- name: "its default is spelt out"
  from: [cockroach]
  given: {spec/podManagementPolicy: null, $container/readinessProbe/httpGet/path: /health}
  change: {spec/podManagementPolicy: OrderedReady}
  expect: []
- name: "an unknown annotation"
  from: [etcd]
  given: {}
  change: {metadata/annotations: {quorate.dev/waive-untill: "2030-01-31"}}
  expect: [warning]
  says: "Did you mean quorate.dev/waive-until?"
- name: "one with a mistyped domain"
  from: [etcd]
  given: {}
  change: {metadata/annotations: {quorote.dev/waive-until: "2030-01-31"}}
  expect: [warning]
- name: "another tool's annotation"
  from: [etcd]
  given: {}
  change: {metadata/annotations: {example.com/waive-until: "2030-01-31"}}
  expect: []
- {name: "a misspelt flag", from: [etcd-listed], change: {$container/args/-: --snapshot-cuont=5000}, expect: [error], says: has no flag --snapshot-cuont, at: "spec.template.spec.containers[0].args[5]"}
- {name: "a flag of a later release", from: [etcd-listed], change: {$container/args/-: --max-learners=2}, expect: [error], says: until the members run 3.6.0}
- name: "a release newer than the table may have it"
  from: [etcd-listed]
  given: {$container/image: "etcd:v3.5.99"}
  change: {$container/args/-: --max-learners=2}
  expect: []
- {name: "a flag and its value in one word", from: [etcd-listed], change: {$container/args/-: --snapshot-count 5000}, expect: [error], says: Put = between}
- {name: "in two words", from: [etcd], change: {$container/args: [--data-dir, /srv/etcd/member, --snapshot-count, "5000"]}, expect: []}
- {name: "a switch and its value in two", from: [etcd], change: {$container/args: [--data-dir=/srv/etcd/member, --pre-vote, "true"]}, expect: [error], says: Write --pre-vote=true}
- {name: "a flag with no value", from: [etcd-listed], change: {$container/args/-: --snapshot-count}, expect: [error], says: has no value}
- {name: "a number with a unit", from: [etcd-listed], change: {$container/args/-: --quota-backend-bytes=2Gi}, expect: [error], says: whole number}
- {name: "a duration with none", from: [etcd-listed], change: {$container/args/-: --grpc-keepalive-timeout=20}, expect: [error], says: duration}
- {name: "a variable that Helm wrote as a float", from: [etcd-listed], change: {$container/env/-: {name: ETCD_QUOTA_BACKEND_BYTES, value: "4e+09"}}, expect: [error]}
- {name: "a variable that is no option", from: [etcd-listed], change: {$container/env/-: {name: ETCD_BACKUP_DAYS, value: seven}}, expect: []}
- {name: "a variable beside its flag", from: [etcd-listed], change: {$container/env/-: {name: ETCD_DATA_DIR, value: /srv/etcd/member}}, expect: [error], says: even if they agree}
- {name: "a heartbeat too slow for the election", from: [etcd-listed], change: {$container/args/-: --heartbeat-interval=500}, expect: [error], says: less than 5 heartbeats}
- name: "with a longer election"
  from: [etcd-listed]
  change: {$container/args/-: --heartbeat-interval=500, $container/env/-: {name: ETCD_ELECTION_TIMEOUT, value: "2500"}}
  expect: []
- name: "or one that is out of view"
  from: [etcd-listed]
  change: {$container/args/-: --heartbeat-interval=500, $container/envFrom: [{secretRef: {name: more}}]}
  expect: []
- {name: "a retention in days", from: [etcd-listed], change: {$container/args/-: --auto-compaction-retention=7d}, expect: [error]}
- {name: "a listener with a host name", from: [etcd-listed], change: {$container/args/2: "--listen-client-urls=http://$(POD).kv:2379"}, expect: [error], says: host name}
- {name: "a URL with no scheme", from: [etcd-listed], change: {$container/args/3: "--advertise-client-urls=kv:2379"}, expect: [error], says: list of URLs}
- {name: "clients are heard and told no address", from: [etcd-listed], change: {$container/args/3: null}, expect: [error], says: without --advertise-client-urls}
- {name: "a list and discovery", from: [etcd-listed], change: {$container/args/-: --discovery-srv=example.com}, expect: [error], says: two ways}
- {name: "https with no certificate", from: [etcd-listed], change: {$container/args/-: "--listen-metrics-urls=https://0.0.0.0:2381"}, expect: [error], says: no certificate}
- {name: "a certificate that nothing mounts", from: [etcd-listed], change: {$container/args/-: --peer-trusted-ca-file=/tls/ca.crt}, expect: [warning]}
- {name: "a peer certificate with no key", from: [etcd-listed], change: {$container/args/-: --peer-cert-file=/srv/etcd/tls.crt}, expect: [error], says: without peer-key-file}
- {name: "a client certificate for peers with no TLS", from: [etcd-listed], change: {$container/args/-: --peer-client-cert-file=/tls/tls.crt}, expect: []}
- {name: "a revocation list with no TLS", from: [etcd-listed], change: {$container/args/-: --peer-crl-file=/tls/crl}, expect: []}
- name: "an authority that etcd's own certificate replaces"
  from: [etcd-listed]
  given: {$container/args/-: --peer-auto-tls}
  change: {$container/args/-: --peer-trusted-ca-file=/tls/ca.crt}
  expect: []
- name: "the authority's certificate with the member's key"
  from: [etcd-listed]
  given:
    $container/env:
      - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
      - {name: ETCD_KEY_FILE, value: /srv/etcd/tls.key}
      - {name: ETCD_CERT_FILE, value: /srv/etcd/tls.crt}
    $container/args/2: --listen-client-urls=https://0.0.0.0:2379
    $container/readinessProbe/httpGet/scheme: HTTPS
  change: {$container/env/2/value: /srv/etcd/ca.crt}
  expect: [warning]
  says: the authority's certificate
- name: "a leader that serves no client, and a probe that is one"
  from: [zookeeper-listed]
  change: &aloof {$container/env/-: {name: ZOO_CFG_EXTRA, value: leaderServes=no}}
  expect: [error]
  says: whichever leads
- name: "such a leader still answers on its admin server"
  from: [zookeeper-listed]
  given: {$container/readinessProbe: {exec: {command: [sh, -c, "wget -qO- localhost:8080/commands/mntr | grep -E 'leader|follower'"]}}}
  change: *aloof
  expect: []
- name: "a script in an image with no shell"
  from: [etcd]
  given: {$container/image: "quay.io/coreos/etcd:v3.5.21"}
  change: &script {$container/command: [sh, -c, exec etcd --data-dir=/srv/etcd/member], $container/args: null}
  expect: [error]
  says: has no shell
- {name: "another build may have one", from: [etcd], change: *script, expect: []}
- {name: "a flag after a script", from: [etcd], given: *script, change: {$container/args: [--log-level=debug]}, expect: [warning], says: never hands --log-level}
- name: "which passes its arguments on"
  from: [etcd]
  change: {$container/command: [sh, -c, 'exec etcd --data-dir=/srv/etcd/member "$@"', etcd], $container/args: [--log-level=debug]}
  expect: []
- name: "a line that has lost its backslash"
  from: [etcd]
  given: *script
  change: {$container/command/2: "exec etcd --data-dir=/srv/etcd/member\n  --log-level=debug\n"}
  expect: [warning]
  says: backslash
- {name: "root is forbidden and chosen", from: [etcd], change: {$pod/securityContext: {runAsNonRoot: true, runAsUser: 0}}, expect: [error]}
- {name: "root is forbidden, and no user is chosen", from: [etcd], change: {$pod/securityContext: {runAsNonRoot: true}}, expect: [warning]}
- {name: "a read-only root where the image writes", from: [zookeeper], change: {$container/securityContext: {readOnlyRootFilesystem: true}}, expect: [error], says: /conf}
- name: "with a volume there"
  from: [zookeeper]
  change:
    $container/securityContext: {readOnlyRootFilesystem: true}
    $container/volumeMounts/-: {name: conf, mountPath: /conf}
    $pod/volumes: [{name: conf, emptyDir: {}}]
  expect: []
- name: "an empty value in quotes"
  from: [etcd]
  change: {$container/command: [sh, -c, 'exec etcd --data-dir=/srv/etcd/member --cipher-suites "" --name kv'], $container/args: null}
  expect: []

- name: "a whole ZooKeeper"
  from: [zookeeper-listed]
  created: true
  expect: []
- name: "a tick with a unit"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_TICK_TIME, value: "2s"}}
  expect: [error]
  says: "ZOO_TICK_TIME is not a whole number"
- name: "a tick in seconds"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_TICK_TIME, value: "2"}}
  expect: [error, error]
  says: "counts milliseconds"
- name: "a longer tick"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_TICK_TIME, value: "3000"}}
  expect: []
- name: "a switch that says yes"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "quorumListenOnAllIPs=yes"}}
  expect: [error]
  says: "true or false"
- name: "which 3.6 takes for no"
  from: [zookeeper-listed]
  given: {$container/image: "zookeeper:3.6.4"}
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "quorumListenOnAllIPs=yes"}}
  expect: []
- name: "a key that ZooKeeper does not know"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "snapCout=5"}}
  expect: []
- name: "a session shorter than two ticks"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "maxSessionTimeout=40"}}
  expect: [error]
  says: "shortest session"
- name: "a second client port"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "clientPort=2182"}}
  expect: [error]
  says: "differs from the client port"
- name: "no client port"
  from: [zookeeper-listed]
  change: {$container/env/0/value: "server.0=zk-0.zk:2888:3888 server.1=zk-1.zk:2888:3888 server.2=zk-2.zk:2888:3888"}
  expect: [error]
  says: "serve no client"
- name: "a secure port without Netty"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "secureClientPort=2281"}}
  expect: [error]
  says: "Netty"
- name: "the admin server on the client port"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: "admin.serverPort=2181"}}
  expect: [error]
  says: "twice"
- name: "a Bitnami variable with a unit"
  from: [zookeeper]
  given: {$container/image: "bitnami/zookeeper:3.9.5", $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]}
  change: {$container/env: [{name: ZOO_MAX_SESSION_TIMEOUT, value: "40s"}]}
  expect: [error]
- name: "a whole file is mounted"
  from: [zookeeper-listed]
  change: {$container/volumeMounts/-: {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}}
  expect: []
- name: "the file has no initLimit"
  from: [zookeeper-listed]
  given: {$container/volumeMounts/-: {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}}
  change: {1/data/zoo.cfg: "syncLimit=5\ndataDir=/data\ndataLogDir=/datalog\nclientPort=2181\nautopurge.purgeInterval=1\nserver.0=zk-0.zk:2888:3888\nserver.1=zk-1.zk:2888:3888\nserver.2=zk-2.zk:2888:3888\n"}
  expect: [error]
  says: "has no initLimit"
- name: "a comment after a value"
  from: [zookeeper-listed]
  given: {$container/volumeMounts/-: {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}}
  change: {1/data/zoo.cfg: "initLimit=10 # ticks\nsyncLimit=5\ndataDir=/data\ndataLogDir=/datalog\nclientPort=2181\nautopurge.purgeInterval=1\nserver.0=zk-0.zk:2888:3888\nserver.1=zk-1.zk:2888:3888\nserver.2=zk-2.zk:2888:3888\n"}
  expect: [error]
  says: "initLimit in zoo.cfg"
- name: "a variable that the file overrides"
  from: [zookeeper-listed]
  given: {$container/volumeMounts/-: {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}}
  change: {$container/env/-: {name: ZOO_TICK_TIME, value: "2s"}}
  expect: []
- name: "reconfiguration of a read-only file"
  from: [zookeeper-listed]
  given: {$container/volumeMounts/-: {name: config, mountPath: /conf}}
  change: {1/data/zoo.cfg: "reconfigEnabled=true\ninitLimit=10\nsyncLimit=5\ndataDir=/data\ndataLogDir=/datalog\nclientPort=2181\nautopurge.purgeInterval=1\nserver.0=zk-0.zk:2888:3888\nserver.1=zk-1.zk:2888:3888\nserver.2=zk-2.zk:2888:3888\n"}
  expect: [error]
  says: "read-only"
- name: "another file hides the directory"
  from: [zookeeper-listed]
  change: {1/data/zoo.cfg: null, $container/volumeMounts/-: {name: config, mountPath: /conf}}
  expect: [error]
  says: "nothing writable"
- name: "or lies in it"
  from: [zookeeper-listed]
  change: {$container/volumeMounts/-: {name: config, mountPath: /conf/logback.xml, subPath: logback.xml}}
  expect: []
- name: "the command skips the entry point"
  from: [zookeeper-listed]
  change: {$container/command: [zkServer.sh, start-foreground]}
  expect: [error]
  says: "skips"
- name: "the server detaches"
  from: [zookeeper-listed]
  change: {$container/args: [zkServer.sh, start]}
  expect: [error]
  says: "background"
- name: "a path with the old release in it"
  from: [zookeeper-listed]
  given: {$container/volumeMounts/-: {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}, $container/command: [/apache-zookeeper-3.9.5-bin/bin/zkServer.sh, start-foreground]}
  change: {$container/image: "zookeeper:3.9.6"}
  expect: [error]
  says: "has no /apache"
- name: "a user that cannot write the configuration"
  from: [zookeeper-listed]
  change: {$pod/securityContext: {runAsUser: 1001, fsGroup: 1001}}
  expect: [error]
  says: "only its own user"
- name: "the own user of the image"
  from: [zookeeper-listed]
  change: {$pod/securityContext: {runAsUser: 1000, runAsNonRoot: true}, $container/securityContext: {capabilities: {drop: [ALL]}}}
  expect: []
- name: "root with no capabilities"
  from: [zookeeper-listed]
  change: {$container/securityContext: {capabilities: {drop: [ALL]}}}
  expect: [warning]
  says: "CHOWN"
- name: "a heap in the unit of Kubernetes"
  from: [zookeeper-listed]
  change: {$container/env/3/value: -Xmx512Mi}
  expect: [error]
  says: "no size"
- name: "a first heap above the largest, in another variable"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: SERVER_JVMFLAGS, value: "-Xms1g"}}
  expect: [error]
  says: "-Xms"
- name: "a collector that is gone"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: SERVER_JVMFLAGS, value: "-XX:+UseConcMarkSweepGC"}}
  expect: [error]
  says: "Java 17"
- name: "in an image that may still have it"
  from: [zookeeper-listed]
  given: {$container/image: "zookeeper:3.7.2"}
  change: {$container/env/-: {name: SERVER_JVMFLAGS, value: "-XX:+UseConcMarkSweepGC"}}
  expect: []
- name: "usual options"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: SERVER_JVMFLAGS, value: "-XX:+UseG1GC -Xms256m -Xlog:gc -Djute.maxbuffer=4000000 --add-opens java.base/java.lang=ALL-UNNAMED"}}
  expect: []
- name: "a level that the log lacks"
  from: [etcd-listed]
  change: {$container/args/-: "--log-level=verbose"}
  expect: [error]
  says: "debug, info"
- name: "one port for two listeners"
  from: [etcd-listed]
  change: {$container/args/-: "--listen-metrics-urls=http://127.0.0.1:2379"}
  expect: [error]
  says: "twice"
- name: "requests of ten bytes"
  from: [etcd-listed]
  change: {$container/args/-: "--max-request-bytes=10"}
  expect: [error]
  says: "counts bytes"
- name: "a name that the list lacks"
  from: [etcd-listed]
  change: {$container/args/-: "--name=member-$(POD)"}
  expect: [warning]
  says: "does not have its name"
- name: "from the start"
  from: [etcd-listed]
  change: {$container/args/-: "--name=member-$(POD)"}
  created: true
  expect: [error]
- name: "a name that it has"
  from: [etcd-listed]
  change: {$container/args/-: "--name=$(POD)"}
  created: true
  expect: []
- name: "a variable that the pod lacks"
  from: [etcd-listed]
  change: {$container/args/-: "--name=$(POD_NAME)"}
  expect: [warning]
  says: "no such variable"
- name: "a sound configuration file"
  from: [etcd-listed]
  change: {$container/args: [--config-file=/etc/etcd/etcd.yaml], $container/volumeMounts/-: {name: config, mountPath: /etc/etcd}, $pod/volumes: [{name: config, configMap: {name: kv}}], "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: kv, namespace: db}, data: {etcd.yaml: "data-dir: /srv/etcd/member\nlisten-client-urls: http://0.0.0.0:2379\nlisten-peer-urls: http://0.0.0.0:2380\ninitial-cluster: kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380\nsnapshot-count: 5000\nsnapshot-cuont: x"}}}
  created: true
  expect: []
- name: "a number in quotes there"
  from: [etcd-listed]
  change: {$container/args: [--config-file=/etc/etcd/etcd.yaml], $container/volumeMounts/-: {name: config, mountPath: /etc/etcd}, $pod/volumes: [{name: config, configMap: {name: kv}}], "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: kv, namespace: db}, data: {etcd.yaml: "data-dir: /srv/etcd/member\nlisten-client-urls: http://0.0.0.0:2379\nlisten-peer-urls: http://0.0.0.0:2380\ninitial-cluster: kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380\nsnapshot-count: '5000'"}}}
  created: true
  expect: [error]
  says: "snapshot-count in the configuration file"
- name: "timeouts that contradict there"
  from: [etcd-listed]
  change: {$container/args: [--config-file=/etc/etcd/etcd.yaml], $container/volumeMounts/-: {name: config, mountPath: /etc/etcd}, $pod/volumes: [{name: config, configMap: {name: kv}}], "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: kv, namespace: db}, data: {etcd.yaml: "data-dir: /srv/etcd/member\nlisten-client-urls: http://0.0.0.0:2379\nlisten-peer-urls: http://0.0.0.0:2380\ninitial-cluster: kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380\nheartbeat-interval: 500"}}}
  created: true
  expect: [error]
  says: "heartbeats"
- name: "a file that is no YAML"
  from: [etcd-listed]
  change: {$container/args: [--config-file=/etc/etcd/etcd.yaml], $container/volumeMounts/-: {name: config, mountPath: /etc/etcd}, $pod/volumes: [{name: config, configMap: {name: kv}}], "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: kv, namespace: db}, data: {etcd.yaml: "data-dir: /srv/etcd/member\nlisten-client-urls: http://0.0.0.0:2379\nlisten-peer-urls: http://0.0.0.0:2380\ninitial-cluster: kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380\nname: [a"}}}
  created: true
  expect: [error]
  says: "no YAML"
- name: "a file that the volume lacks"
  from: [etcd-listed]
  change: {$container/args: [--config-file=/etc/etcd/etcd.yml], $container/volumeMounts/-: {name: config, mountPath: /etc/etcd}, $pod/volumes: [{name: config, configMap: {name: kv}}], "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: kv, namespace: db}, data: {etcd.yaml: "data-dir: /srv/etcd/member\nlisten-client-urls: http://0.0.0.0:2379\nlisten-peer-urls: http://0.0.0.0:2380\ninitial-cluster: kv-0=http://kv-0.kv:2380,kv-1=http://kv-1.kv:2380,kv-2=http://kv-2.kv:2380\n"}}}
  created: true
  expect: [error]
  says: "does not have"
- name: "a key that the Secret has"
  from: [etcd-listed]
  given: {$container/volumeMounts/-: {name: tls, mountPath: /tls}, $pod/volumes: [{name: tls, secret: {secretName: tls}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: db}, data: {tls.crt: eA==, tls.key: eA==}}}
  change: {$container/args/-: "--peer-trusted-ca-file=/tls/tls.crt"}
  expect: []
- name: "or lacks"
  from: [etcd-listed]
  given: {$container/volumeMounts/-: {name: tls, mountPath: /tls}, $pod/volumes: [{name: tls, secret: {secretName: tls}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: db}, data: {tls.crt: eA==, tls.key: eA==}}}
  change: {$container/args/-: "--peer-trusted-ca-file=/tls/peer.crt"}
  expect: [error]
  says: "does not have"
- name: "a mode that shuts its user out"
  from: [etcd-listed]
  given: {$container/volumeMounts/-: {name: tls, mountPath: /tls}, $pod/volumes: [{name: tls, secret: {secretName: tls}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: db}, data: {tls.crt: eA==, tls.key: eA==}}, $container/args/-: "--peer-trusted-ca-file=/tls/tls.crt", $pod/securityContext: {runAsUser: 1000}}
  change: {$pod/volumes/0/secret/defaultMode: 256}
  expect: [error]
  says: "mode 0400"
- name: "unless it has a group"
  from: [etcd-listed]
  given: {$container/volumeMounts/-: {name: tls, mountPath: /tls}, $pod/volumes: [{name: tls, secret: {secretName: tls}}], "-": {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: db}, data: {tls.crt: eA==, tls.key: eA==}}, $container/args/-: "--peer-trusted-ca-file=/tls/tls.crt", $pod/securityContext: {runAsUser: 1000, fsGroup: 1000}}
  change: {$pod/volumes/0/secret/defaultMode: 256}
  expect: []
- name: "a program in the wrong place"
  from: [etcd-listed]
  given: {$container/image: "quay.io/coreos/etcd:v3.5.33"}
  change: {$container/command: [/usr/bin/etcd]}
  expect: [error]
  says: "has no /usr/bin/etcd"
- name: "another build may have it there"
  from: [etcd-listed]
  given: {$container/image: "example.com/etcd:v3.5.33"}
  change: {$container/command: [/usr/bin/etcd]}
  expect: []
- name: "a tag without its v"
  from: [etcd-listed]
  given: {$container/image: "quay.io/coreos/etcd:v3.5.33"}
  change: {$container/image: "quay.io/coreos/etcd:3.5.33"}
  expect: [error]
  says: "No image"
- name: "a mounted script that cannot be run"
  from: [zookeeper-listed]
  change: {1/data/start: "exec /docker-entrypoint.sh zkServer.sh start-foreground", $container/command: [/scripts/start], $container/volumeMounts/-: {name: config, mountPath: /scripts}}
  expect: [error]
  says: "mode 0644"
- name: "an init container with no bash"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: other, image: "busybox:1.37", command: [bash, -c, ls]}]}
  expect: [error]
  says: "has no bash"
- name: "a sidecar that ends"
  from: [etcd-listed]
  change: {$pod/containers/-: {name: other, image: "busybox:1.37", command: [sh, -c, echo done]}}
  expect: [error]
  says: "ends at once"
- name: "one that loops"
  from: [etcd-listed]
  change: {$pod/containers/-: {name: other, image: "busybox:1.37", command: [sh, -c, 'while true; do date; done']}}
  expect: []
- name: "a delay in milliseconds"
  from: [etcd-listed]
  change: {$container/readinessProbe/initialDelaySeconds: 30000}
  expect: [warning]
  says: "500 minutes"
- name: "a system that no node has"
  from: [etcd-listed]
  change: {$pod/nodeSelector: {kubernetes.io/os: Linux}}
  expect: [error]
  says: "finds no node"
- name: "Keeper's file is no XML"
  from: [keeper]
  change: {1/data/keeper_config.xml: "<clickhouse><keeper_server><storage_path>/raft/store</storage_path></clickhouse>"}
  expect: [error]
  says: "no XML"
- name: "a unit in Keeper's timeout"
  from: [keeper]
  change: {1/data/keeper_config.xml: "<clickhouse><keeper_server><storage_path>/raft/store</storage_path><session_timeout_ms>30s</session_timeout_ms></keeper_server></clickhouse>"}
  expect: [error]
  says: "has a unit"
- name: "a node with nobody to join"
  from: [cockroach]
  change: {$container/args: [start]}
  expect: [error]
  says: "--join"
- name: "an offset with no unit"
  from: [cockroach]
  change: {$container/args/-: "--max-offset=250"}
  expect: [error]
  says: "duration"
- {name: a shell's spelling with no shell, from: [etcd-listed], change: {$container/args/-: "--name=${POD}"}, expect: [warning], says: no shell runs}
- name: a full host name where a script wants the ordinal
  from: [zookeeper-listed]
  given: {$container/command: [sh, -c, "ZOO_MY_ID=${HOSTNAME##*-} exec /docker-entrypoint.sh zkServer.sh start-foreground"]}
  change: {$pod/setHostnameAsFQDN: true}
  expect: [warning]
- name: a default in quotes
  from: [etcd]
  change: {$container/command: [sh, -c, 'exec etcd --data-dir=/srv/etcd/member --log-level=${LOG_LEVEL:-"info"}'], $container/args: null}
  expect: []
- {name: an entry point takes the arguments, from: [etcd], change: {$pod/containers/-: {name: cron, image: "example.com/cron:1", args: ["0 3 * * *"]}}, expect: []}
- name: a Secret that something fills in
  from: [etcd-listed]
  given:
    $container/volumeMounts/-: {name: tls, mountPath: /tls}
    $pod/volumes: [{name: tls, secret: {secretName: tls}}]
    "-": {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: db}, data: {tls.crt: "", tls.key: ""}}
  change: {$container/args/-: --peer-trusted-ca-file=/tls/ca.crt}
  expect: []
- name: placeholders in a Secret
  from: [etcd-listed]
  change:
    $container/envFrom: [{secretRef: {name: kv}}]
    "-": {apiVersion: v1, kind: Secret, metadata: {name: kv, namespace: db}, stringData: {ETCD_LOG_LEVEL: <level>, ETCD_SNAPSHOT_COUNT: "ref+vault://kv#count"}}
  expect: []
- name: no way to log in
  from: [zookeeper]
  given: {$container/image: "bitnami/zookeeper:3.9.5", $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]}
  change: {$container/env: [{name: ALLOW_ANONYMOUS_LOGIN, value: "no"}]}
  expect: [error]
- name: a script writes the file, and starts the JVM itself
  from: [zookeeper-listed]
  change: {$container/command: [sh, -c, 'FILE=${DIR:-"/conf"}/zoo.cfg; echo dataDir=/data >$FILE; echo dataLogDir=/datalog >>$FILE; exec java $MAIN $FILE']}
  expect: []
- {name: the very same address twice, from: [etcd-listed], change: {$container/args/-: "--listen-metrics-urls=http://0.0.0.0:2379"}, expect: [error]}
- {name: flags with no program, from: [etcd-listed], change: {$container/command: null}, expect: [error], says: no entry point}
- {name: an origin with no scheme, from: [etcd-listed], change: {$container/args/-: --cors=example.com}, expect: [error]}
- name: a hook runs a script that nothing mounts
  from: [zookeeper-listed]
  change: {$container/lifecycle/postStart/exec/command: [sh, -c, /scripts/hook.sh]}
  expect: [error]
- name: clients are left only loopback
  from: [etcd-listed]
  given: {$container/args/-: "--listen-metrics-urls=http://0.0.0.0:2381", $container/readinessProbe/httpGet/port: 2381}
  change: {$container/args/2: "--listen-client-urls=http://127.0.0.1:2379"}
  expect: [error]
  says: no client reaches
- name: a certificate that is encoded twice
  from: [etcd-listed]
  given: &certificate
    $container/volumeMounts/-: {name: tls, mountPath: /tls}
    $container/args/-: --peer-trusted-ca-file=/tls/ca.crt
    $pod/volumes: [{name: tls, secret: {secretName: tls}}]
    "-": {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: db}, data: {ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t}}
  change: {2/data/ca.crt: TFMwdExTMUNSVWRKVGlCRFJWSlVTVVpKUTBGVVJTMHRMUzB0}
  expect: [error]
  says: encoded twice
- {name: or once under stringData, from: [etcd-listed], given: *certificate, change: {2/data: null, 2/stringData: {ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t}}, expect: [error]}
- {name: one that the engine does not read, from: [etcd-listed], given: *certificate, change: {2/stringData: {other: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t}}, expect: []}
- {name: a system class that does not exist, from: [etcd-listed], change: {$pod/priorityClassName: system-critical}, expect: [error], says: PriorityClass}
- {name: one that does, from: [etcd-listed], change: {$pod/priorityClassName: system-node-critical}, expect: []}
- {name: a class and a pool that may exist, from: [etcd-listed], change: {$pod/priorityClassName: high, $pod/nodeSelector: {pool: data, kubernetes.io/arch: arm64}}, expect: []}
- {name: an architecture as uname spells it, from: [etcd-listed], change: {$pod/nodeSelector: {kubernetes.io/arch: x86_64}}, expect: [error], says: architecture}
- name: in a required affinity
  from: [etcd-listed]
  change: {$pod/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [x86_64, aarch64]}]}]}
  expect: [error]
- name: beside a value that nodes have
  from: [etcd-listed]
  change: {$pod/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/arch, operator: In, values: [x86_64, amd64]}]}]}
  expect: []
- {name: "a command that has lost its program", from: [etcd-listed], change: {$container/command: [--name=$(POD)]}, expect: [error], says: starts with a flag}
- name: "a file for each pod, named by a variable that is missing"
  from: [etcd-listed]
  change: {$container/args/-: "--config-file=/srv/etcd/$(POD_NAME).yaml"}
  expect: [warning, info not-checked]
  says: no such variable

# Backups, restores and recoveries of a QuorumCluster.
- {name: backups are set up and restart nobody, from: [quorumcluster], given: {spec/replicas: 1}, change: {spec/backup: {schedule: '@daily', keep: 7}}, expect: []}
- {name: a schedule of six fields, from: [quorumcluster], change: {spec/backup: {schedule: '0 0 * * * *'}}, expect: [error], at: spec.backup.schedule}
- {name: a schedule that never comes round, from: [quorumcluster], change: {spec/backup: {schedule: '0 0 30 2 *'}}, expect: [error]}
- {name: a misspelt key of backup, from: [quorumcluster], change: {spec/backup: {shedule: '@daily'}}, expect: [error], says: schedule}
- {name: backups of Keeper, from: [quorumcluster], given: {spec/engine: clickhouse-keeper, spec/version: 25.8.11.66}, change: {spec/backup: {}}, expect: [error], says: has no backup}
- {name: a QuorumBackup, from: [quorumcluster, quorumbackup], created: true, expect: []}
- {name: a QuorumBackup of Keeper, from: [quorumcluster, quorumbackup], created: true, change: {spec/engine: clickhouse-keeper, spec/version: 25.8.11.66}, expect: [error], at: spec.cluster}
- {name: a QuorumBackup of nothing, from: [quorumbackup], created: true, change: {spec/cluster: null}, expect: [error]}
- {name: a restore of a backup that is not in view, from: [quorumcluster], created: true, change: {spec/restore: {backup: nightly}}, expect: []}
- name: a restore of the release before
  from: [quorumcluster, quorumbackup]
  created: true
  change: {spec/restore: {backup: nightly}, 1/status: {engine: etcd, engineVersion: 3.4.37}}
  expect: []
- name: a restore of a later release
  from: [quorumcluster, quorumbackup]
  created: true
  change: {spec/restore: {backup: nightly}, 1/status: {engine: etcd, engineVersion: 3.6.4}}
  expect: [error]
  says: cannot read a backup of 3.6.4
- name: a restore of a failed backup
  from: [quorumcluster, quorumbackup]
  created: true
  change: {spec/restore: {backup: nightly}, 1/status: {phase: Failed}}
  expect: [error]
- name: a restore of another engine, which the backup's cluster shows
  from: [quorumcluster, quorumbackup, quorumcluster]
  created: true
  change: {metadata/name: copy, spec/restore: {backup: nightly}, 2/spec/engine: zookeeper, 2/spec/version: 3.9.5}
  expect: [error]
  says: The backup is of zookeeper
- name: a rollback to the release from before the source's upgrade
  from: [quorumcluster, quorumbackup, quorumcluster]
  created: true
  change: {metadata/name: copy, spec/restore: {backup: nightly}, 2/spec/version: 3.6.14}
  expect: []
- {name: a claim for backups with no unit, from: [quorumcluster], change: {spec/backup: {storage: {size: 50}}}, expect: [error], says: 50Gi}
- {name: a URL as the key, from: [quorumcluster], created: true, change: {spec/restore: {s3: {bucket: bbb, credentialsSecret: s, key: 's3://bbb/a.tar'}}}, expect: [error], says: is a URL}
- {name: credentials in the endpoint, from: [quorumcluster], change: {spec/backup: {s3: {bucket: bbb, credentialsSecret: s, endpoint: 'https://a:b@c.example'}}}, expect: [error], says: holds credentials}
- {name: the empty values that a chart leaves, from: [quorumcluster], change: {spec/backup: {schedule: '', s3: {bucket: bbb, credentialsSecret: s, endpoint: '', region: '', prefix: ''}}}, expect: []}
- name: a restore to an etcd that cannot raise its revision
  from: [quorumcluster]
  created: true
  change: {spec/version: 3.5.9, spec/restore: {claim: {name: c, file: f.tar}}}
  expect: [error]
  says: 3.5.10
- name: an old restore does not hold up an upgrade
  from: [quorumcluster, quorumbackup]
  given: {spec/version: 3.5.32, spec/restore: {backup: nightly}, 1/status: {engine: etcd, engineVersion: 3.4.37}}
  change: {spec/version: 3.6.14}
  expect: []
- {name: a restore is added to a cluster that runs, from: [quorumcluster], change: {spec/restore: {backup: nightly}}, expect: [warning], says: restores nothing}
- {name: a restore is removed, from: [quorumcluster], given: {spec/restore: {backup: nightly}}, change: {spec/restore: null}, expect: []}
- name: a restore that has failed gets another backup
  from: [quorumcluster]
  given: {spec/restore: {backup: nightly}, status: {phase: Degraded, conditions: [{type: Degraded, reason: RestoreFailed}]}}
  change: {spec/restore: {backup: weekly}}
  expect: []
- {name: a Recover with consent, from: [quorumoperation, quorumcluster], created: true, change: {spec/type: Recover, spec/acceptDataLoss: true}, expect: []}
- {name: a Recover without, from: [quorumoperation], created: true, change: {spec/type: Recover}, expect: [error], says: NoConsent}
- name: a Recover of Keeper
  from: [quorumcluster, quorumoperation]
  created: true
  change: {spec/engine: clickhouse-keeper, spec/version: 25.8.11.66, 1/spec/type: Recover, 1/spec/acceptDataLoss: true}
  expect: [error]
  says: Remove the operation
- {name: a Defragment of Keeper, from: [quorumcluster, quorumoperation], created: true, change: {spec/engine: clickhouse-keeper, spec/version: 25.8.11.66, 1/spec/type: Defragment}, expect: [error]}
- name: "an empty argument"
  from: [etcd-listed]
  change: {$container/args/-: ""}
  expect: [error]
  says: "an empty argument is no flag"
- name: "a misspelt field of the pod"
  from: [etcd-listed]
  change: {$container/env/1/valueFrom/fieldRef/fieldPath: status.podIp}
  expect: [error]
  says: "a field that a variable can hold"
- name: "a variable's source is empty"
  from: [etcd-listed]
  change: {$container/env/1/valueFrom: {}}
  expect: [error]
  says: "source is empty"
- name: "a probe's scheme in lower case"
  from: [etcd-listed]
  change: {$container/readinessProbe/httpGet/scheme: http}
  expect: [error]
- name: "a probe with no command"
  from: [etcd-listed]
  change: {$container/startupProbe: {exec: {}}}
  expect: [error]
  says: "has no command"
- name: "a startup probe that must pass twice"
  from: [etcd-listed]
  change: {$container/startupProbe: {tcpSocket: {port: client}, successThreshold: 2}}
  expect: [error]
  says: "must be 1"
- name: "a script runs the entry point with no command"
  from: [zookeeper-listed]
  change: {$container/command: [/bin/sh, -ec], $container/args: [/docker-entrypoint.sh]}
  expect: [error]
  says: "and none do"
- name: "a script runs the entry point with its command"
  from: [zookeeper-listed]
  change: {$container/command: [/bin/sh, -ec], $container/args: [/docker-entrypoint.sh zkServer.sh start-foreground]}
  expect: []
- name: "a script is left with no shell to run it"
  from: [zookeeper-listed]
  change: {$container/args: ["# the id\nexport ZOO_MY_ID=1\nexec zkServer.sh start-foreground"]}
  expect: [error]
  says: "The image has no"
- name: "cnxTimeout with a unit"
  from: [zookeeper-listed]
  change: {$container/env/-: {name: ZOO_CFG_EXTRA, value: cnxTimeout=5s}}
  expect: [error]
  says: "a whole number"
- name: "the peers' authority is in a volume that stays empty"
  from: [etcd-listed]
  change: {$container/args/-: --peer-trusted-ca-file=/tls/ca.crt, $container/volumeMounts/-: {name: tls, mountPath: /tls}, $pod/volumes: [{name: tls}]}
  expect: [warning]
  says: "starts empty"
- name: "an init container makes a directory on the claim"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: prepare, image: busybox, command: [sh, -c, "mkdir /volume/extra"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: [warning]
  says: "a second time"
- name: "it does so only if there is none"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: prepare, image: busybox, command: [sh, -c, "mkdir -p /volume/extra"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: []
- name: "an init container closes the volume to the engine"
  from: [etcd-listed]
  given: {$container/securityContext: {runAsUser: 1000}}
  change: {$pod/initContainers: [{name: prepare, image: busybox, command: [sh, -c, "chmod 700 /volume"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: [warning]
  says: "all but its owner"
- name: "it closes it to all but root, whom the engine runs as"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: prepare, image: busybox, command: [sh, -c, "chmod 700 /volume"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: []
- name: "an init container that is not root takes the volume"
  from: [etcd-listed]
  given: {$container/securityContext: {runAsUser: 1000}}
  change: {$pod/initContainers: [{name: prepare, image: busybox, command: [sh, -c, "chown -R 1000:1000 /volume"], volumeMounts: [{name: data, mountPath: /volume}], securityContext: {runAsUser: 1000}}]}
  expect: [warning]
  says: "is not root"
- name: "one that is root does"
  from: [etcd-listed]
  given: {$container/securityContext: {runAsUser: 1000}}
  change: {$pod/initContainers: [{name: prepare, image: busybox, command: [sh, -c, "chown -R 1000:1000 /volume"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: []
