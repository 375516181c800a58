kustomize:
  images: ['etcd:v9']
