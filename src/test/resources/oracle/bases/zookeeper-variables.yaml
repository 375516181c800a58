apiVersion: v1
kind: Service
metadata: {name: zk}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: zk}
  ports: [{name: client, port: 2181}, {name: peer, port: 2888}, {name: election, port: 3888}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: zk}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: zk}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: zk}
spec:
  serviceName: zk
  replicas: 3
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: zk}}
  template:
    metadata: {labels: {app: zk}}
    spec:
      terminationGracePeriodSeconds: 5
      containers:
        - name: zookeeper
          image: zookeeper:3.9.6
          ports: [{name: client, containerPort: 2181}, {name: peer, containerPort: 2888}, {name: election, containerPort: 3888}]
          resources: {requests: {cpu: 10m, memory: 128Mi}, limits: {memory: 512Mi}}
          env:
            - {name: ZOO_MY_ID, valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}}
            - name: ZOO_SERVERS
              value: >-
                server.0=zk-0.zk.oracle.svc.cluster.local:2888:3888;2181
                server.1=zk-1.zk.oracle.svc.cluster.local:2888:3888;2181
                server.2=zk-2.zk.oracle.svc.cluster.local:2888:3888;2181
            - {name: ZOO_STANDALONE_ENABLED, value: "false"}
            - {name: ZOO_ADMINSERVER_ENABLED, value: "false"}
            - {name: ZOO_AUTOPURGE_PURGEINTERVAL, value: "1"}
            - {name: ZOO_4LW_COMMANDS_WHITELIST, value: "srvr,ruok"}
            - {name: JVMFLAGS, value: -Xmx128m -Dsun.net.inetaddr.ttl=1 -Dsun.net.inetaddr.negative.ttl=1 -Xverify:none}
            - {name: JMXDISABLE, value: "true"}
          readinessProbe:
            exec: {command: [bash, -c, "exec 3<>/dev/tcp/127.0.0.1/2181 && echo srvr >&3 && grep -q Mode <&3"]}
            initialDelaySeconds: 3
            periodSeconds: 5
            timeoutSeconds: 10
          volumeMounts: [{name: data, mountPath: /data}, {name: datalog, mountPath: /datalog}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
    - metadata: {name: datalog}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
