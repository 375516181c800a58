apiVersion: apps/v1
kind: StatefulSet
metadata: {name: zk, namespace: db, annotations: {}}
spec:
  replicas: 3
  serviceName: zk-headless
  selector: {matchLabels: {app: zk}}
  template:
    metadata:
      labels: {app: zk}
    spec:
      containers:
        - name: zookeeper
          image: zookeeper:3.9.5
          command: [bash, -c, 'export ZOO_MY_ID=$((${HOSTNAME##*-} + 1)); exec /docker-entrypoint.sh zkServer.sh start-foreground']
          env:
            - name: ZOO_SERVERS
              value: server.1=zk-0.zk-headless:2888:3888;2181 server.2=zk-1.zk-headless:2888:3888;2181 server.3=zk-2.zk-headless:2888:3888;2181
            - {name: ZOO_CFG_EXTRA, value: reconfigEnabled=true snapCount=5000}
            - {name: JVMFLAGS, value: '-Dzookeeper.DigestAuthenticationProvider.superDigest=super:abc='}
            - {name: ZOO_TICK_TIME, value: '1000'}
          volumeMounts: [{name: data, mountPath: /data}, {name: data, mountPath: /datalog, subPath: log}]
  volumeClaimTemplates:
    - {metadata: {name: data}, spec: {resources: {requests: {storage: 8Gi}}}}
---
apiVersion: v1
kind: Service
metadata: {name: zk-headless, namespace: db}
spec: {clusterIP: None, selector: {app: zk}, ports: [{name: client, port: 2181}]}
