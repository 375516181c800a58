- name: a bare fraction
  from: [etcd]
  change: {$container/resources: {limits: {memory: 0.6}}}
  expect: [error]
  says: means 0.6 bytes
  fixes: true
- name: milli
  from: [etcd]
  change: {$container/resources: {requests: {memory: 600m}, limits: {memory: 600m}}}
  expect: [error, error]
  says: as in 600Mi
  fixes: true
- name: a bare number
  from: [etcd]
  change: {$container/resources/limits/memory: 512}
  expect: [error]
  says: as in 512Mi
  fixes: true
- name: a guess that would not work is not offered
  from: [etcd]
  change: {$container/resources/requests/memory: 2}
  expect: [error]
- {name: bytes are fine, from: [etcd], change: {$container/resources/limits/memory: 2147483648}, expect: []}
- name: so is a fraction of a unit
  from: [etcd]
  change: {$container/resources/requests/memory: 107374182400m}
  expect: []
- name: zero asks for nothing
  from: [cluster]
  change: {$component/resources: {requests: {cpu: "0", memory: "0"}, limits: {cpu: "0", memory: "0"}}}
  expect: []
- name: under the floor
  from: [etcd]
  change: {$container/resources: {limits: {memory: 32Mi}}}
  expect: [warning]
  says: below the 64Mi
- {name: far under the floor, from: [etcd], change: {$container/resources: {limits: {memory: 20Mi}}}, expect: [error], says: below the 64Mi}
- {name: a small request is no limit, from: [etcd], change: {$container/resources/requests/memory: 16Mi}, expect: []}
- name: memory request above limit
  from: [etcd]
  change: {$container/resources/requests/memory: 1025Mi}
  expect: [error]
  says: above its limit
- {name: CPU request above limit, from: [etcd], change: {$container/resources/requests/cpu: 500}, expect: [error, warning]}
- {name: a request equal to its limit, from: [etcd], change: {$container/resources/requests/memory: 1024Mi}, expect: []}
- name: a sidecar keeps the pod from starting too
  from: [etcd]
  change: {$pod/containers/-: {name: log, image: "log:1", resources: {limits: {memory: 32m}}}}
  expect: [error]
  fixes: true
- name: a sidecar has no floor
  from: [etcd]
  change: {$pod/containers/-: {name: log, image: "log:1", resources: {limits: {memory: 16Mi}}}}
  expect: []
- name: storage without a unit
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 20}
  created: true
  expect: [error]
  says: as in 20Gi
  fixes: true
- name: a limit at the heap
  from: [zookeeper]
  change: {$container/env: [{name: JVMFLAGS, value: -Xms1g -Xmx2G}]}
  expect: [error]
  says: The heap may grow to 2Gi
- name: a limit above the heap
  from: [zookeeper]
  change: {$container/env: [{name: ZK_SERVER_HEAP, value: "1536"}]}
  expect: []
- name: the flag wins over the variable
  from: [zookeeper]
  change: {$container/env: [{name: ZK_SERVER_HEAP, value: "4096"}, {name: JVMFLAGS, value: -Xmx1g}]}
  expect: []
- name: a client's heap is not the server's
  from: [zookeeper]
  change: {$container/env: [{name: CLIENT_JVMFLAGS, value: -Xmx4g}]}
  expect: []
- name: caches add up
  from: [cockroach]
  change: {$container/args: [start, --join=sql-0.sql, --cache=4GiB, --max-sql-memory, ".5"]}
  expect: [error]
- name: caches that fit
  from: [cockroach]
  change: {$container/args: [start, --join=sql-0.sql, --cache=25%, --max-sql-memory=4GB]}
  expect: []
- name: a CrdbCluster's cache beside the default SQL memory
  from: [crdbcluster]
  change: {spec/cache: 6GiB}
  expect: [error]

- name: an old fault
  from: [zookeeper]
  given: &heap {$container/env: [{name: ZK_SERVER_HEAP, value: "4096"}]}
  change: {$container/image: "zookeeper:3.9.4"}
  expect: [info standing]
