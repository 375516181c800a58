- name: a smaller claim
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 4Gi}
  expect: [error]
  says: from 8Gi to 4Gi
  at: "spec.volumeClaimTemplates[0].spec.resources.requests.storage"
- name: a decimal unit is smaller
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 8G}
  expect: [error]
- name: the same size spelt anew
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 8192Mi}
  expect: []
- name: a larger claim
  from: [crdbcluster]
  change: {spec/dataStore/pvc/spec/resources/requests/storage: 1Ti}
  expect: []
- name: a CrdbCluster's claim
  from: [crdbcluster]
  change: {spec/dataStore/pvc/spec/resources/requests/storage: 60Gi}
  expect: [error]
- name: a lost unit is no shrink
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 8}
  expect: [error implausible-resources, warning]
- name: at zero the claims remain
  from: [etcd]
  given: {spec/replicas: 0}
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 4Gi}
  expect: [error]
- name: at zero with no claims left
  from: [etcd]
  given: {spec/replicas: 0, spec/persistentVolumeClaimRetentionPolicy/whenScaled: Delete}
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 4Gi}
  expect: [warning]
  says: refuses any edit
- name: a component's claim
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/spec/resources/requests/storage: 4Gi}
  expect: [error]
- name: an expansion that shrinks
  from: [cluster]
  operations:
    - type: VolumeExpansion
      volumeExpansion: [{componentName: main, volumeClaimTemplates: [{name: data, storage: 4Gi}]}]
  expect: [error]
  at: "spec.volumeExpansion[0].volumeClaimTemplates[0].storage"
- name: new members with smaller claims
  from: [cluster]
  change:
    $component/replicas: 5
    $component/instances:
      - {name: small, replicas: 2, volumeClaimTemplates: [{name: data, spec: {resources: {requests: {storage: 1Gi}}}}]}
  expect: []
- name: a renamed claim
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/metadata/name: disk, $container/volumeMounts/0/name: disk}
  expect: [error]
  says: data holds the data and gives way to disk
- name: a removed claim
  from: [cluster]
  change: {$component/volumeClaimTemplates: null}
  expect: [error, error ephemeral-data]
  says: is removed
- name: a claim that holds no data
  from: [etcd]
  given: {spec/volumeClaimTemplates/-: {metadata: {name: scratch}, spec: {resources: {requests: {storage: 1Gi}}}}}
  change: {spec/volumeClaimTemplates/1: null}
  expect: [warning]
  says: refuses any edit
- name: a new class
  from: [cluster]
  given: {$component/volumeClaimTemplates/0/spec/storageClassName: slow}
  change: {$component/volumeClaimTemplates/0/spec/storageClassName: fast}
  expect: [warning]
  says: from the class slow to the class fast
- name: an empty class is none
  from: [cluster]
  change: {$component/volumeClaimTemplates/0/spec/storageClassName: ""}
  expect: []
- name: a class moved out of its annotation
  from: [etcd]
  given: {spec/volumeClaimTemplates/0/metadata/annotations: {volume.beta.kubernetes.io/storage-class: fast}}
  change:
    spec/volumeClaimTemplates/0/metadata/annotations: null
    spec/volumeClaimTemplates/0/spec/storageClassName: fast
  expect: [warning]
  says: refuses any edit
- name: a QuorumCluster's class
  from: [quorumcluster]
  change: {spec/storage/storageClassName: fast}
  expect: [warning]
  says: from the default class
- name: below the default size
  from: [quorumcluster]
  given: {spec/storage: null}
  change: {spec/storage/size: 4Gi}
  expect: [error]
  says: from 8Gi
- name: back to the default size
  from: [quorumcluster]
  given: {spec/storage/size: 20Gi}
  change: {spec/storage: null}
  expect: [error]
- name: the default spelt out
  from: [quorumcluster]
  given: {spec/storage: null}
  change: {spec/storage/size: 8Gi}
  expect: []
- name: a refused growth taken back
  from: [quorumcluster]
  given: {spec/storage/size: 9Gi, status/members: [{name: demo-0, storage: 2Gi}, {name: demo-1, storage: 2Gi}]}
  change: {spec/storage/size: 2Gi, status: null}
  expect: []
- name: a growth that one claim took
  from: [quorumcluster]
  given: {spec/storage/size: 9Gi, status/members: &grown [{name: demo-0, storage: 2Gi}, {name: demo-1, storage: 9Gi}]}
  change: {spec/storage/size: 2Gi}
  expect: [error]
  says: from 9Gi to 2Gi
