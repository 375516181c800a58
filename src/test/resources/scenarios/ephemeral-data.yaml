- name: an emptyDir
  from: [etcd]
  change: &emptyDir {spec/volumeClaimTemplates: null, $pod/volumes: [{name: data, emptyDir: {}}]}
  created: true
  expect: [error]
  says: /srv/etcd/member is on the emptyDir volume data
  fixes: true
- name: one member
  from: [etcd]
  change: {<<: *emptyDir, spec/replicas: 1}
  created: true
  expect: [warning]
  fixes: true
- name: no volume at all
  from: [zookeeper]
  change: {spec/volumeClaimTemplates: null, $container/volumeMounts: null}
  created: true
  expect: [error]
  fixes: true
- name: a claim that nothing mounts
  from: [etcd]
  change: {$container/volumeMounts: null}
  created: true
  expect: [error]
  fixes: true
- name: a misnamed claim
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/metadata/name: dat}
  created: true
  expect: [error, error invalid-manifest]
  fixes: true
- name: a mount elsewhere
  from: [etcd]
  change: {$container/volumeMounts/0/mountPath: /srv/etc}
  created: true
  expect: [error]
  fixes: true
- name: the innermost mount counts
  from: [etcd]
  change:
    $container/volumeMounts/-: {name: tmp, mountPath: /srv/etcd/member}
    $pod/volumes: [{name: tmp, emptyDir: {medium: Memory}}]
  created: true
  expect: [error]
  fixes: true
- name: a claim shadows a volume
  from: [etcd]
  change: {$pod/volumes: [{name: data, emptyDir: {}}]}
  created: true
  expect: []
- name: a generic ephemeral volume
  from: [etcd]
  change: {spec/volumeClaimTemplates: null, $pod/volumes: [{name: data, ephemeral: {volumeClaimTemplate: {}}}]}
  created: true
  expect: [error]
  fixes: true
- name: an existing claim for one member
  from: [etcd]
  given: &oneClaim
    spec/volumeClaimTemplates: null
    $pod/volumes: [{name: data, persistentVolumeClaim: {claimName: kv}}]
  change: {spec/replicas: 1}
  created: true
  expect: []
- name: three members in one directory of it
  from: [etcd]
  given: *oneClaim
  created: true
  expect: [error]
  says: All 3 members
  at: "spec.template.spec.volumes[0]"
- name: each in a folder of its own
  from: [etcd]
  given: *oneClaim
  change: {$container/volumeMounts/0/subPathExpr: $(POD)}
  created: true
  expect: []
- name: each under its own name
  from: [etcd]
  given: *oneClaim
  change: {$container/args: [--data-dir=/srv/etcd/$(POD)], $container/env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}
  created: true
  expect: []
- name: three on one NFS export
  from: [zookeeper]
  change: {spec/volumeClaimTemplates: null, $pod/volumes: [{name: data, nfs: {server: nas, path: /zk}}]}
  created: true
  expect: [error]
- name: the only member loses its claim
  from: [etcd]
  given: {<<: *oneClaim, spec/replicas: 1}
  change: {$pod/volumes: [{name: data, emptyDir: {}}]}
  expect: [error, warning unsafe-rollout]
- name: the only member leaves its folder on the node
  from: [etcd]
  given: &onNode
    spec/replicas: 1
    spec/volumeClaimTemplates: null
    $pod/volumes: [{name: data, hostPath: {path: /srv/kv}}]
  change: {$pod/volumes: [{name: data, emptyDir: {}}]}
  expect: [error, warning unsafe-rollout]
- name: or gets another folder there
  from: [etcd]
  given: *onNode
  change: {$pod/volumes/0/hostPath/path: /srv/other}
  expect: [error, warning unsafe-rollout, info not-checked]
- name: or keeps it
  from: [etcd]
  given: *onNode
  change: {$pod/volumes/0/hostPath/type: Directory}
  expect: [warning unsafe-rollout, info not-checked]
