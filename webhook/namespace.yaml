apiVersion: v1
kind: Namespace
metadata:
  name: quorate
  labels:
    pod-security.kubernetes.io/enforce: restricted
