apiVersion: apps.kubeblocks.io/v1
kind: Cluster
metadata:
  name: analytics
  namespace: db
spec:
  terminationPolicy: DoNotTerminate
  componentSpecs:
    - name: keeper
      componentDef: clickhouse-keeper
      replicas: 1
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
