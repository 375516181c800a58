apiVersion: apps/v1
kind: StatefulSet
metadata: {name: kv, namespace: db, annotations: {}}
spec:
  replicas: 3
  serviceName: kv-headless
  selector: {matchLabels: {app: kv}}
  template:
    metadata:
      labels: {app: kv, team: a, helm.sh/chart: kv-1.0.0}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: kv}}}
            - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: batch}}}
      containers:
        - name: etcd
          image: gcr.io/etcd-development/etcd:v3.5.33
          command: [etcd]
          args:
            - --name=$(POD)
            - --data-dir=/data/etcd
            - --listen-client-urls=http://0.0.0.0:2379
            - --listen-peer-urls=http://0.0.0.0:2380
            - --initial-advertise-peer-urls=http://$(POD).kv-headless:2380
            - --initial-cluster=kv-0=http://kv-0.kv-headless:2380,kv-1=http://kv-1.kv-headless:2380,kv-2=http://kv-2.kv-headless:2380
            - --auto-compaction-retention=1h
          env:
            - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: ETCD_SNAPSHOT_COUNT, value: '5000'}
          ports: [{name: client, containerPort: 2379}, {name: peer, containerPort: 2380}]
          resources: {requests: {cpu: 250m, memory: 512Mi}}
          volumeMounts: [{name: data, mountPath: /data}, {name: files, mountPath: /files}]
      volumes: [{name: files, secret: {secretName: files}}]
  volumeClaimTemplates:
    - {metadata: {name: data}, spec: {resources: {requests: {storage: 8Gi}}}}
---
apiVersion: v1
kind: Service
metadata: {name: kv-headless, namespace: db}
spec: {clusterIP: None, selector: {app: kv}, ports: [{name: peer, port: 2380}]}
---
apiVersion: v1
kind: Service
metadata:
  name: kv
  namespace: db
  uid: u-1
  resourceVersion: '7'
  labels: {team: a, app.kubernetes.io/managed-by: Helm, kustomize.toolkit.fluxcd.io/name: apps}
  annotations: {argocd.argoproj.io/tracking-id: x, meta.helm.sh/release-name: kv, example.org/note: kept}
spec: {clusterIP: 10.0.0.7, selector: {app: kv}, ports: [{port: 80, targetPort: client}]}
status: {loadBalancer: {}}
