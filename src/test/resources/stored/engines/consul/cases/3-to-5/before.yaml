apiVersion: apps/v1
kind: StatefulSet
metadata: {name: consul}
spec:
  replicas: 3
  serviceName: consul
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: consul}}
  template:
    metadata: {labels: {app: consul}}
    spec:
      containers:
        - name: consul
          image: hashicorp/consul:1.20.5
          args: [agent, -server, -bootstrap-expect=3, -retry-join=consul]
          readinessProbe: {tcpSocket: {port: 8500}}
          volumeMounts: [{name: data, mountPath: /consul/data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
