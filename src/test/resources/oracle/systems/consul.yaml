apiVersion: apps/v1
kind: StatefulSet
metadata: {name: consul}
spec:
  replicas: 3
  serviceName: consul
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector: {matchLabels: {app: consul}}
  template:
    metadata: {labels: {app: consul}}
    spec:
      terminationGracePeriodSeconds: 30
      containers:
        - name: server
          image: consul:1.7.3
          args:
            - agent
            - -server
            - -bootstrap-expect=3
            - -node=$(POD_NAME)
            - -bind=$(POD_IP)
            - -client=$(POD_IP)
            - -data-dir=/consul/data
            - -config-dir=/consul/config
            - -retry-join=consul-0.consul
            - -retry-join=consul-1.consul
            - -retry-join=consul-2.consul
            - -retry-interval=2s
          env:
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
          readinessProbe: {tcpSocket: {port: 8500}}
          volumeMounts:
            - {name: data, mountPath: /consul/data}
            - {name: config, mountPath: /consul/config}
      volumes: [{name: config, configMap: {name: consul}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: consul}
spec: {maxUnavailable: 1, selector: {matchLabels: {app: consul}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: consul}
data:
  server.json: |
    {"leave_on_terminate": false, "disable_update_check": true, "performance": {"raft_multiplier": 2}}
