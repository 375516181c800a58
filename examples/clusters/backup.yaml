apiVersion: quorate.dev/v1alpha1
kind: QuorumBackup
metadata:
  name: kv-first
spec:
  cluster: kv
