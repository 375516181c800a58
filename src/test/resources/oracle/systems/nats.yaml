apiVersion: apps/v1
kind: StatefulSet
metadata: {name: nats}
spec:
  replicas: 3
  serviceName: nats
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector: {matchLabels: {app: nats}}
  template:
    metadata: {labels: {app: nats}}
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: server
          image: nats:2.9.10
          args: [--config, /etc/nats/nats.conf, --name, $(POD_NAME), --addr, $(POD_IP), --cluster, "nats://$(POD_IP):6222"]
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          readinessProbe: {tcpSocket: {port: 4222}}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/nats}
      volumes: [{name: config, configMap: {name: nats}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: nats}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: nats}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: nats}
data:
  nats.conf: |
    jetstream { store_dir: /data }
    cluster {
      name: main
      routes: ["nats://nats-0.nats:6222", "nats://nats-1.nats:6222", "nats://nats-2.nats:6222"]
    }
