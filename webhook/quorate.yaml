# Written by ci/generate from charts/quorate, with its default values and no operator. Do not edit.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
spec:
  maxUnavailable: 1
  # A broken webhook must not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: quorate
      app.kubernetes.io/instance: "quorate"
      app.kubernetes.io/component: webhook
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
data:
  policy.yaml: |
    version: 1
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch]
  - apiGroups: [quorate.dev]
    resources: [quorumclusters]
    verbs: [get, list, watch]
  - apiGroups: [crdb.cockroachlabs.com]
    resources: [crdbclusters]
    verbs: [get, list, watch]
  - apiGroups: [clickhouse-keeper.altinity.com]
    resources: [clickhousekeeperinstallations]
    verbs: [get, list, watch]
  - apiGroups: [clickhouse.com]
    resources: [keeperclusters]
    verbs: [get, list, watch]
  - apiGroups: [operator.etcd.io]
    resources: [etcdclusters]
    verbs: [get, list, watch]
  - apiGroups: [etcd.aenix.io]
    resources: [etcdclusters]
    verbs: [get, list, watch]
  - apiGroups: [etcd-operator.cozystack.io]
    resources: [etcdclusters]
    verbs: [get, list, watch]
  - apiGroups: [druid.gardener.cloud]
    resources: [etcds]
    verbs: [get, list, watch]
  - apiGroups: [zookeeper.pravega.io]
    resources: [zookeeperclusters]
    verbs: [get, list, watch]
  - apiGroups: [apps.kubeblocks.io]
    resources: [clusters, opsrequests, rollouts, componentdefinitions, clusterdefinitions, componentversions, shardingdefinitions]
    verbs: [get, list, watch]
  - apiGroups: [operations.kubeblocks.io]
    resources: [opsrequests]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [pods, nodes]
    verbs: [get, list]
  - apiGroups: [""]
    resources: [configmaps, namespaces, persistentvolumeclaims, services, serviceaccounts]
    verbs: [get]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch]
  - apiGroups: [quorate.dev]
    resources: [quorumbackups]
    verbs: [get]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [get]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get]
  - apiGroups: [core.pingcap.com]
    resources: [pdgroups]
    verbs: [get, list, watch]
  - apiGroups: [elasticsearch.k8s.elastic.co]
    resources: [elasticsearches]
    verbs: [get, list, watch]
  - apiGroups: [k8s.mariadb.com]
    resources: [mariadbs]
    verbs: [get, list, watch]
  - apiGroups: [kafka.strimzi.io]
    resources: [kafkanodepools, kafkas]
    verbs: [get, list, watch]
  - apiGroups: [milvus.io]
    resources: [milvuses]
    verbs: [get, list, watch]
  - apiGroups: [mongodbcommunity.mongodb.com]
    resources: [mongodbcommunity]
    verbs: [get, list, watch]
  - apiGroups: [mysql.oracle.com]
    resources: [innodbclusters]
    verbs: [get, list, watch]
  - apiGroups: [opensearch.opster.io]
    resources: [opensearchclusters]
    verbs: [get, list, watch]
  - apiGroups: [opensearch.org]
    resources: [opensearchclusters]
    verbs: [get, list, watch]
  - apiGroups: [pingcap.com]
    resources: [tidbclusters]
    verbs: [get, list, watch]
  - apiGroups: [psmdb.percona.com]
    resources: [perconaservermongodbs]
    verbs: [get, list, watch]
  - apiGroups: [pxc.percona.com]
    resources: [perconaxtradbclusters]
    verbs: [get, list, watch]
  - apiGroups: [rabbitmq.com]
    resources: [rabbitmqclusters]
    verbs: [get, list, watch]
  - apiGroups: [zookeeper.stackable.tech]
    resources: [zookeeperclusters]
    verbs: [get, list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations]
    resourceNames: [quorate]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: quorate
