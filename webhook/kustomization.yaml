# The namespace is also named in the webhook's arguments and exemptions, so an overlay cannot move it. Use the chart for that.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - quorate.yaml
