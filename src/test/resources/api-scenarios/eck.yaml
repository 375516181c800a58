- rule: scale-in-below-quorum
  name: "ECK's masters from 3 to 1"
  from: [eck]
  change: {spec/nodeSets/0/count: 1}
  expect: [error]
- rule: scale-in-below-quorum
  name: "ECK's data nodes from 4 to 1"
  from: [eck]
  change: {spec/nodeSets/1/count: 1}
  expect: []
- rule: scale-in-below-quorum
  name: "ECK's masters from 7 to 3"
  from: [eck]
  given: {spec/nodeSets/0/count: 7}
  change: {spec/nodeSets/0/count: 3}
  expect: []
- rule: scale-in-below-quorum
  name: "ECK's only masters lose their role"
  from: [eck]
  change: {spec/nodeSets/0/config: {node.roles: [data]}}
  expect: [error]
- rule: even-voters
  name: "Elasticsearch leaves the fourth master out"
  from: [eck]
  change: {spec/nodeSets/0/count: 4}
  expect: []
- rule: even-voters
  name: "nodes with no roles are masters"
  from: [eck]
  created: true
  change: {spec/nodeSets/0/count: 2, spec/nodeSets/0/config: null}
  expect: [warning]
- rule: storage-change
  name: "ECK moves to a renamed set"
  from: [eck]
  change: {spec/nodeSets/0/name: others, spec/nodeSets/0/volumeClaimTemplates: [{metadata: {name: elasticsearch-data}, spec: {resources: {requests: {storage: 5Gi}}}}]}
  expect: []
- rule: storage-change
  name: "ECK's smaller volume"
  from: [eck]
  change: {spec/nodeSets/0/volumeClaimTemplates: [{metadata: {name: elasticsearch-data}, spec: {resources: {requests: {storage: 5Gi}}}}]}
  expect: [error]
- rule: ephemeral-data
  name: "ECK on an emptyDir"
  from: [eck]
  created: true
  change: {spec/nodeSets/0/podTemplate/spec/volumes: [{name: elasticsearch-data, emptyDir: {}}]}
  expect: [error]
- rule: version-path
  name: "Elasticsearch 9 from below 8.18"
  from: [eck]
  change: {spec/version: 9.0.1}
  expect: [error]
- rule: version-path
  name: "Elasticsearch skips minor releases"
  from: [eck]
  change: {spec/version: 8.19.2}
  expect: []
- rule: version-path
  name: "Elasticsearch goes back"
  from: [eck]
  change: {spec/version: 8.14.3}
  expect: [error]
- rule: implausible-resources
  name: "ECK's heap beyond the limit"
  from: [eck]
  change: {spec/nodeSets/0/podTemplate/spec/containers: [{name: elasticsearch, env: [{name: ES_JAVA_OPTS, value: -Xms4g -Xmx4g}], resources: {limits: {memory: 2Gi}}}]}
  expect: [error]
- rule: unsafe-rollout
  name: "ECK's checks are turned off"
  from: [eck]
  change: {metadata/annotations: {eck.k8s.elastic.co/disable-upgrade-predicates: "*"}}
  expect: [warning]
- rule: unsafe-rollout
  name: "ECK restarts masters singly whatever its budget"
  from: [eck]
  change: {spec/updateStrategy/changeBudget/maxUnavailable: 3, spec/version: 8.15.4}
  expect: []
- rule: disruption-budget
  name: "ECK's budget lets two go"
  from: [eck]
  change: {spec/podDisruptionBudget/spec/maxUnavailable: 2}
  expect: [error]
  fixes: true
- rule: cluster-deletion
  name: "ECK erases its claims"
  from: [eck]
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: set to be erased
- rule: cluster-deletion
  name: "ECK is told to keep its claims"
  from: [eck]
  given: {spec/volumeClaimDeletePolicy: DeleteOnScaledownOnly}
  change: {"0": {apiVersion: v1, kind: ConfigMap, metadata: {name: x}}}
  expect: [error]
  says: may go with it
- {rule: version-path, name: back by a patch, from: [eck], change: {spec/version: 8.15.2}, expect: [error]}
- rule: disruption-budget
  name: two of the three masters must stay
  from: [eck]
  change: {spec/podDisruptionBudget: {spec: {minAvailable: 2, selector: {matchLabels: {elasticsearch.k8s.elastic.co/node-master: "true"}}}}}
  expect: []
- rule: disruption-budget
  name: one of the three masters must stay
  from: [eck]
  change: {spec/podDisruptionBudget: {spec: {minAvailable: 1, selector: {matchLabels: {elasticsearch.k8s.elastic.co/node-master: "true"}}}}}
  expect: [error]
  fixes: true