- name: an old fault eased
  from: [zookeeper]
  given: *heap
  change: {$container/resources/limits/memory: 3Gi}
  expect: [info standing]
- name: an old fault worsened
  from: [zookeeper]
  given: *heap
  change: {$container/resources/limits/memory: 1Gi}
  expect: [error]
- name: half a repair
  from: [etcd]
  given: {$container/resources: {requests: {memory: 0.6}, limits: {memory: 0.6}}}
  change: {$container/resources/limits/memory: 1Gi}
  expect: [info standing]

- name: a template's own limit
  from: [cluster]
  change: {$component/instances: [{name: a, resources: {limits: {memory: 256Mi}}}]}
  created: true
  expect: [error]
  says: above its limit
- name: an operation's value
  from: [cluster]
  operations:
    - &tiny {type: VerticalScaling, verticalScaling: [{componentName: main, limits: {cpu: "1", memory: "0.6"}}]}
  expect: [error]
  at: spec.verticalScaling[0].limits.memory
  fixes: true
- {name: even without its target, from: [], operations: [*tiny], expect: [error, warning not-checked], fixes: true}
- name: an operation drops the limits
  from: [cluster]
  operations: [{type: VerticalScaling, verticalScaling: [{componentName: main, requests: {memory: 1Gi}}]}]
  expect: [warning]
  says: removes the limit on cpu and memory
- name: an operation that repeats them
  from: [cluster]
  operations: [{type: VerticalScaling, verticalScaling: [{componentName: main, limits: {cpu: 1, memory: 2Gi}}]}]
  expect: []
- {name: an edit may drop them, from: [cluster], change: {$component/resources/limits: null}, expect: []}
- name: an operation on a template
  from: [cluster]
  given: {$component/instances: [{name: a}]}
  operations:
    - {type: VerticalScaling, verticalScaling: [{componentName: main, instances: [{name: a, limits: {memory: "2"}}]}]}
  expect: [error]
  fixes: true
- name: an expansion without a unit
  from: [cluster]
  operations:
    - type: VolumeExpansion
      volumeExpansion: [{componentName: main, volumeClaimTemplates: [{name: data, storage: "40"}]}]
  expect: [error]
  fixes: true
- name: a QuorumCluster's memory
  from: [quorumcluster]
  change: {spec/resources/limits/memory: 0.6}
  expect: [error]
  fixes: true
- name: a QuorumCluster's volume
  from: [quorumcluster]
  created: true
  change: {spec/storage/size: 10}
  expect: [error]
  fixes: true
- name: "Altinity memory without a unit"
  from: [altinity]
  given: {spec/templates/podTemplates/0/spec/containers/0/resources/limits/memory: 512}
  created: true
  expect: [error]
  fixes: true
- name: "Altinity more memory"
  from: [altinity]
  change: {spec/templates/podTemplates/0/spec/containers/0/resources/limits/memory: 12Gi}
  expect: [info unsafe-rollout]
- name: "KeeperCluster memory without a unit"
  from: [keepercluster]
  given: {spec/containerTemplate/resources/limits/memory: 512}
  created: true
  expect: [error]
  fixes: true
- name: "KeeperCluster more memory"
  from: [keepercluster]
  change: {spec/containerTemplate/resources/limits/memory: 12Gi}
  expect: []
- name: "Aenix memory without a unit"
  from: [aenix]
  given: {spec/podTemplate/spec/containers/0/resources/limits/memory: 512}
  created: true
  expect: [error]
  fixes: true
- name: "Aenix more memory"
  from: [aenix]
  change: {spec/podTemplate/spec/containers/0/resources/limits/memory: 12Gi}
  expect: []
- name: "Cozystack memory without a unit"
  from: [cozystack]
  given: {spec/resources/limits/memory: 512}
  created: true
  expect: [error]
  fixes: true
- name: "Cozystack more memory"
  from: [cozystack]
  change: {spec/resources/limits/memory: 12Gi}
  expect: [warning unsafe-rollout]
- name: "Druid memory without a unit"
  from: [druid]
  given: {spec/etcd/resources/limits/memory: 512}
  created: true
  expect: [error]
  fixes: true
