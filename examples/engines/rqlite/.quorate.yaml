# An engine and an operator's API that are not built in. The operator is made up.
engines:
  rqlite:
    title: rqlite
    memory: {floor: 16Mi}
    actions: [leave] # A node joins by itself, and counts until it is removed.
    recognition:
      images: [rqlite]
      servers: [rqlited]
    layouts:
      - directories:
          data: [{env: DATA_DIR}, {default: /rqlite/file/data}]

apis:
  - group: db.example.com
    kind: Rqlite
    plural: rqlites
    scope: Namespaced
    versions: [v1]
    role: declares
    ensemble:
      engine: rqlite
      size: {field: spec.nodes, default: 3}
      podLabels: {app: '{name}'}
      membership: {joining: singly, removes: true}
      resources: spec.resources
      storage:
        field: spec.disk
        claimName: {default: data}
        size: {field: spec.disk.size, default: 1Gi}
        class: spec.disk.class
    fields:
      spec:
        nodes: membership
        disk: storage
        resources: restart
        ingress: inert

exclude: [cases/]
