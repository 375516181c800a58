# yaml-language-server: $schema=../schemas/api.schema.json
# CockroachDB's CrdbCluster.
group: crdb.cockroachlabs.com
kind: CrdbCluster
plural: crdbclusters
scope: Namespaced
versions: [v1alpha1, v1beta1]
title: Crdb classic
role: declares
reader: CrdbClusterReader
operatorAccount: system:serviceaccount:cockroach-operator-system:cockroach-operator-sa

ensemble:
  # Of cockroach-operator. The newer operator's schema is read in Java alone.
  engine: cockroachdb
  peerAuthority: {secret: spec.nodeTLSSecret}
  size: {field: spec.nodes, minimum: 3}
  podLabels:
    app.kubernetes.io/instance: '{name}'
    app.kubernetes.io/component: database
  membership: {joining: singly, removes: true}
  lostAtZero: the operator decommissions each node that it removes
  image: {field: spec.image.name}
  version: spec.cockroachDBVersion
  ignored:
    fields: [spec.affinity, spec.tolerations, spec.topologySpreadConstraints]
    reason: the operator ignores it unless a feature gate is on

# Two operators share this kind. A node is known by its store, so a new address or port only restarts it.
fields:
  metadata:
    '*': inert # The label crdb.io/skip-reconcile only puts edits off, which are judged when they are made.
    annotations:
      '*': inert
      crdb.io/restarttype: [restart, trigger]
  spec:
    tlsEnabled: [identity, restart, default=false]

    # cockroach-operator
    nodes: membership
    maxUnavailable: membership
    minAvailable: membership
    additionalLabels: identity
    additionalArgs: [identity, storage, restart]
    cockroachDBVersion: version
    image:
      name: [version, restart]
      pullPolicy: [restart, default=IfNotPresent]
      pullSecret: restart
    dataStore:
      hostPath:
        path: storage
        type: restart
      pvc:
        source: inert # The claim template shadows it.
        spec:
          '*': inert # The claims that exist keep theirs.
          resources: storage
          storageClassName: storage
      supportsAutoResize: inert
    additionalAnnotations: [restart, free-form]
    affinity: restart
    automountServiceAccountToken: [restart, default=false]
    cache: restart
    clientTLSSecret: restart
    grpcPort: [restart, default=26258]
    httpPort: [restart, default=8080]
    sqlPort: [restart, default=26257]
    ingress: inert
    logConfigMap: restart
    maxSQLMemory: restart
    nodeSelector: restart
    nodeTLSSecret: restart
    podEnvVariables: restart
    priorityClassName: restart
    resources: restart
    terminationGracePeriodSecs: [restart, default=300]
    tolerations: restart
    topologySpreadConstraints: restart

    # The newer operator. Its types are published, and its controller is not.
    mode: membership
    regions:
      code: membership
      nodes: membership
      cloudProvider: restart
      domain: restart
      namespace: restart
      encryptionAtRest: restart
    clusterSettings: inert
    features: inert
    isClusterDisrupted: inert
    rollingRestartDelay: inert
    tenantHost: inert # SQL pods beside the nodes.
    template:
      metadata: inert
      spec:
        image: [version, restart]
        flags: [identity, storage, restart, free-form]
        startFlags:
          upsert: [identity, storage, restart]
          omit: restart
        dataStore:
          volumeSource: storage
          volumeClaimTemplate:
            apiVersion: inert
            kind: inert
            status: inert
            metadata:
              '*': inert
              name: storage
            spec: like spec.dataStore.pvc.spec
        walFailoverSpec:
          status: [storage, restart]
          name: storage
          size: storage
          storageClassName: storage
          path: restart
        persistentVolumeClaimRetentionPolicy:
          whenDeleted: storage
        podTemplate:
          metadata: restart
          spec:
            '*': restart
            volumes: [storage, restart]
            containers:
              '*': restart
              image: [version, restart]
              volumeMounts: [storage, restart]
        tlsEnabled: inert # The operator copies the cluster's here.
        virtualCluster: inert # Read once, as the cluster is initialised.
        affinity: restart
        certificates: restart
        conditionalResources: restart
        domain: [restart, default=cluster.local]
        dropChownContainer: [restart, default=false]
        encryptionAtRest: restart
        env: restart
        grpcPort: [restart, default=26258]
        httpPort: [restart, default=8080]
        sqlPort: [restart, default=26257]
        initContainerImage: restart
        join: restart
        localityLabels: restart
        localityMappings: restart
        loggingConfigMapName: restart
        loggingConfigVars: restart
        logsStore: restart
        noCloudPrefixedLocalities: [restart, default=false]
        nodeName: restart
        nodeSelector: restart
        podAnnotations: [restart, free-form]
        podLabels: [restart, free-form]
        readinessProbe: restart
        resourceRequirements: restart
        serviceAccountName: restart
        sideCars: restart
        terminationGracePeriod: [restart, default=5m]
        tolerations: restart
        topologySpreadConstraints: restart