- name: a claim above the image's volumes
  from: [zookeeper]
  change:
    $container/volumeMounts: [{name: data, mountPath: /var/lib/zookeeper}]
    $container/image: "confluentinc/cp-zookeeper:7.9.0"
  created: true
  expect: [error]
  says: declares /var/lib/zookeeper/data as a volume
  fixes: true
- name: a claim at each of them
  from: [zookeeper]
  change:
    $container/volumeMounts/0/mountPath: /var/lib/zookeeper/data
    $container/volumeMounts/1/mountPath: /var/lib/zookeeper/log
    $container/image: "confluentinc/cp-zookeeper:7.9.0"
  created: true
  expect: []
- name: a claim above them with the data beside them
  from: [zookeeper]
  change:
    $container/volumeMounts: [{name: data, mountPath: /var/lib/zookeeper}]
    $container/image: "confluentinc/cp-zookeeper:7.9.0"
    $container/env:
      - {name: ZOOKEEPER_DATA_DIR, value: /var/lib/zookeeper/own}
      - {name: ZOOKEEPER_DATA_LOG_DIR, value: /var/lib/zookeeper/ownlog}
  created: true
  expect: []
- name: a claim above Keeper's volume
  from: [keeper]
  change:
    $container/volumeMounts/0/mountPath: /var/lib
    1/data/keeper_config.xml: "<clickhouse><keeper_server><storage_path>/var/lib/clickhouse/raft</storage_path></keeper_server></clickhouse>"
  created: true
  expect: [error]
  fixes: true
- name: members that run in a small limit are resized
  from: [etcd]
  given:
    spec/volumeClaimTemplates: null
    $pod/volumes: [{name: data, emptyDir: {}}]
    $container/resources: {limits: {memory: 40Mi}}
  change: {$container/resources/limits/memory: 1Gi}
  expect: [error]
- name: members that could never start in it
  from: [etcd]
  given:
    spec/volumeClaimTemplates: null
    $pod/volumes: [{name: data, emptyDir: {}}]
    $container/resources: {limits: {memory: 4Mi}}
  change: {$container/resources/limits/memory: 1Gi}
  expect: [info standing]
- name: an optional ConfigMap that named the directory is deleted
  from: [etcd]
  given: &optional
    $container/args: null
    $container/envFrom: [{configMapRef: {name: env, optional: true}}]
    -: {apiVersion: v1, kind: ConfigMap, metadata: {name: env, namespace: db}, data: {ETCD_DATA_DIR: /srv/etcd/member}}
  change: {"1": null}
  expect: [error]
- name: its setting moves into the pod
  from: [etcd]
  given: *optional
  change: {"1": null, $container/args: [--data-dir=/srv/etcd/member]}
  expect: []
- name: a second declaration of that ConfigMap moves the directory
  from: [etcd]
  given: *optional
  change:
    -: {apiVersion: v1, kind: ConfigMap, metadata: {name: env, namespace: db}, data: {ETCD_DATA_DIR: /tmp/member}}
  expect: [error]
- name: a second declaration that keeps it
  from: [etcd]
  given: *optional
  change:
    -:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: env, namespace: db}
      data: {ETCD_DATA_DIR: /srv/etcd/member, A: b}
  expect: []
- name: etcd's log elsewhere
  from: [etcd]
  change: {$container/env: [{name: ETCD_WAL_DIR, value: /wal}]}
  created: true
  expect: [error]
  fixes: true
- name: a flag and its value apart
  from: [etcd]
  change: {$container/args: [--data-dir, /tmp/etcd]}
  created: true
  expect: [error]
  fixes: true
