apiVersion: operations.kubeblocks.io/v1alpha1
kind: OpsRequest
metadata:
  name: scheduler-smaller
  namespace: db
spec:
  clusterName: scheduler
  type: VerticalScaling
  verticalScaling:
    - componentName: etcd
      limits:
        cpu: "0.5"
        memory: "0.6"
