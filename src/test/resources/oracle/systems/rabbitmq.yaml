apiVersion: apps/v1
kind: StatefulSet
metadata: {name: rabbitmq}
spec:
  replicas: 3
  serviceName: rabbitmq
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector: {matchLabels: {app: rabbitmq}}
  template:
    metadata: {labels: {app: rabbitmq}}
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: server
          image: rabbitmq:4.2.5
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - {name: RABBITMQ_USE_LONGNAME, value: "true"}
            - {name: RABBITMQ_NODENAME, value: "rabbit@$(POD_NAME).rabbitmq"}
            - {name: RABBITMQ_NODE_IP_ADDRESS, value: "$(POD_IP)"}
            - {name: RABBITMQ_MNESIA_BASE, value: "/var/lib/rabbitmq/mnesia"}
            - {name: RABBITMQ_CONFIG_FILE, value: "/etc/rabbitmq/rabbitmq.conf"}
          readinessProbe: {tcpSocket: {port: 5672}}
          volumeMounts:
            - {name: data, mountPath: /var/lib/rabbitmq}
            - {name: config, mountPath: /etc/rabbitmq}
      volumes: [{name: config, configMap: {name: rabbitmq}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: rabbitmq}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: rabbitmq}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: rabbitmq}
data:
  rabbitmq.conf: |
    loopback_users = none
    cluster_formation.peer_discovery_backend = classic_config
    cluster_formation.classic_config.nodes.1 = rabbit@rabbitmq-0.rabbitmq
    cluster_formation.classic_config.nodes.2 = rabbit@rabbitmq-1.rabbitmq
    cluster_formation.classic_config.nodes.3 = rabbit@rabbitmq-2.rabbitmq
