apiVersion: apps/v1
kind: StatefulSet
metadata: {name: consul}
spec:
  replicas: 1
  serviceName: consul
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: consul}}
  template:
    metadata: {labels: {app: consul}}
    spec:
      containers:
        - name: consul
          image: hashicorp/consul:1.20.5
          args: [agent, -retry-join=servers]
          readinessProbe: {tcpSocket: {port: 8500}}
