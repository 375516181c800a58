apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: coordination
  namespace: db
spec:
  replicas: 3
  serviceName: coordination
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app: coordination
  template:
    metadata:
      labels:
        app: coordination
    spec:
      containers:
        - name: zookeeper
          image: zookeeper:3.9.5
          command:
            - bash
            - -c
            - ZOO_MY_ID=$((${HOSTNAME##*-} + 1)) exec /docker-entrypoint.sh zkServer.sh start-foreground
          env:
            - name: ZOO_SERVERS
              value: >-
                server.1=coordination-0.coordination:2888:3888;2181
                server.2=coordination-1.coordination:2888:3888;2181
                server.3=coordination-2.coordination:2888:3888;2181
            - name: JVMFLAGS
              value: -Xmx1536m
          readinessProbe:
            exec:
              command: [zkServer.sh, status]
          resources:
            limits:
              memory: 1Gi
          volumeMounts:
            - {name: state, mountPath: /data, subPath: snapshots}
            - {name: state, mountPath: /datalog, subPath: log}
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 20Gi