- name: a refused shrink left in the spec
  from: [quorumcluster]
  given: {status/members: *grown}
  change: {spec/replicas: 5}
  expect: [info standing]
- name: "Altinity shrinks a volume"
  from: [altinity]
  change: {spec/templates/volumeClaimTemplates/0/spec/resources/requests/storage: 2Gi}
  expect: [error, info unsafe-rollout]
- name: "Altinity grows it"
  from: [altinity]
  change: {spec/templates/volumeClaimTemplates/0/spec/resources/requests/storage: 200Gi}
  expect: [info unsafe-rollout]
- name: "KeeperCluster shrinks a volume"
  from: [keepercluster]
  change: {spec/dataVolumeClaimSpec/resources/requests/storage: 2Gi}
  expect: [error]
- name: "KeeperCluster grows it"
  from: [keepercluster]
  change: {spec/dataVolumeClaimSpec/resources/requests/storage: 200Gi}
  expect: []
- name: "etcd-io shrinks a volume"
  from: [etcd-io]
  change: {spec/storageSpec/volumeSizeRequest: 2Gi}
  expect: [error]
- {name: "etcd-io grows it", from: [etcd-io], change: {spec/storageSpec/volumeSizeRequest: 200Gi}, expect: []}
- name: "Aenix shrinks a volume"
  from: [aenix]
  change: {spec/storage/volumeClaimTemplate/spec/resources/requests/storage: 2Gi}
  expect: [error]
- name: "Aenix grows it"
  from: [aenix]
  change: {spec/storage/volumeClaimTemplate/spec/resources/requests/storage: 200Gi}
  expect: []
- {name: "Cozystack shrinks a volume", from: [cozystack], change: {spec/storage/size: 2Gi}, expect: [error]}
- {name: "Cozystack grows it", from: [cozystack], change: {spec/storage/size: 200Gi}, expect: []}
- {name: "Druid shrinks a volume", from: [druid], change: {spec/storageCapacity: 2Gi}, expect: [error]}
- {name: "Druid grows it", from: [druid], change: {spec/storageCapacity: 200Gi}, expect: []}
- name: "Pravega shrinks a volume"
  from: [pravega]
  change: {spec/persistence/spec/resources/requests/storage: 2Gi}
  expect: [error]
- name: "Pravega grows it"
  from: [pravega]
  change: {spec/persistence/spec/resources/requests/storage: 200Gi}
  expect: []
- name: "regions shrinks a volume"
  from: [crdb-regions]
  change: {spec/template/spec/dataStore/volumeClaimTemplate/spec/resources/requests/storage: 2Gi}
  expect: [error]
- name: "regions grows it"
  from: [crdb-regions]
  change: {spec/template/spec/dataStore/volumeClaimTemplate/spec/resources/requests/storage: 200Gi}
  expect: []
- {name: "Druid renames its claims", from: [druid], change: {spec/volumeClaimTemplate: other}, expect: [error]}
- name: "Druid goes below its default"
  from: [druid]
  given: {spec/storageCapacity: null}
  change: {spec/storageCapacity: 10Gi}
  expect: [error]
- name: Aenix renames its claim
  from: [aenix]
  change: {spec/storage/volumeClaimTemplate/metadata: {name: other}}
  expect: [error]
- name: a claim template grows
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/spec/resources/requests/storage: 16Gi}
  expect: [warning]
  says: cascade=orphan
- name: a claim template gets an annotation
  from: [etcd]
  change: {spec/volumeClaimTemplates/0/metadata/annotations: {a: b}}
  expect: [warning]
- name: a claim template spells out what the API server fills in
  from: [etcd]
  change:
    spec/volumeClaimTemplates/0/apiVersion: v1
    spec/volumeClaimTemplates/0/kind: PersistentVolumeClaim
    spec/volumeClaimTemplates/0/spec/volumeMode: Filesystem
    spec/volumeClaimTemplates/0/spec/resources/requests/storage: 8589934592
  expect: []
- {name: "root's data gets another user", from: [etcd], change: {$pod/securityContext: {runAsUser: 1001}}, expect: [warning], says: belongs to the user 0}
- {name: "with a group for the volume", from: [etcd], change: {$pod/securityContext: {runAsUser: 1001, fsGroup: 1001}}, expect: []}
- {name: "a user's data goes back to root", from: [etcd], given: {$pod/securityContext: {runAsUser: 1001}}, change: {$pod/securityContext: null}, expect: []}