- name: variables in the path
  from: [etcd]
  change:
    $container/args: ["--data-dir=$(ROOT)/$(POD)"]
    $container/env: [{name: ROOT, value: /srv/etcd}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
  created: true
  expect: []
- name: a start script
  from: [etcd]
  change:
    $container/args: null
    $container/command:
      - sh
      - -ec
      - |-
        DIR=${DIR:-/var/etcd}
        etcdutl snapshot restore x --data-dir /srv/etcd/new
        # --data-dir=/srv/etcd
        exec etcd \
          --data-dir "${DIR}/member"
  created: true
  expect: [error]
  says: /var/etcd/member is on no volume
  fixes: true
- name: etcd's default is beside the mount
  from: [etcd]
  change: {$container/args: null}
  created: true
  expect: [error]
  says: /var/lib/etcd/<name>.etcd
- name: newer etcd images start in /var/lib/etcd
  from: [etcd]
  change: &default {$container/args: null, $container/volumeMounts/0/mountPath: /var/lib/etcd}
  created: true
  expect: []
- name: older ones start in the root
  from: [etcd]
  change: {<<: *default, $container/readinessProbe/httpGet/path: /health, $container/image: "etcd:v3.5.6"}
  created: true
  expect: [error]
- name: Bitnami from a mirror
  from: [etcd]
  change:
    $container/args: null
    $container/image: "mirror.test:5000/etcd:3.6.4-debian-12-r3"
    $container/volumeMounts/0/mountPath: /bitnami/etcd
  created: true
  expect: []
- name: ZooKeeper's log is a directory of its own
  from: [zookeeper]
  change: {$container/volumeMounts/1: null}
  created: true
  expect: [error]
  says: /datalog is on no volume
  fixes: true
- name: unless zoo.cfg leaves it out
  from: [zookeeper]
  change:
    $container/volumeMounts/1: {name: conf, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}
    $pod/volumes: [{name: conf, configMap: {name: zk}}]
    "-":
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: zk, namespace: db}
      data: {zoo.cfg: "dataDir=/data\n#dataLogDir=/datalog\n"}
  created: true
  expect: []
- name: a variable from a ConfigMap
  from: [zookeeper]
  change:
    $container/envFrom: [{configMapRef: {name: zk}}]
    "-": {apiVersion: v1, kind: ConfigMap, metadata: {name: zk, namespace: db}, data: {ZOO_DATA_LOG_DIR: /tmp/log}}
  created: true
  expect: [error]
  fixes: true
