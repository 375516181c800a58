env: prod
etcd: {replicas: 5, zones: [c], version: 3.10, quota: 8589934592, tls: yes, class: null}
stores: [{store: kv}, {store: locks}]
