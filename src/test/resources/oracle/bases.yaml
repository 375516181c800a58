# What the oracle edits. A base is bases/NAME.yaml, a file of the corpus, or a chart at one version.
# `tags` choose the sections of edits.txt, `weight` is its share of the edits, and `fit` holds the steps that suit it to the lab.
- {name: etcd-flags, weight: 14, tags: [etcd, flags]}
- {name: etcd-variables, weight: 13, tags: [etcd, variables]}
- {name: etcd-file, weight: 7, tags: [etcd, file]}
- {name: etcd-tls, weight: 13, tags: [etcd, flags, tls]}
- {name: zookeeper-variables, weight: 13, tags: [zookeeper, variables]}
- {name: zookeeper-file, weight: 11, tags: [zookeeper, file]}
- name: etcd-docs
  weight: 8
  tags: [etcd, flags]
  corpus: operators/etcd-docs/statefulset-3.yaml
  fit:
    - remove $pod/affinity
    - set $pod/terminationGracePeriodSeconds 5
    - "set $container/resources/requests {cpu: 10m, memory: 128Mi}"
    - set $container/image quay.io/coreos/etcd:v3.5.16
    - env GOMAXPROCS 1
    - "merge $container/readinessProbe {initialDelaySeconds: 0, periodSeconds: 2}"
    - "merge $container/livenessProbe {initialDelaySeconds: 5, periodSeconds: 2, failureThreshold: 6}"
- name: cloudpirates-etcd
  weight: 8
  tags: [etcd, flags]
  chart: {path: CloudPirates-io/charts/etcd, version: 0.8.7, values: "replicaCount=3"}
  fit:
    - set $pod/terminationGracePeriodSeconds 5
    - "set $container/resources/requests {cpu: 10m, memory: 128Mi}"
    - set $container/image quay.io/coreos/etcd:v3.5.16
    - env GOMAXPROCS 1
    - "merge $container/startupProbe {periodSeconds: 2}"
    - "merge $container/readinessProbe {initialDelaySeconds: 0, periodSeconds: 2}"
    - "merge $container/livenessProbe {initialDelaySeconds: 0, periodSeconds: 2, failureThreshold: 8}"
- name: groundhog2k-etcd
  weight: 4
  tags: [etcd, variables]
  chart: {path: groundhog2k/charts/etcd, version: 1.1.11, values: "replicas=3,storage.requestedSize=10Gi"}
  fit:
    - set $pod/terminationGracePeriodSeconds 5
    - "set $container/resources/requests {cpu: 10m, memory: 128Mi}"
    - set $container/image quay.io/coreos/etcd:v3.5.16
    - env GOMAXPROCS 1
    - "merge $container/startupProbe {initialDelaySeconds: 2, periodSeconds: 3, failureThreshold: 20}"
    - "merge $container/readinessProbe {initialDelaySeconds: 0, periodSeconds: 10}"
    - "merge $container/livenessProbe {initialDelaySeconds: 0, failureThreshold: 2}"
- name: cloudpirates-zookeeper
  weight: 8
  tags: [zookeeper, file]
  chart: {path: CloudPirates-io/charts/zookeeper, version: 0.13.7, values: "metrics.enabled=false"}
  fit:
    - set $pod/terminationGracePeriodSeconds 5
    - "set $container/resources/requests {cpu: 10m, memory: 128Mi}"
    - "merge $container {image: 'zookeeper:3.9.6', imagePullPolicy: IfNotPresent}"
    - env JVMFLAGS -Xmx128m -Dsun.net.inetaddr.ttl=1 -Dsun.net.inetaddr.negative.ttl=1 -Xverify:none
    - env JMXDISABLE true
    - setting admin.enableServer false
    - "merge $container/readinessProbe {periodSeconds: 2}"
    - "merge $container/livenessProbe {initialDelaySeconds: 10, periodSeconds: 3}"
