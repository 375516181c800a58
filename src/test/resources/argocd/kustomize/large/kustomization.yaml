apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
replicas: [{name: etcd, count: 7}]
commonAnnotations: {size: large}
