apiVersion: apps/v1
kind: StatefulSet
metadata: {name: etcd}
spec:
  serviceName: etcd
  replicas: 3
  selector: {matchLabels: {app: etcd}}
  template:
    metadata: {labels: {app: etcd}}
    spec:
      containers:
        - {name: etcd, image: 'etcd:v1', args: [--first]}
        - {name: metrics, image: 'metrics:v1'}
        - {name: backup, image: 'backup:v1'}
        - {name: proxy, image: 'localhost:5000/proxy:v1'}
  volumeClaimTemplates: [{metadata: {name: data}}]
---
apiVersion: v1
kind: Service
metadata: {name: etcd}
spec: {clusterIP: None, selector: {app: etcd}}
