apiVersion: apps.kubeblocks.io/v1
kind: Cluster
metadata:
  name: flags
  namespace: db
spec:
  terminationPolicy: DoNotTerminate
  componentSpecs:
    - name: store
      componentDef: config-store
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