- {name: Keeper's configuration, from: [keeper], created: true, expect: []}
- name: Keeper's log elsewhere
  from: [keeper]
  change: {1/data/more.yaml: "keeper_server:\n  log_storage_path: /var/log/raft\n"}
  created: true
  expect: [error]
  fixes: true
- name: Keeper's path from a variable
  from: [keeper]
  change:
    1/data/keeper_config.xml: "<c><storage_path from_env=\"STORE\"/></c>"
    $container/env: [{name: STORE, value: /other}]
  created: true
  expect: [error]
  fixes: true
- {name: CockroachDB's default store, from: [cockroach], created: true, expect: []}
- name: a store in memory
  from: [cockroach]
  change: {$container/args/-: "--store=type=mem,size=1GiB"}
  created: true
  expect: [error]
  says: in memory
- name: a second store
  from: [cockroach]
  change: {$container/args: [start, --join=sql-0.sql, --store=cockroach-data, "--store=attrs=ssd,path=/fast"]}
  created: true
  expect: [error]
  says: /fast is on no volume
  fixes: true
- name: a CrdbCluster without a claim
  from: [crdbcluster]
  change: {spec/dataStore: null}
  created: true
  expect: [error]
  fixes: true

- name: an old problem and a label
  from: [etcd]
  given: *emptyDir
  change: {metadata/labels: {team: a}}
  expect: [info standing]
- name: an old problem and a resize
  from: [etcd]
  given: *emptyDir
  change: {$container/resources/limits/memory: 2Gi}
  expect: [error]
  at: "spec.template.spec.containers[0].resources.limits.memory"
- name: an old problem and a pod label
  from: [etcd]
  given: *emptyDir
  change: {spec/template/metadata/labels/team: a}
  expect: [error]
- name: one member becomes several
  from: [etcd]
  given: {<<: *emptyDir, spec/replicas: 1}
  change: {spec/replicas: 3}
  expect: [error, error unsafe-scale-out]
- name: a repair is not refused
  from: [etcd]
  given: {<<: *emptyDir, $container/resources: {limits: {memory: 0.6}}}
  change: {$container/resources/limits/memory: 1Gi}
  expect: [info standing]
- name: adding a claim restarts on empty disks
  from: [etcd]
  given: *emptyDir
  change: {spec/volumeClaimTemplates: [{metadata: {name: data}}]}
  expect: [error, warning storage-change]
  says: adding a volume
- {name: dropping the claim, from: [etcd], change: *emptyDir, expect: [error, error storage-change]}
- name: moving the directory on its volume
  from: [etcd]
  change: {$container/args: [--data-dir=/srv/etcd/new]}
  expect: [error]
  says: another path
- name: moving mount and directory together
  from: [etcd]
  change: {$container/args: [--data-dir=/d/member], $container/volumeMounts/0/mountPath: /d}
  expect: []

- name: a component without a claim
  from: [cluster]
  change: &noClaim {$component/volumeClaimTemplates: null}
  created: true
  expect: [error]
  fixes: true
- name: a misnamed claim is none
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/name: storage}
  created: true
  expect: [error]
  says: no claim is named data
  fixes: true
- name: ZooKeeper needs two claims
  from: [cluster]
  change: {$component/componentDef: ^zookeeper-1.*}
  created: true
  expect: [error]
  says: snapshot-log
  fixes: true
- name: Pulsar's ZooKeeper needs one
  from: [cluster]
  change: {$component/componentDef: pulsar-zookeeper-3}
  created: true
  expect: []
- name: BookKeeper is no Keeper
  from: [cluster]
  change: {<<: *noClaim, $component/componentDef: pulsar-bookkeeper}
  created: true
  expect: [info not-checked]
- name: Keeper by its topology
  from: [cluster]
  change: {<<: *noClaim, spec/clusterDef: clickhouse, $component/name: ch-keeper, $component/componentDef: null}
  created: true
  expect: [error]
  fixes: true
- name: the definition's own volume name
  from: [cluster, definition]
  change: {1/spec/volumes/0/name: state, 1/spec/runtime/containers/0/volumeMounts/0/name: state}
  created: true
  expect: [error]
  fixes: true
- name: the definition writes beside its volume
  from: [cluster, definition]
  change: {1/spec/runtime/containers/0/command: [etcd, --data-dir=/tmp/x]}
  created: true
  expect: [error]
- name: an emptyDir of the component
  from: [cluster]
  change: {<<: *noClaim, $component/volumes: [{name: data, emptyDir: {}}]}
  created: true
  expect: [error]
- name: only a template has the claim
  from: [cluster]
  change: {<<: *noClaim, $component/instances: [{name: a, replicas: 3, volumeClaimTemplates: [{name: data}]}]}
  created: true
  expect: []
- name: a restart sets it off
  from: [cluster]
  given: *noClaim
  operations: [{type: Restart, restart: [{componentName: main}]}]
  expect: [error, info standing]
- name: so does a stop
  from: [cluster]
  given: *noClaim
  operations: [{type: Stop}]
  expect: [error, info standing]
  says: Stopping removes every pod
- name: and a new configuration
  from: [cluster]
  given: *noClaim
  operations: [{type: Reconfiguring, reconfigures: [{componentName: main}]}]
  expect: [error, info standing]
- {name: a backup does not, from: [cluster], given: *noClaim, operations: [{type: Backup}], expect: [info standing]}
- {name: a stop with claims, from: [cluster], operations: [{type: Stop, stop: [{componentName: main}]}], expect: []}
- name: a start
  from: [cluster]
  given: {<<: *noClaim, $component/stop: true}
  operations: [{type: Start}]
  expect: [info standing]
- name: a claim for a running component
  from: [cluster]
  given: *noClaim
  change: {$component/volumeClaimTemplates: [{name: data}]}
  expect: [error]
- name: members leave their own claims for a shared one
  from: [etcd]
  given: {$pod/volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}
  change: {spec/volumeClaimTemplates: null}
  expect: [error, error storage-change]
- name: a volume renamed over the same claim
  from: [etcd]
  given: {<<: *oneClaim, $container/volumeMounts/0/subPathExpr: $(POD)}
  change: {$pod/volumes/0/name: state, $container/volumeMounts/0/name: state}
  expect: []
- name: "Altinity without a claim"
  from: [altinity]
  given: {spec/defaults/templates/dataVolumeClaimTemplate: null}
  created: true
  expect: [error]
  fixes: true
- {name: "Altinity with one", from: [altinity], created: true, expect: []}
- name: "KeeperCluster without a claim"
  from: [keepercluster]
  given: {spec/dataVolumeClaimSpec: null}
  created: true
  expect: [error]
  fixes: true
- {name: "KeeperCluster with one", from: [keepercluster], created: true, expect: []}
- name: "etcd-io without a claim"
  from: [etcd-io]
  given: {spec/storageSpec: null}
  created: true
  expect: [error]
  fixes: true
- {name: "etcd-io with one", from: [etcd-io], created: true, expect: []}
- name: "Aenix without a claim"
  from: [aenix]
  given: {spec/storage/emptyDir: {}}
  created: true
  expect: [error]
  fixes: true
- {name: "Aenix with one", from: [aenix], created: true, expect: []}
- name: "Cozystack without a claim"
  from: [cozystack]
  given: {spec/storage/medium: Memory}
  created: true
  expect: [error]
  fixes: true
- {name: "Cozystack with one", from: [cozystack], created: true, expect: []}
- name: "Pravega without a claim"
  from: [pravega]
  given: {spec/storageType: Ephemeral}
  created: true
  expect: [error]
  fixes: true
- {name: "Pravega with one", from: [pravega], created: true, expect: []}
- name: "regions without a claim"
  from: [crdb-regions]
  given: {spec/template/spec/dataStore: {volumeSource: {emptyDir: {}}}}
  created: true
  expect: [error]
- {name: "regions with one", from: [crdb-regions], created: true, expect: []}
- name: "Altinity names a claim that is not there"
  from: [altinity]
  given: {spec/defaults/templates/dataVolumeClaimTemplate: dat}
  created: true
  expect: [error]
  says: names no claim
- name: "Altinity mounts the claim itself"
  from: [altinity]
  given:
    spec/defaults/templates/dataVolumeClaimTemplate: null
    spec/templates/podTemplates/0/spec/containers/0/volumeMounts: [{name: data, mountPath: /var/lib/clickhouse-keeper}]
  created: true
  expect: []
- name: "Altinity keeps its log elsewhere"
  from: [altinity]
  given: {spec/configuration/settings: {keeper_server/log_storage_path: /tmp/log}}
  created: true
  expect: [error]
- name: "a KeeperCluster mounts its own claim"
  from: [keepercluster]
  given:
    spec/dataVolumeClaimSpec: null
    spec/containerTemplate/volumeMounts: [{name: own, mountPath: /var/lib/clickhouse}]
    spec/podTemplate/volumes: [{name: own, persistentVolumeClaim: {claimName: own}}]
  created: true
  expect: []
- {name: "Aenix takes empty storage for a claim", from: [aenix], given: {spec/storage: {}}, created: true, expect: []}
- {name: "a sound CrdbCluster", from: [crdbcluster], created: true, expect: []}
- name: an option of etcd-io leaves the volume
  from: [etcd-io]
  created: true
  given: {spec/etcdOptions: [--data-dir=/tmp/etcd]}
  expect: [error]
  says: outside the operator
- name: an option of etcd-io stays on the volume
  from: [etcd-io]
  created: true
  given: {spec/etcdOptions: [--wal-dir=/var/lib/etcd/wal]}
  expect: []
- name: Pravega logs off the volume
  from: [pravega]
  created: true
  given: {spec/config: {additionalConfig: {dataLogDir: /log}}}
  expect: [error]
- name: a file of Altinity moves the log
  from: [altinity]
  created: true
  given: {spec/configuration/files: {a.xml: <log_storage_path>/tmp/log</log_storage_path>}}
  expect: [error]
- name: the log moves out to a claim of its own
  from: [etcd]
  change:
    $container/env: [{name: ETCD_WAL_DIR, value: /wal}]
    $container/volumeMounts/-: {name: wal, mountPath: /wal}
    spec/volumeClaimTemplates/-: {metadata: {name: wal}, spec: {resources: {requests: {storage: 1Gi}}}}
  expect: [error, warning storage-change]
  says: write-ahead log
- name: "the log gets a directory of its own"
  from: [etcd]
  given: {}
  change: {$container/args/-: --wal-dir=/srv/etcd/wal}
  expect: [error]
  says: write-ahead log
- name: "the log loses it"
  from: [etcd]
  given: {$container/args/-: --wal-dir=/srv/etcd/wal}
  change: {$container/args/1: null}
  expect: [error]
- name: "its usual place is spelt out"
  from: [etcd]
  given: {}
  change: {$container/args/-: --wal-dir=/srv/etcd/member/member/wal}
  expect: []
- name: "ZooKeeper's log leaves the data"
  from: [zookeeper]
  given:
    $container/image: "bitnami/zookeeper:3.9.5"
    $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]
  change: {$container/env: [{name: ZOO_DATA_LOG_DIR, value: /bitnami/zookeeper/log}]}
  expect: [error]
