{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
---
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: b}}