- {name: "Druid more memory", from: [druid], change: {spec/etcd/resources/limits/memory: 12Gi}, expect: []}
- name: "Pravega memory without a unit"
  from: [pravega]
  given: {spec/pod/resources/limits/memory: 2048}
  created: true
  expect: [error]
  fixes: true
- {name: "Pravega more memory", from: [pravega], change: {spec/pod/resources/limits/memory: 12Gi}, expect: []}
- name: "regions memory without a unit"
  from: [crdb-regions]
  given: {spec/template/spec/podTemplate/spec/containers/0/resources/limits/memory: 512}
  created: true
  expect: [error]
  fixes: true
- name: "regions more memory"
  from: [crdb-regions]
  change: {spec/template/spec/podTemplate/spec/containers/0/resources/limits/memory: 12Gi}
  expect: []
- name: "Pravega with a heap above its limit"
  from: [pravega]
  given: {spec/pod/env: [{name: ZK_SERVER_HEAP, value: "4096"}]}
  created: true
  expect: [error]
- {name: "a sound CrdbCluster", from: [crdbcluster], created: true, expect: []}
- {name: "a sound QuorumCluster", from: [quorumcluster], created: true, expect: []}
- name: "a QuorumCluster with too little memory"
  from: [quorumcluster]
  given: {spec/resources: {limits: {memory: 8Mi}}}
  created: true
  expect: [error]
- name: the image's own heap is above the limit
  from: [zookeeper]
  change: {$container/resources/limits/memory: 512Mi}
  expect: [warning]
  says: Nothing sets the heap
- name: a heap that fits that limit
  from: [zookeeper]
  change: {$container/resources/limits/memory: 512Mi, $container/env: [{name: ZK_SERVER_HEAP, value: "384"}]}
  expect: []
- name: a heap that is not in view
  from: [zookeeper]
  change:
    $container/resources/limits/memory: 512Mi
    $container/env: [{name: JVMFLAGS, valueFrom: {secretKeyRef: {name: a, key: b}}}]
  expect: []
- name: "another image's variable sets no heap"
  from: [zookeeper]
  given: {}
  change: {$container/resources/limits/memory: 640Mi, $container/env: [{name: ZOO_HEAP_SIZE, value: "400"}]}
  expect: [warning]
- name: "nor one that is too large"
  from: [zookeeper]
  given: {}
  change: {$container/env: [{name: KAFKA_HEAP_OPTS, value: -Xmx8g}]}
  expect: []
- name: "in its own image it does"
  from: [zookeeper]
  given:
    $container/image: "bitnami/zookeeper:3.9.5"
    $container/volumeMounts: [{name: data, mountPath: /bitnami/zookeeper}]
  change: {$container/env: [{name: ZOO_HEAP_SIZE, value: "8192"}]}
  expect: [error]
- name: "_JAVA_OPTIONS wins over the command line"
  from: [zookeeper]
  given: {}
  change:
    $container/resources/limits/memory: 640Mi
    $container/env: [{name: JVMFLAGS, value: -Xmx4g}, {name: _JAVA_OPTIONS, value: -Xmx400m}]
  expect: []
- name: "JAVA_TOOL_OPTIONS loses to it"
  from: [zookeeper]
  given: {}
  change: {$container/resources/limits/memory: 640Mi, $container/env: [{name: JAVA_TOOL_OPTIONS, value: -Xmx400m}]}
  expect: [warning]
- {name: "a quota of 8 bytes", from: [etcd], change: {$container/args/-: --quota-backend-bytes=8}, expect: [error], says: refuses writes}
- {name: "the same in a variable", from: [etcd], change: {$container/env: [{name: ETCD_QUOTA_BACKEND_BYTES, value: "8192"}]}, expect: [error]}
- {name: "a quota of 0 is the default", from: [etcd], change: {$container/args/-: --quota-backend-bytes=0}, expect: []}

- name: "cores for millicores"
  from: [etcd-listed]
  change: {$container/resources/requests: {cpu: 500}}
  expect: [warning]
  says: "Few nodes"
