version: 1
overrides:
  - match: {namespaces: ["prod-*"], paths: [clusters/]}
    pack: strict
rules:
  even-voters: error
exclude: [vendor/]
waivers:
  - rules: [scale-in-below-quorum]
    match: {names: [sample-etcd]}
    reason: This is only a sample.
    until: 2099-01-01
