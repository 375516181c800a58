apiVersion: apps.kubeblocks.io/v1
kind: Cluster
metadata:
  name: scheduler
  namespace: db
spec:
  terminationPolicy: DoNotTerminate
  componentSpecs:
    - name: etcd
      componentDef: etcd
      replicas: 3
      resources:
        limits:
          cpu: "1"
          memory: 2Gi
      volumeClaimTemplates:
        - name: data
          spec:
            accessModes:
              - ReadWriteOnce
            resources:
              requests:
                storage: 20Gi
