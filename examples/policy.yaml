# yaml-language-server: $schema=../policies/schemas/policy.schema.json
# Save as .quorate.yaml at the top of your repository.
version: 1
pack: default

overrides:
  - match: {namespaces: [prod, "prod-*"]}
    pack: strict
  - match: {paths: [sandbox/]}
    rules:
      ephemeral-data: warning
      even-voters: off

exclude:
  - vendor/
  - "*.generated.yaml"

waivers:
  - rules: [scale-in-below-quorum]
    match: {kinds: [StatefulSet], namespaces: [staging], names: [etcd]}
    reason: The other two members were removed with etcdctl first.
    until: 2030-01-31

annotationWaivers:
  forbid: [ephemeral-data]
