operator:
  enabled: true
  # One leads, and the others stand by.
  replicas: 2
  # The namespaces whose QuorumClusters it runs, and the only ones where it has rights. Empty means all.
  namespaces: []
  # Commands in pods initialise and decommission CockroachDB, and find a full ZooKeeper volume. No other engine needs this right.
  exec: true
  clusterDomain: cluster.local
  # Of the certificates that it issues for clusters: a number and s, m, h or d. They are renewed at two thirds.
  tlsLifetime: 365d
  # The JVM's largest heap. Keep the memory limit about 200Mi above it.
  heap: 256m
  resources:
    requests:
      cpu: 100m
      memory: 256Mi
    limits:
      memory: 512Mi

# Keeps a PolicyReport beside each ensemble, and metrics of its health. It is idle until the PolicyReport CRD is served.
scan:
  enabled: true
  # The namespaces that it scans, and the only ones where it has rights. Empty means all.
  namespaces: []
  # From the end of one scan to the start of the next.
  intervalSeconds: 120
  # The JVM's largest heap. Keep the memory limit about 200Mi above it.
  heap: 320m
  resources:
    requests:
      cpu: 10m
      memory: 192Mi
    limits:
      memory: 512Mi

# For the Prometheus operator. With auto, each is made once its CRD is served; true and false force and forbid it.
alerts:
  rules: auto
  podMonitor: auto
  # The age at which a cluster's newest backup raises QuorateBackupOld. With 0, none does.
  backupMaxAgeHours: 192
  # For both, where your Prometheus selects them by label.
  labels: {}

webhook:
  # With false, only the operator is installed. It applies the same rules, and reports a refused spec in the status.
  enabled: true
  # Where its pods listen. By default 8443, and on GKE 10250, which a private control plane can reach.
  port:
  # For a control plane with no route to pods, such as that of EKS with an overlay network. Each replica needs its own node.
  hostNetwork: false

# The values from here to shutdownDelaySeconds are the webhook's, except that policy and image serve the operator and the scanner too.

# enforce, warn or audit. A namespace's label quorate.dev/mode overrides it.
mode: enforce

# While the webhook is down, refuse changes to the operators' resources, to the engines' StatefulSets and to what known
# ensembles depend on, in enforce mode. Every other request always passes.
failClosed: true

# Never sent to the webhook, besides kube-system and the release's own namespace.
exemptNamespaces: []
# If any are listed, no other namespace is sent to the webhook.
guardedNamespaces: []

timeoutSeconds: 10

# The content of .quorate.yaml: a map, or text from --set-file policy=.quorate.yaml. It is reloaded without a restart.
policy:
# The groups that may read the policy, as the Argo CD hook does. Narrow it with system:serviceaccounts:NAMESPACE.
policyReaders: ["system:serviceaccounts"]

tls:
  # managed: Quorate issues and renews its own certificate. cert-manager: cert-manager does. secret: you do.
  source: managed
  # Defaults to the Service's name and "-tls". Required for the source "secret".
  secretName: ""
  # Days, for managed and cert-manager.
  lifetime: 90
  # For secret: the PEM certificates that signed it.
  caBundle: ""
  # For cert-manager: an issuer that fills in ca.crt. Without one, the chart makes a CA.
  issuerRef: {}

image:
  repository: localhost/quorate
  # Defaults to the chart's appVersion.
  tag: ""
  # Wins over the tag.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

replicas: 2

# The JVM's largest heap. Keep the memory limit about 200Mi above it.
heap: 320m
# A CPU limit would slow start-up and every write that waits on a review.
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 512Mi

# How long a stopping pod keeps serving, while its address leaves the Service.
shutdownDelaySeconds: 5

# The rest apply to the pods of all three.

# No user is named, since OpenShift assigns one. Elsewhere it is the image's, 65532.
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault

priorityClassName: ""
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
# Replaces the default, which prefers different nodes and zones.
topologySpreadConstraints: []