- name: "or is said to lie with it"
  from: [zookeeper]
  given:
    $container/image: "bitnami/zookeeper:3.9.5"
    $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]
  change: {$container/env: [{name: ZOO_DATA_LOG_DIR, value: /bitnami/zookeeper/data}]}
  expect: []
- name: "a folder for each namespace is one folder"
  from: [etcd]
  given:
    metadata/namespace: null
    spec/volumeClaimTemplates: null
    $pod/volumes: [{name: data, persistentVolumeClaim: {claimName: all}}]
    $container/volumeMounts/0/subPathExpr: $(P)
    $container/env: [{name: P, valueFrom: {fieldRef: {fieldPath: "metadata.namespace"}}}]
  change: {}
  expect: [error]
  created: true
  says: one directory
- name: "a folder for each pod is not"
  from: [etcd]
  given:
    spec/volumeClaimTemplates: null
    $pod/volumes: [{name: data, persistentVolumeClaim: {claimName: all}}]
    $container/volumeMounts/0/subPathExpr: $(P)
    $container/env: [{name: P, valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}]
  change: {}
  expect: []
  created: true
- name: "the data is mounted read-only"
  from: [etcd]
  given: {}
  change: {$container/volumeMounts/0/readOnly: true}
  expect: [error]
  says: read-only
