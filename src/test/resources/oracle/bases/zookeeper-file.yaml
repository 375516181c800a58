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
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  zoo.cfg: |
    dataDir=/data
    clientPort=2181
    tickTime=2000
    initLimit=10
    syncLimit=5
    autopurge.purgeInterval=1
    admin.enableServer=false
    quorumListenOnAllIPs=true
    4lw.commands.whitelist=srvr,ruok
    server.1=zk-0.zk:2888:3888
    server.2=zk-1.zk:2888:3888
    server.3=zk-2.zk:2888:3888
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
      securityContext: {runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000}
      containers:
        - name: zookeeper
          image: zookeeper:3.9.6
          ports: [{name: client, containerPort: 2181}, {name: peer, containerPort: 2888}, {name: election, containerPort: 3888}]
          resources: {requests: {cpu: 10m, memory: 128Mi}, limits: {memory: 512Mi}}
          command: [bash, -c, "export ZOO_MY_ID=$((${HOSTNAME##*-} + 1)) && exec /docker-entrypoint.sh zkServer.sh start-foreground"]
          env:
            - {name: JVMFLAGS, value: -Xmx128m -Dsun.net.inetaddr.ttl=1 -Dsun.net.inetaddr.negative.ttl=1 -Xverify:none}
            - {name: JMXDISABLE, value: "true"}
          startupProbe:
            exec: {command: [bash, -c, "exec 3<>/dev/tcp/127.0.0.1/2181 && echo srvr >&3 && grep -q Mode <&3"]}
            initialDelaySeconds: 3
            periodSeconds: 3
            timeoutSeconds: 10
            failureThreshold: 40
          readinessProbe: {tcpSocket: {port: client}, periodSeconds: 2, timeoutSeconds: 5}
          volumeMounts: [{name: data, mountPath: /data}, {name: config, mountPath: /conf/zoo.cfg, subPath: zoo.cfg}]
      volumes: [{name: config, configMap: {name: settings}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
