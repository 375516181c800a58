apiVersion: crdb.cockroachlabs.com/v1alpha1
kind: CrdbCluster
metadata:
  name: ledger
  namespace: db
spec:
  cockroachDBVersion: v25.2.1
  nodes: 5
  tlsEnabled: true
  resources:
    limits:
      cpu: "4"
      memory: 16Gi
  dataStore:
    pvc:
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 250Gi
