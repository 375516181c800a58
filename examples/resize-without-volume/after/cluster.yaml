apiVersion: apps.kubeblocks.io/v1alpha1
kind: Cluster
metadata:
  name: discovery
  namespace: db
spec:
  clusterDefinitionRef: etcd
  terminationPolicy: DoNotTerminate
  componentSpecs:
    - name: etcd
      componentDefRef: etcd
      replicas: 3
      resources:
        limits:
          memory: 1Gi
