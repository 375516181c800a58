apiVersion: crdb.cockroachlabs.com/v1alpha1
kind: CrdbCluster
metadata:
  name: ledger
  namespace: db
spec:
  cockroachDBVersion: v24.3.14
  nodes: 6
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