subjects:
  - kind: ServiceAccount
    name: quorate
    namespace: "quorate"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: quorate
    app.kubernetes.io/name: quorate
    app.kubernetes.io/version: 0.1.0
  name: quorate-policy
  namespace: quorate
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [quorate]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, create, update, delete]
  # Kubernetes cannot limit a create to one name.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: ["quorate-tls"]
    verbs: [get, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/component: webhook
    app.kubernetes.io/instance: quorate
    app.kubernetes.io/name: quorate
    app.kubernetes.io/version: 0.1.0
  name: quorate-policy
  namespace: quorate
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: quorate-policy
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: "system:serviceaccounts"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: quorate
subjects:
  - kind: ServiceAccount
    name: quorate
    namespace: "quorate"
---
apiVersion: v1
kind: Service
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
spec:
  selector:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
  ports:
    - name: https
      port: 443
      targetPort: https
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  namespace: "quorate"
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: quorate
      app.kubernetes.io/instance: "quorate"
      app.kubernetes.io/component: webhook
  template:
    metadata:
      labels:
        app.kubernetes.io/component: webhook
        app.kubernetes.io/instance: quorate
        app.kubernetes.io/name: quorate
        app.kubernetes.io/version: 0.1.0
    spec:
      serviceAccountName: quorate
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: quorate
              app.kubernetes.io/instance: "quorate"
              app.kubernetes.io/component: webhook
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: quorate
              app.kubernetes.io/instance: "quorate"
              app.kubernetes.io/component: webhook
      containers:
        - name: webhook
          image: "localhost/quorate:0.1.0"
          imagePullPolicy: IfNotPresent
          command: [java, "@/opt/quorate/jvm.options", -Xmx320m, -jar, /opt/quorate/quorate.jar]
          args:
            - webhook
            - --port=8443
            - --mode=enforce
            - --namespace=quorate
            - --policy=/etc/quorate/policy/policy.yaml
            - --shutdown-delay=5
            - --configuration=quorate
            - --keep-configuration
            - --tls-secret=quorate-tls
            - --tls-lifetime=90
            - --service=quorate
          ports:
            - name: https
              containerPort: 8443
          startupProbe:
            httpGet: {scheme: HTTPS, port: https, path: /healthz}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          readinessProbe:
            httpGet: {scheme: HTTPS, port: https, path: /readyz}
            periodSeconds: 3
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {scheme: HTTPS, port: https, path: /healthz}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - name: policy
              mountPath: /etc/quorate/policy
              readOnly: true
      volumes:
        - name: policy
          configMap:
            name: quorate
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  annotations:
    argocd.argoproj.io/sync-wave: "1"
    admissions.enforcer/disabled: "true"
webhooks:
  - name: fix.quorate.dev
    failurePolicy: Ignore
    reinvocationPolicy: IfNeeded
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
        - key: quorate.dev/mode
          operator: NotIn
          values: ["warn","audit"]
    rules:
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [componentdefinitions]
        operations: [CREATE, UPDATE]
        scope: Cluster
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusterdefinitions]
        operations: [CREATE, UPDATE]
        scope: Cluster
      - apiGroups: ["crdb.cockroachlabs.com"]
        apiVersions: ["*"]
        resources: [crdbclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["clickhouse-keeper.altinity.com"]
        apiVersions: ["*"]
        resources: [clickhousekeeperinstallations]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["clickhouse.com"]
        apiVersions: ["*"]
        resources: [keeperclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["operator.etcd.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["etcd.aenix.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["zookeeper.pravega.io"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["elasticsearch.k8s.elastic.co"]
        apiVersions: ["*"]
        resources: [elasticsearches]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkas]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["milvus.io"]
        apiVersions: ["*"]
        resources: [milvuses]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["mongodbcommunity.mongodb.com"]
        apiVersions: ["*"]
        resources: [mongodbcommunity]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["mysql.oracle.com"]
        apiVersions: ["*"]
        resources: [innodbclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["opensearch.opster.io"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["opensearch.org"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["pingcap.com"]
        apiVersions: ["*"]
        resources: [tidbclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["psmdb.percona.com"]
        apiVersions: ["*"]
        resources: [perconaservermongodbs]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["rabbitmq.com"]
        apiVersions: ["*"]
        resources: [rabbitmqclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["zookeeper.stackable.tech"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE]
        scope: Namespaced
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: quorate
  labels:
    app.kubernetes.io/name: quorate
    app.kubernetes.io/instance: "quorate"
    app.kubernetes.io/component: webhook
    app.kubernetes.io/version: "0.1.0"
  annotations:
    argocd.argoproj.io/sync-wave: "1"
    admissions.enforcer/disabled: "true"
webhooks:
  - name: enforce.quorate.dev
    failurePolicy: Fail
    matchConditions:
      - name: no-other-crd
        expression: >-
          request.resource.resource != "customresourcedefinitions" || oldObject.metadata.name in ["clusters.apps.kubeblocks.io","crdbclusters.crdb.cockroachlabs.com","clickhousekeeperinstallations.clickhouse-keeper.altinity.com","keeperclusters.clickhouse.com","etcdclusters.operator.etcd.io","etcdclusters.etcd.aenix.io","etcdclusters.etcd-operator.cozystack.io","etcds.druid.gardener.cloud","zookeeperclusters.zookeeper.pravega.io","quorumclusters.quorate.dev","pdgroups.core.pingcap.com","elasticsearches.elasticsearch.k8s.elastic.co","mariadbs.k8s.mariadb.com","kafkanodepools.kafka.strimzi.io","kafkas.kafka.strimzi.io","milvuses.milvus.io","mongodbcommunity.mongodbcommunity.mongodb.com","innodbclusters.mysql.oracle.com","opensearchclusters.opensearch.opster.io","opensearchclusters.opensearch.org","tidbclusters.pingcap.com","perconaservermongodbs.psmdb.percona.com","perconaxtradbclusters.pxc.percona.com","rabbitmqclusters.rabbitmq.com","zookeeperclusters.zookeeper.stackable.tech"]
      - name: no-other-job
        expression: >-
          request.resource.resource != "jobs" || (has(object.metadata.labels)
          && "app.kubernetes.io/component" in object.metadata.labels
          && object.metadata.labels["app.kubernetes.io/component"] == "etcd-pre-upgrade-job")
      - name: declares-an-ensemble
        expression: |-
          (request.resource.group + "/" + request.resource.resource) in ["apps/statefulsets","apps.kubeblocks.io/clusters","apps.kubeblocks.io/componentdefinitions","apps.kubeblocks.io/clusterdefinitions","apps.kubeblocks.io/opsrequests","apps.kubeblocks.io/rollouts","operations.kubeblocks.io/opsrequests","crdb.cockroachlabs.com/crdbclusters","clickhouse-keeper.altinity.com/clickhousekeeperinstallations","clickhouse.com/keeperclusters","operator.etcd.io/etcdclusters","etcd.aenix.io/etcdclusters","etcd-operator.cozystack.io/etcdclusters","druid.gardener.cloud/etcds","zookeeper.pravega.io/zookeeperclusters","quorate.dev/quorumclusters","batch/jobs","core.pingcap.com/pdgroups","elasticsearch.k8s.elastic.co/elasticsearches","k8s.mariadb.com/mariadbs","kafka.strimzi.io/kafkanodepools","kafka.strimzi.io/kafkas","milvus.io/milvuses","mongodbcommunity.mongodb.com/mongodbcommunity","mysql.oracle.com/innodbclusters","opensearch.opster.io/opensearchclusters","opensearch.org/opensearchclusters","pingcap.com/tidbclusters","psmdb.percona.com/perconaservermongodbs","pxc.percona.com/perconaxtradbclusters","rabbitmq.com/rabbitmqclusters","zookeeper.stackable.tech/zookeeperclusters"]
          && (!has(request.subResource) || request.subResource == "")
          && (oldObject == null || !has(oldObject.metadata.deletionTimestamp))
          && !(request.userInfo.username in ["system:serviceaccount:kube-system:generic-garbage-collector","system:serviceaccount:kube-system:namespace-controller","system:kube-controller-manager","system:serviceaccount:quorate:quorate-operator","system:serviceaccount:kb-system:kubeblocks","system:serviceaccount:cockroach-operator-system:cockroach-operator-sa","system:serviceaccount:milvus-operator:milvus-operator"])
          && (request.resource.resource != "statefulsets" || [object, oldObject].exists(o, o != null && (
            has(o.metadata.annotations) && "quorate.dev/engine" in o.metadata.annotations
              ? o.metadata.annotations["quorate.dev/engine"] != "none"
              : o.spec.template.spec.containers.exists(c, has(c.image)
                && c.image.matches(r"^(.*/)?(clickhouse-keeper|cockroach|cockroach-unstable|cockroachdb|consul|consul-enterprise|elasticsearch|elasticsearch-oss|etcd(-(amd64|arm|arm64|ppc64le|s390x))?|mirrored-coreos-etcd|kafka|kafka-native|cp-kafka|cp-server|mariadb-galera|mongodb|mongodb-sharded|percona-server-mongodb|nats|openbao|openbao-(hsm-)?ubi|opensearch|rabbitmq|(redis|valkey)-sentinel|vault|vault-enterprise|percona-xtradb-cluster|zookeeper|cp-zookeeper|kubernetes-zookeeper)(:[^/@]*)?(@.*)?$")))))
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
        - key: quorate.dev/mode
          operator: NotIn
          values: ["warn","audit"]
    rules:
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [componentdefinitions]
        operations: [CREATE, UPDATE]
        scope: Cluster
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusterdefinitions]
        operations: [CREATE, UPDATE]
        scope: Cluster
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [rollouts]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["operations.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["crdb.cockroachlabs.com"]
        apiVersions: ["*"]
        resources: [crdbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse-keeper.altinity.com"]
        apiVersions: ["*"]
        resources: [clickhousekeeperinstallations]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse.com"]
        apiVersions: ["*"]
        resources: [keeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["operator.etcd.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd.aenix.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["zookeeper.pravega.io"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["batch"]
        apiVersions: ["*"]
        resources: [jobs]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["elasticsearch.k8s.elastic.co"]
        apiVersions: ["*"]
        resources: [elasticsearches]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkas]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["milvus.io"]
        apiVersions: ["*"]
        resources: [milvuses]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mongodbcommunity.mongodb.com"]
        apiVersions: ["*"]
        resources: [mongodbcommunity]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mysql.oracle.com"]
        apiVersions: ["*"]
        resources: [innodbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.opster.io"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.org"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pingcap.com"]
        apiVersions: ["*"]
        resources: [tidbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["psmdb.percona.com"]
        apiVersions: ["*"]
        resources: [perconaservermongodbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["rabbitmq.com"]
        apiVersions: ["*"]
        resources: [rabbitmqclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["zookeeper.stackable.tech"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
  - name: enforce-open.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      - name: no-other-crd
        expression: >-
          request.resource.resource != "customresourcedefinitions" || oldObject.metadata.name in ["clusters.apps.kubeblocks.io","crdbclusters.crdb.cockroachlabs.com","clickhousekeeperinstallations.clickhouse-keeper.altinity.com","keeperclusters.clickhouse.com","etcdclusters.operator.etcd.io","etcdclusters.etcd.aenix.io","etcdclusters.etcd-operator.cozystack.io","etcds.druid.gardener.cloud","zookeeperclusters.zookeeper.pravega.io","quorumclusters.quorate.dev","pdgroups.core.pingcap.com","elasticsearches.elasticsearch.k8s.elastic.co","mariadbs.k8s.mariadb.com","kafkanodepools.kafka.strimzi.io","kafkas.kafka.strimzi.io","milvuses.milvus.io","mongodbcommunity.mongodbcommunity.mongodb.com","innodbclusters.mysql.oracle.com","opensearchclusters.opensearch.opster.io","opensearchclusters.opensearch.org","tidbclusters.pingcap.com","perconaservermongodbs.psmdb.percona.com","perconaxtradbclusters.pxc.percona.com","rabbitmqclusters.rabbitmq.com","zookeeperclusters.zookeeper.stackable.tech"]
      - name: no-other-job
        expression: >-
          request.resource.resource != "jobs" || (has(object.metadata.labels)
          && "app.kubernetes.io/component" in object.metadata.labels
          && object.metadata.labels["app.kubernetes.io/component"] == "etcd-pre-upgrade-job")
      - name: everything-else
        expression: |-
          !(
            (request.resource.group + "/" + request.resource.resource) in ["apps/statefulsets","apps.kubeblocks.io/clusters","apps.kubeblocks.io/componentdefinitions","apps.kubeblocks.io/clusterdefinitions","apps.kubeblocks.io/opsrequests","apps.kubeblocks.io/rollouts","operations.kubeblocks.io/opsrequests","crdb.cockroachlabs.com/crdbclusters","clickhouse-keeper.altinity.com/clickhousekeeperinstallations","clickhouse.com/keeperclusters","operator.etcd.io/etcdclusters","etcd.aenix.io/etcdclusters","etcd-operator.cozystack.io/etcdclusters","druid.gardener.cloud/etcds","zookeeper.pravega.io/zookeeperclusters","quorate.dev/quorumclusters","batch/jobs","core.pingcap.com/pdgroups","elasticsearch.k8s.elastic.co/elasticsearches","k8s.mariadb.com/mariadbs","kafka.strimzi.io/kafkanodepools","kafka.strimzi.io/kafkas","milvus.io/milvuses","mongodbcommunity.mongodb.com/mongodbcommunity","mysql.oracle.com/innodbclusters","opensearch.opster.io/opensearchclusters","opensearch.org/opensearchclusters","pingcap.com/tidbclusters","psmdb.percona.com/perconaservermongodbs","pxc.percona.com/perconaxtradbclusters","rabbitmq.com/rabbitmqclusters","zookeeper.stackable.tech/zookeeperclusters"]
            && (!has(request.subResource) || request.subResource == "")
            && (oldObject == null || !has(oldObject.metadata.deletionTimestamp))
            && !(request.userInfo.username in ["system:serviceaccount:kube-system:generic-garbage-collector","system:serviceaccount:kube-system:namespace-controller","system:kube-controller-manager","system:serviceaccount:quorate:quorate-operator","system:serviceaccount:kb-system:kubeblocks","system:serviceaccount:cockroach-operator-system:cockroach-operator-sa","system:serviceaccount:milvus-operator:milvus-operator"])
            && (request.resource.resource != "statefulsets" || [object, oldObject].exists(o, o != null && (
              has(o.metadata.annotations) && "quorate.dev/engine" in o.metadata.annotations
                ? o.metadata.annotations["quorate.dev/engine"] != "none"
                : o.spec.template.spec.containers.exists(c, has(c.image)
                  && c.image.matches(r"^(.*/)?(clickhouse-keeper|cockroach|cockroach-unstable|cockroachdb|consul|consul-enterprise|elasticsearch|elasticsearch-oss|etcd(-(amd64|arm|arm64|ppc64le|s390x))?|mirrored-coreos-etcd|kafka|kafka-native|cp-kafka|cp-server|mariadb-galera|mongodb|mongodb-sharded|percona-server-mongodb|nats|openbao|openbao-(hsm-)?ubi|opensearch|rabbitmq|(redis|valkey)-sentinel|vault|vault-enterprise|percona-xtradb-cluster|zookeeper|cp-zookeeper|kubernetes-zookeeper)(:[^/@]*)?(@.*)?$")))))
          )
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
        - key: quorate.dev/mode
          operator: NotIn
          values: ["warn","audit"]
    rules:
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [componentdefinitions]
        operations: [CREATE, UPDATE]
        scope: Cluster
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusterdefinitions]
        operations: [CREATE, UPDATE]
        scope: Cluster
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [rollouts]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["operations.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["crdb.cockroachlabs.com"]
        apiVersions: ["*"]
        resources: [crdbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse-keeper.altinity.com"]
        apiVersions: ["*"]
        resources: [clickhousekeeperinstallations]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse.com"]
        apiVersions: ["*"]
        resources: [keeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["operator.etcd.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd.aenix.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["zookeeper.pravega.io"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumoperations]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["policy"]
        apiVersions: ["*"]
        resources: [poddisruptionbudgets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["autoscaling"]
        apiVersions: ["*"]
        resources: [horizontalpodautoscalers]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["keda.sh"]
        apiVersions: ["*"]
        resources: [scaledobjects]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["batch"]
        apiVersions: ["*"]
        resources: [jobs]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["apiextensions.k8s.io"]
        apiVersions: ["*"]
        resources: [customresourcedefinitions]
        operations: [DELETE]
        scope: Cluster
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [namespaces]
        operations: [DELETE]
        scope: Cluster
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [persistentvolumeclaims]
        operations: [DELETE]
        scope: Namespaced
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [pods/eviction]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["networking.k8s.io"]
        apiVersions: ["*"]
        resources: [networkpolicies]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumbackups]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["elasticsearch.k8s.elastic.co"]
        apiVersions: ["*"]
        resources: [elasticsearches]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkas]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["milvus.io"]
        apiVersions: ["*"]
        resources: [milvuses]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mongodbcommunity.mongodb.com"]
        apiVersions: ["*"]
        resources: [mongodbcommunity]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mysql.oracle.com"]
        apiVersions: ["*"]
        resources: [innodbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.opster.io"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.org"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pingcap.com"]
        apiVersions: ["*"]
        resources: [tidbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["psmdb.percona.com"]
        apiVersions: ["*"]
        resources: [perconaservermongodbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["rabbitmq.com"]
        apiVersions: ["*"]
        resources: [rabbitmqclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["zookeeper.stackable.tech"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
  - name: warn.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      - name: no-other-crd
        expression: >-
          request.resource.resource != "customresourcedefinitions" || oldObject.metadata.name in ["clusters.apps.kubeblocks.io","crdbclusters.crdb.cockroachlabs.com","clickhousekeeperinstallations.clickhouse-keeper.altinity.com","keeperclusters.clickhouse.com","etcdclusters.operator.etcd.io","etcdclusters.etcd.aenix.io","etcdclusters.etcd-operator.cozystack.io","etcds.druid.gardener.cloud","zookeeperclusters.zookeeper.pravega.io","quorumclusters.quorate.dev","pdgroups.core.pingcap.com","elasticsearches.elasticsearch.k8s.elastic.co","mariadbs.k8s.mariadb.com","kafkanodepools.kafka.strimzi.io","kafkas.kafka.strimzi.io","milvuses.milvus.io","mongodbcommunity.mongodbcommunity.mongodb.com","innodbclusters.mysql.oracle.com","opensearchclusters.opensearch.opster.io","opensearchclusters.opensearch.org","tidbclusters.pingcap.com","perconaservermongodbs.psmdb.percona.com","perconaxtradbclusters.pxc.percona.com","rabbitmqclusters.rabbitmq.com","zookeeperclusters.zookeeper.stackable.tech"]
      - name: no-other-job
        expression: >-
          request.resource.resource != "jobs" || (has(object.metadata.labels)
          && "app.kubernetes.io/component" in object.metadata.labels
          && object.metadata.labels["app.kubernetes.io/component"] == "etcd-pre-upgrade-job")
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
        - key: quorate.dev/mode
          operator: In
          values: ["warn"]
    rules:
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [rollouts]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["operations.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["crdb.cockroachlabs.com"]
        apiVersions: ["*"]
        resources: [crdbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse-keeper.altinity.com"]
        apiVersions: ["*"]
        resources: [clickhousekeeperinstallations]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse.com"]
        apiVersions: ["*"]
        resources: [keeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["operator.etcd.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd.aenix.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["zookeeper.pravega.io"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumoperations]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["policy"]
        apiVersions: ["*"]
        resources: [poddisruptionbudgets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["autoscaling"]
        apiVersions: ["*"]
        resources: [horizontalpodautoscalers]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["keda.sh"]
        apiVersions: ["*"]
        resources: [scaledobjects]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["batch"]
        apiVersions: ["*"]
        resources: [jobs]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [namespaces]
        operations: [DELETE]
        scope: Cluster
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [persistentvolumeclaims]
        operations: [DELETE]
        scope: Namespaced
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [pods/eviction]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["networking.k8s.io"]
        apiVersions: ["*"]
        resources: [networkpolicies]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumbackups]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["elasticsearch.k8s.elastic.co"]
        apiVersions: ["*"]
        resources: [elasticsearches]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkas]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["milvus.io"]
        apiVersions: ["*"]
        resources: [milvuses]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mongodbcommunity.mongodb.com"]
        apiVersions: ["*"]
        resources: [mongodbcommunity]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mysql.oracle.com"]
        apiVersions: ["*"]
        resources: [innodbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.opster.io"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.org"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pingcap.com"]
        apiVersions: ["*"]
        resources: [tidbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["psmdb.percona.com"]
        apiVersions: ["*"]
        resources: [perconaservermongodbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["rabbitmq.com"]
        apiVersions: ["*"]
        resources: [rabbitmqclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["zookeeper.stackable.tech"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
  - name: audit.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      - name: no-other-crd
        expression: >-
          request.resource.resource != "customresourcedefinitions" || oldObject.metadata.name in ["clusters.apps.kubeblocks.io","crdbclusters.crdb.cockroachlabs.com","clickhousekeeperinstallations.clickhouse-keeper.altinity.com","keeperclusters.clickhouse.com","etcdclusters.operator.etcd.io","etcdclusters.etcd.aenix.io","etcdclusters.etcd-operator.cozystack.io","etcds.druid.gardener.cloud","zookeeperclusters.zookeeper.pravega.io","quorumclusters.quorate.dev","pdgroups.core.pingcap.com","elasticsearches.elasticsearch.k8s.elastic.co","mariadbs.k8s.mariadb.com","kafkanodepools.kafka.strimzi.io","kafkas.kafka.strimzi.io","milvuses.milvus.io","mongodbcommunity.mongodbcommunity.mongodb.com","innodbclusters.mysql.oracle.com","opensearchclusters.opensearch.opster.io","opensearchclusters.opensearch.org","tidbclusters.pingcap.com","perconaservermongodbs.psmdb.percona.com","perconaxtradbclusters.pxc.percona.com","rabbitmqclusters.rabbitmq.com","zookeeperclusters.zookeeper.stackable.tech"]
      - name: no-other-job
        expression: >-
          request.resource.resource != "jobs" || (has(object.metadata.labels)
          && "app.kubernetes.io/component" in object.metadata.labels
          && object.metadata.labels["app.kubernetes.io/component"] == "etcd-pre-upgrade-job")
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
        - key: quorate.dev/mode
          operator: In
          values: ["audit"]
    rules:
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps"]
        apiVersions: ["*"]
        resources: [statefulsets/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [clusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["apps.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [rollouts]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["operations.kubeblocks.io"]
        apiVersions: ["*"]
        resources: [opsrequests]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["crdb.cockroachlabs.com"]
        apiVersions: ["*"]
        resources: [crdbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse-keeper.altinity.com"]
        apiVersions: ["*"]
        resources: [clickhousekeeperinstallations]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["clickhouse.com"]
        apiVersions: ["*"]
        resources: [keeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["operator.etcd.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd.aenix.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["etcd-operator.cozystack.io"]
        apiVersions: ["*"]
        resources: [etcdclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["druid.gardener.cloud"]
        apiVersions: ["*"]
        resources: [etcds/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["zookeeper.pravega.io"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumoperations]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["policy"]
        apiVersions: ["*"]
        resources: [poddisruptionbudgets]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["autoscaling"]
        apiVersions: ["*"]
        resources: [horizontalpodautoscalers]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["keda.sh"]
        apiVersions: ["*"]
        resources: [scaledobjects]
        operations: [CREATE, UPDATE]
        scope: Namespaced
      - apiGroups: ["batch"]
        apiVersions: ["*"]
        resources: [jobs]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [namespaces]
        operations: [DELETE]
        scope: Cluster
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [persistentvolumeclaims]
        operations: [DELETE]
        scope: Namespaced
      - apiGroups: [""]
        apiVersions: ["*"]
        resources: [pods/eviction]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["networking.k8s.io"]
        apiVersions: ["*"]
        resources: [networkpolicies]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["quorate.dev"]
        apiVersions: ["*"]
        resources: [quorumbackups]
        operations: [CREATE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["core.pingcap.com"]
        apiVersions: ["*"]
        resources: [pdgroups/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["elasticsearch.k8s.elastic.co"]
        apiVersions: ["*"]
        resources: [elasticsearches]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["k8s.mariadb.com"]
        apiVersions: ["*"]
        resources: [mariadbs/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkanodepools/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["kafka.strimzi.io"]
        apiVersions: ["*"]
        resources: [kafkas]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["milvus.io"]
        apiVersions: ["*"]
        resources: [milvuses]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mongodbcommunity.mongodb.com"]
        apiVersions: ["*"]
        resources: [mongodbcommunity]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["mysql.oracle.com"]
        apiVersions: ["*"]
        resources: [innodbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.opster.io"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["opensearch.org"]
        apiVersions: ["*"]
        resources: [opensearchclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pingcap.com"]
        apiVersions: ["*"]
        resources: [tidbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["psmdb.percona.com"]
        apiVersions: ["*"]
        resources: [perconaservermongodbs]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["pxc.percona.com"]
        apiVersions: ["*"]
        resources: [perconaxtradbclusters/scale]
        operations: [UPDATE]
        scope: Namespaced
      - apiGroups: ["rabbitmq.com"]
        apiVersions: ["*"]
        resources: [rabbitmqclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
      - apiGroups: ["zookeeper.stackable.tech"]
        apiVersions: ["*"]
        resources: [zookeeperclusters]
        operations: [CREATE, UPDATE, DELETE]
        scope: Namespaced
  - name: enforce-known.quorate.dev
    failurePolicy: Fail
    matchConditions:
      - name: not-exempt
        expression: |-
          (oldObject == null || !has(oldObject.metadata.deletionTimestamp))
          && !(request.userInfo.username in ["system:serviceaccount:kube-system:generic-garbage-collector","system:serviceaccount:kube-system:namespace-controller","system:kube-controller-manager","system:serviceaccount:quorate:quorate-operator","system:serviceaccount:kb-system:kubeblocks","system:serviceaccount:cockroach-operator-system:cockroach-operator-sa","system:serviceaccount:milvus-operator:milvus-operator"])
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
        - key: quorate.dev/mode
          operator: NotIn
          values: ["warn","audit"]
  - name: advise-known.quorate.dev
    failurePolicy: Ignore
    matchConditions:
      - name: not-exempt
        expression: |-
          (oldObject == null || !has(oldObject.metadata.deletionTimestamp))
          && !(request.userInfo.username in ["system:serviceaccount:kube-system:generic-garbage-collector","system:serviceaccount:kube-system:namespace-controller","system:kube-controller-manager","system:serviceaccount:quorate:quorate-operator","system:serviceaccount:kb-system:kubeblocks","system:serviceaccount:cockroach-operator-system:cockroach-operator-sa","system:serviceaccount:milvus-operator:milvus-operator"])
      - name: no-pod-that-may-always-go
        expression: |-
          request.resource.resource != "pods" || (!request.userInfo.username.startsWith("system:node:")
          && !(request.userInfo.username in ["system:serviceaccount:kube-system:statefulset-controller","system:serviceaccount:kube-system:pod-garbage-collector","system:serviceaccount:kube-system:node-controller","system:serviceaccount:kube-system:device-taint-eviction-controller","system:kube-scheduler"])
          && has(oldObject.status.conditions) && oldObject.status.conditions.exists(c, c.type == "Ready" && c.status == "True"))
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    matchPolicy: Equivalent
    timeoutSeconds: 10
    clientConfig:
      service:
        name: quorate
        namespace: "quorate"
        port: 443
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: ["kube-system","quorate"]
