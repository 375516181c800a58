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
- {name: "a certificate that nothing mounts", from: [etcd-listed], change: {$container/args/-: --cert-file=/tls/tls.crt}, expect: [warning]}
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
- {name: "a read-only root where the image writes", from: [zookeeper], change: {$container/securityContext: {readOnlyRootFilesystem: true}}, expect: [warning], says: /conf}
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
