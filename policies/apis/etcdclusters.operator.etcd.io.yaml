# The operator writes its StatefulSet only while the size changes, so an edit may wait for that.
spec:
  size: membership
  version: version
  imageRegistry: [restart, default=gcr.io/etcd-development/etcd]
  etcdOptions: [identity, storage, restart]
  storageSpec:
    accessModes: storage
    pvcName: storage # Only under ReadWriteMany.
    storageClassName: storage
    volumeSizeRequest: storage
    volumeSizeLimit: inert
  tls: # Certificates are issued and added as volumes, and etcd is not told to use them.
    provider: restart
    providerCfg: inert
  podTemplate:
    metadata:
      annotations: restart
      labels:
        '*': restart
        # The operator's own win.
        app: inert
        controller: inert
    spec: restart
