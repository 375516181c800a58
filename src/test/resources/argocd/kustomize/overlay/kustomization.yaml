resources: [../base]
components: [../budget]
namespace: overlay
namePrefix: overlay-
commonLabels: {team: overlay}
labels: [{pairs: {tier: overlay}}]
commonAnnotations: {owner: overlay}
replicas: [{name: etcd, count: 5}]
images:
  - {name: etcd, newName: mirror/etcd, newTag: v2}
  - {name: metrics, newName: hub/metrics, newTag: v2}
  - {name: backup, newName: mirror/backup, newTag: v2}
configMapGenerator: [{name: settings, literals: [a=b]}]
patches:
  - target: {kind: StatefulSet}
    patch: '- {op: add, path: /spec/template/spec/containers/0/args/-, value: --again}'
