# enforce, warn or audit. A namespace's label quorate.dev/mode overrides it.
mode: enforce

# While the webhook is down, refuse changes to the operators' resources and to the engines' StatefulSets in enforce mode.
# Every other request always passes.
failClosed: true

# Never sent to the webhook, besides kube-system and the release's own namespace.
exemptNamespaces: []

timeoutSeconds: 10

# The content of .quorate.yaml: a map, or text from --set-file policy=.quorate.yaml. It is reloaded without a restart.
policy:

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

# Set runAsUser and runAsGroup to null where the platform assigns them.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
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
