replicas: 3
last: defaults
nested: {kept: defaults, removed: defaults}
