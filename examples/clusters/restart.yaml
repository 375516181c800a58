apiVersion: quorate.dev/v1alpha1
kind: QuorumOperation
metadata:
  name: kv-restart
spec:
  cluster: kv
  type: Restart
  deadlineSeconds: 600
