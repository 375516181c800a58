# Three etcd members under a plain StatefulSet, paced by the quickest readiness probe that Kubernetes allows.
apiVersion: v1
kind: Service
metadata:
  name: plain-peers
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: plain}
  ports:
    - {name: client, port: 2379}
    - {name: peer, port: 2380}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: plain
spec:
  serviceName: plain-peers
  replicas: 3
  podManagementPolicy: Parallel
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  selector:
    matchLabels: {app: plain}
  template:
    metadata:
      labels: {app: plain}
    spec:
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: etcd
          image: localhost/etcd:v3.4.23
          command:
            - etcd
            - --name=$(POD)
            - --data-dir=/var/lib/etcd/data
            - --listen-client-urls=http://0.0.0.0:2379
            - --listen-peer-urls=http://0.0.0.0:2380
            - --advertise-client-urls=http://$(POD).plain-peers:2379
            - --initial-advertise-peer-urls=http://$(POD).plain-peers:2380
            - --initial-cluster=plain-0=http://plain-0.plain-peers:2380,plain-1=http://plain-1.plain-peers:2380,plain-2=http://plain-2.plain-peers:2380
          env:
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
          resources:
            limits: {memory: 256Mi}
          readinessProbe:
            httpGet: {path: /health, port: 2379}
            periodSeconds: 1
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: data, mountPath: /var/lib/etcd}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
