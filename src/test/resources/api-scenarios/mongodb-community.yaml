- rule: scale-in-below-quorum
  name: "MongoDB from 3 to 1"
  from: [mongodb-community]
  change: {spec/members: 1}
  expect: [error]
  fixes: true
- rule: scale-in-below-quorum
  name: "MongoDB's operator goes from 7 to 3 singly"
  from: [mongodb-community]
  given: {spec/members: 7}
  change: {spec/members: 3}
  expect: []
- rule: scale-in-below-quorum
  name: "two of MongoDB's three lose their votes"
  from: [mongodb-community]
  change: {spec/memberConfig: [{votes: 1}, {votes: 0}, {votes: 0}]}
  expect: [error]
- rule: even-voters
  name: "an arbiter beside three"
  from: [mongodb-community]
  change: {spec/arbiters: 1}
  expect: [warning]
- rule: even-voters
  name: "an arbiter beside two"
  from: [mongodb-community]
  created: true
  change: {spec/members: 2, spec/arbiters: 1}
  expect: []
- rule: even-voters
  name: "only seven of MongoDB's eight vote"
  from: [mongodb-community]
  change: {spec/members: 8}
  expect: []
- rule: version-path
  name: "MongoDB skips a series"
  from: [mongodb-community]
  given: {spec/version: 6.0.18}
  change: {spec/version: 8.0.4}
  expect: [error]
- rule: version-path
  name: "MongoDB takes the next series"
  from: [mongodb-community]
  change: {spec/version: 8.0.4}
  expect: []
- rule: version-path
  name: "MongoDB's compatibility version is two series behind"
  from: [mongodb-community]
  given: {spec/featureCompatibilityVersion: "6.0"}
  change: {spec/version: 8.0.4}
  expect: [error]
- rule: version-path
  name: "MongoDB goes back to its compatibility version"
  from: [mongodb-community]
  given: {spec/featureCompatibilityVersion: "6.0"}
  change: {spec/version: 6.0.18}
  expect: []
- rule: not-checked
  name: "a MongoDB that is newer than the profile"
  from: [mongodb-community]
  given: {spec/version: 8.0.4}
  change: {spec/version: 8.2.1}
  expect: [info]
- rule: not-checked
  name: "a newer version of MongoDB's API"
  from: [mongodb-community]
  change: {apiVersion: mongodbcommunity.mongodb.com/v2, spec/members: 1}
  expect: [info, error scale-in-below-quorum]
- rule: storage-change
  name: "MongoDB's volume below the default"
  from: [mongodb-community]
  change: {spec/statefulSet/spec/volumeClaimTemplates: [{metadata: {name: data-volume}, spec: {resources: {requests: {storage: 5Gi}}}}]}
  expect: [error]
- rule: storage-change
  name: "MongoDB's default volume is spelt out"
  from: [mongodb-community]
  change: {spec/statefulSet/spec/volumeClaimTemplates: [{metadata: {name: data-volume}, spec: {resources: {requests: {storage: 10G}}}}]}
  expect: []
- rule: implausible-resources
  name: "MongoDB in a wrong unit"
  from: [mongodb-community]
  change: {spec/statefulSet/spec/template/spec/containers: [{name: mongod, resources: {limits: {memory: 4Mi}}}]}
  expect: [error]
