apiVersion: apps.kubeblocks.io/v1
kind: ComponentDefinition
metadata:
  name: config-store-1
spec:
  serviceKind: etcd
  updateStrategy: Parallel
  roles:
    - name: leader
      participatesInQuorum: true
      updatePriority: 2
    - name: follower
      participatesInQuorum: true
      updatePriority: 1
  runtime:
    containers:
      - name: etcd
        image: etcd:v3.6.4
        args: [--data-dir=/srv/etcd/member]
        volumeMounts:
          - name: data
            mountPath: /srv/etcd
  lifecycleActions:
    roleProbe:
      exec:
        container: etcd
        command: [/opt/actions/print-role]
    memberJoin:
      exec:
        command: [/opt/actions/add-member]
    memberLeave:
      exec:
        command: [/opt/actions/remove-member]
    switchover:
      exec:
        command: [/opt/actions/move-leader]