- name: "something else is"
  from: [etcd]
  given: {}
  change:
    $container/volumeMounts/-: {name: tls, mountPath: /tls, readOnly: true}
    $pod/volumes: [{name: tls, secret: {secretName: a}}]
  expect: []

- name: "an init container erases the volume"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: clean, image: "busybox:1.37", command: [sh, -c, "rm -rf /volume/*"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: [error]
  says: "erases the data"
- name: "or the directory"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: clean, image: "busybox:1.37", command: [sh, -c, "rm -r /volume/member"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: [error]
- name: "or something else"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: clean, image: "busybox:1.37", command: [sh, -c, "rm -rf /volume/lost+found"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: []
- name: "or does so only sometimes"
  from: [etcd-listed]
  change: {$pod/initContainers: [{name: clean, image: "busybox:1.37", command: [sh, -c, "if [ -e /volume/reset ]; then rm -rf /volume/*; fi"], volumeMounts: [{name: data, mountPath: /volume}]}]}
  expect: []
- name: a script starts in the volume
  from: [etcd]
  change: {$container/command: [sh, -c, "cd /srv/etcd; exec etcd --data-dir=member"], $container/args: null}
  expect: []
- name: somebody's own build may keep its data anywhere
  from: [zookeeper]
  change: {$container/image: "example/zookeeper:3.9.5", $container/volumeMounts: [{name: data, mountPath: /opt/zookeeper/data}]}
  created: true
  expect: [info not-checked]
