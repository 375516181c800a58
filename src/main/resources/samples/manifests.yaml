# What Quorate practises on, before it has real work. These are written in the styles that charts and people use.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sample-etcd
  labels:
    app.kubernetes.io/name: etcd
    app.kubernetes.io/instance: sample
  annotations:
    argocd.argoproj.io/sync-wave: "1"
spec:
  replicas: 3
  serviceName: sample-etcd
  podManagementPolicy: Parallel
  updateStrategy:
    type: RollingUpdate
    rollingUpdate:
      maxUnavailable: 1
  selector:
    matchLabels:
      app: sample-etcd
  template:
    metadata:
      labels:
        app: sample-etcd
    spec:
      securityContext:
        runAsUser: 1000
        fsGroup: 1000
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchExpressions:
                  - {key: app, operator: In, values: [sample-etcd]}
      initContainers:
        - name: permissions
          image: busybox:1.37
          command: [sh, -c, "mkdir -p /var/lib/etcd/data && chmod 700 /var/lib/etcd/data"]
          volumeMounts:
            - {name: data, mountPath: /var/lib/etcd}
      containers:
        - name: etcd
          image: etcd:v3.5.21
          command:
            - /bin/sh
            - -ec
            - |
              HOST="${POD_NAME}.sample-etcd"
              if [ -d /var/lib/etcd/data/member ]; then
                echo "restarting $(hostname)"
              fi
              exec etcd --name="$POD_NAME" --data-dir=/var/lib/etcd/data \
                --listen-client-urls=http://0.0.0.0:2379 --listen-peer-urls=https://0.0.0.0:2380 \
                --advertise-client-urls="http://$HOST:2379" --initial-advertise-peer-urls="https://$HOST:2380" \
                --peer-cert-file=/tls/tls.crt --peer-key-file=/tls/tls.key --peer-trusted-ca-file=/tls/ca.crt \
                --auto-compaction-retention=1h --quota-backend-bytes=2147483648
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: ETCD_INITIAL_CLUSTER
              value: sample-etcd-0=https://sample-etcd-0.sample-etcd:2380,sample-etcd-1=https://sample-etcd-1.sample-etcd:2380,sample-etcd-2=https://sample-etcd-2.sample-etcd:2380
          envFrom:
            - configMapRef:
                name: sample-etcd
          ports:
            - name: client
              containerPort: 2379
            - name: peer
              containerPort: 2380
          readinessProbe:
            httpGet:
              path: /health
              port: client
          livenessProbe:
            exec:
              command: [etcdctl, endpoint, health]
          resources:
            requests:
              cpu: 500m
              memory: 1Gi
            limits:
              memory: 2Gi
          volumeMounts:
            - name: data
              mountPath: /var/lib/etcd
            - name: tls
              mountPath: /tls
      volumes:
        - name: tls
          secret:
            secretName: sample-etcd
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 20Gi
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sample-etcd}
data:
  ETCD_HEARTBEAT_INTERVAL: "100"
---
apiVersion: v1
kind: Service
metadata: {name: sample-etcd}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: sample-etcd}
  ports: [{name: peer, port: 2380}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: sample-etcd}
spec:
  minAvailable: 2
  selector: {matchLabels: {app: sample-etcd}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: sample-etcd}
spec:
  podSelector: {matchLabels: {app: sample-etcd}}
  ingress:
    - from: [{podSelector: {}}]
      ports: [{port: 2379}, {port: 2380}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: sample-zookeeper}
spec:
  replicas: 3
  serviceName: sample-zookeeper
  selector:
    matchLabels: &zookeeper {app: sample-zookeeper}
  template:
    metadata:
      labels: *zookeeper
    spec:
      containers:
        - name: zookeeper
          image: zookeeper:3.9.3
          env:
            - name: ZOO_SERVERS
              value: >-
                server.1=sample-zookeeper-0.sample-zookeeper:2888:3888;2181 server.2=sample-zookeeper-1.sample-zookeeper:2888:3888;2181
                server.3=sample-zookeeper-2.sample-zookeeper:2888:3888;2181
            - {name: ZOO_4LW_COMMANDS_WHITELIST, value: "ruok, srvr"}
            - {name: JVMFLAGS, value: -Xmx768m}
          readinessProbe: {exec: {command: [zkServer.sh, status]}}
          livenessProbe: {exec: {command: [bash, -c, "echo ruok | nc localhost 2181 | grep imok"]}}
          resources: {requests: {memory: 1Gi}, limits: {memory: 2Gi}}
          volumeMounts:
            - {name: data, mountPath: /data, subPath: data}
            - {name: data, mountPath: /datalog, subPath: log}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: sample-kafka}
spec:
  replicas: 3
  serviceName: sample-kafka
  selector: {matchLabels: {app: sample-kafka}}
  template:
    metadata: {labels: {app: sample-kafka}}
    spec:
      containers:
        - name: kafka
          image: apache/kafka:3.9.1
          env:
            - {name: KAFKA_PROCESS_ROLES, value: "broker,controller"}
            - {name: KAFKA_CONTROLLER_QUORUM_VOTERS, value: "0@sample-kafka-0.sample-kafka:9093,1@sample-kafka-1.sample-kafka:9093,2@sample-kafka-2.sample-kafka:9093"}
            - {name: KAFKA_LOG_DIRS, value: /kafka}
          readinessProbe: {tcpSocket: {port: 9093}}
          resources: {limits: {memory: 2Gi}}
          volumeMounts: [{name: data, mountPath: /kafka}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sample-web}
spec:
  selector: {matchLabels: {app: sample-web}}
  template:
    metadata: {labels: {app: sample-web}}
    spec:
      containers: [{name: web, image: "nginx:1.29"}]
---
apiVersion: apps.kubeblocks.io/v1
kind: Cluster
metadata: {name: sample-kubeblocks}
spec:
  terminationPolicy: Delete
  componentSpecs:
    - name: coordinator
      componentDef: zookeeper
      replicas: 3
      volumeClaimTemplates:
        - {name: data, spec: {resources: {requests: {storage: 20Gi}}}}
        - {name: snapshot-log, spec: {resources: {requests: {storage: 20Gi}}}}
    - name: store
      componentDef: etcd
      serviceVersion: 3.5.21
      replicas: 3
      instanceUpdateStrategy: {rollingUpdate: {maxUnavailable: 1}}
      schedulingPolicy:
        topologySpreadConstraints:
          - {topologyKey: topology.kubernetes.io/zone, maxSkew: 1, whenUnsatisfiable: DoNotSchedule}
      resources: {requests: {cpu: "1", memory: 1Gi}, limits: {cpu: "1", memory: 2Gi}}
      volumeClaimTemplates:
        - name: data
          spec: {storageClassName: fast, resources: {requests: {storage: 20Gi}}}
---
apiVersion: zookeeper.pravega.io/v1beta1
kind: ZookeeperCluster
metadata: {name: sample-pravega}
spec:
  replicas: 3
  pod:
    resources: {limits: {memory: 2Gi}}
  persistence:
    spec: {resources: {requests: {storage: 20Gi}}}
---
apiVersion: quorate.dev/v1alpha1
kind: QuorumCluster
metadata: {name: sample-quorate}
spec:
  engine: etcd
  version: 3.5.21
  replicas: 3
  resources: {limits: {memory: 2Gi}}
  storage: {size: 20Gi}
