apiVersion: v1
kind: Service
metadata: {name: etcd}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: etcd}
  ports: [{name: client, port: 2379}, {name: peer, port: 2380}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: etcd}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: etcd}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  ETCD_DATA_DIR: /var/lib/etcd/data
  ETCD_LISTEN_CLIENT_URLS: http://0.0.0.0:2379
  ETCD_LISTEN_PEER_URLS: http://0.0.0.0:2380
  ETCD_INITIAL_CLUSTER: etcd-0=http://etcd-0.etcd.oracle.svc.cluster.local:2380,etcd-1=http://etcd-1.etcd.oracle.svc.cluster.local:2380,etcd-2=http://etcd-2.etcd.oracle.svc.cluster.local:2380
  ETCD_INITIAL_CLUSTER_STATE: new
  ETCD_AUTO_COMPACTION_RETENTION: 1h
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: etcd}
spec:
  serviceName: etcd
  replicas: 3
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: etcd}}
  template:
    metadata: {labels: {app: etcd}}
    spec:
      terminationGracePeriodSeconds: 5
      containers:
        - name: etcd
          image: quay.io/coreos/etcd:v3.5.16
          command: [/usr/local/bin/etcd]
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: GOMAXPROCS, value: "1"}
            - {name: ETCD_NAME, value: $(POD_NAME)}
            - {name: ETCD_ADVERTISE_CLIENT_URLS, value: "http://$(POD_NAME).etcd.oracle.svc.cluster.local:2379"}
            - {name: ETCD_INITIAL_ADVERTISE_PEER_URLS, value: "http://$(POD_NAME).etcd.oracle.svc.cluster.local:2380"}
          ports: [{name: client, containerPort: 2379}, {name: peer, containerPort: 2380}]
          resources: {requests: {cpu: 10m, memory: 128Mi}, limits: {memory: 512Mi}}
          readinessProbe: {httpGet: {path: /health, port: client}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 5}
          livenessProbe: {tcpSocket: {port: client}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 8}
          volumeMounts: [{name: data, mountPath: /var/lib/etcd}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
