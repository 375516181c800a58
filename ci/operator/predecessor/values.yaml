engine: etcd
# statefulset runs the engine's stock image. bitnami has the names, labels, variables, ports and Services of Bitnami's chart.
layout: statefulset

# These mean what they do in Bitnami's charts.
fullnameOverride: ""
replicaCount: 3
commonAnnotations: {}
extraEnvVars: []
preUpgradeJob: {enabled: true}
jvmFlags: ""

# With TLS, the members' certificate is in the Secret NAME-tls.
tls: false
clientCertificates: false
# etcd's root password. The key of its tokens is in the Secret NAME-jwt-token.
password: ""
