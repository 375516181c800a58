apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: list, namespace: argocd}
spec:
  generators:
    - list:
        elements:
          - {env: dev, values: {size: small}}
          - {env: test, values: {size: none}}
        elementsYaml: '[{env: prod}]'
      selector:
        matchExpressions: [{key: values.size, operator: NotIn, values: [none]}]
  template:
    metadata: {name: 'list-{{env}}'}
    spec:
      project: default
      destination: {server: 'https://kubernetes.default.svc', namespace: '{{env}}'}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            size: '{{ values.size }}'
            '{{env}}': '{{unknown}}'
            nested: {removed: null}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: folders, namespace: argocd}
spec:
  generators:
    - git:
        repoURL: git://10.88.0.1/fleet
        revision: HEAD
        directories: [{path: envs/retired, exclude: true}, {path: envs/*}]
        values: {where: '{{path[0]}}-{{path.basenameNormalized}}'}
  template:
    metadata: {name: 'folders-{{values.where}}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: '{{path}}'
  syncPolicy: {preserveResourcesOnDeletion: true}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: files, namespace: argocd}
spec:
  generators:
    - git:
        repoURL: git://10.88.0.1/fleet
        revision: main
        pathParamPrefix: file
        files: [{path: config/*.yaml}, {path: 'config/**/config.json'}, {path: config/retired/*, exclude: true}]
  template:
    metadata: {name: 'files-{{env}}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            etcd: '{{etcd.replicas}} {{etcd.zones.0}} {{etcd.version}} {{etcd.quota}} {{etcd.tls}} {{etcd.class}}'
            file: '{{file.path}} {{file.path[1]}} {{file.path.basename}} {{file.path.filename}} {{file.path.filenameNormalized}}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: clusters, namespace: argocd}
spec:
  generators:
    - clusters: {values: {tier: 'tier-{{metadata.labels.env}}'}}
  template:
    metadata: {name: 'clusters-{{nameNormalized}}'}
    spec:
      project: default
      destination: {server: '{{server}}', namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            cluster: '{{name}} {{project}} {{values.tier}} {{metadata.labels.example.com/size}}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: matrix, namespace: argocd}
spec:
  generators:
    - matrix:
        generators:
          - clusters: {selector: {matchExpressions: [{key: env, operator: Exists}]}}
          - git:
              repoURL: git://10.88.0.1/fleet
              revision: HEAD
              files: [{path: 'config/{{metadata.labels.env}}/config.*'}]
              values: {folder: '{{path.basename}}'}
  template:
    metadata: {name: 'matrix-{{nameNormalized}}'}
    spec:
      project: default
      destination: {name: '{{name}}', namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            replicas: '{{etcd.replicas}}'
            folder: '{{values.folder}}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: merge, namespace: argocd}
spec:
  generators:
    - merge:
        mergeKeys: [values.env]
        generators:
          - clusters: {selector: {matchExpressions: [{key: env, operator: In, values: [dev, prod]}]}, values: {env: '{{metadata.labels.env}}', replicas: '3'}}
          - list: {elements: [{values: {env: prod, replicas: '5'}}, {values: {env: other, replicas: '7'}}]}
  template:
    metadata: {name: 'merge-{{values.env}}', finalizers: [resources-finalizer.argocd.argoproj.io/background]}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            replicas: '{{values.replicas}}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: nested, namespace: argocd}
spec:
  generators:
    - matrix:
        generators:
          - git: {repoURL: 'git://10.88.0.1/fleet', revision: HEAD, directories: [{path: envs/dev}]}
          - merge:
              mergeKeys: [store]
              generators:
                - list: {elements: [{store: kv, replicas: '3'}, {store: '{{path.basename}}', replicas: '3'}]}
                - list: {elements: [{store: dev, replicas: '1'}]}
  template:
    metadata: {name: 'nested-{{store}}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            replicas: '{{replicas}}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: own, namespace: argocd}
spec:
  generators:
    - list: {elements: [{env: shared}]}
    - list:
        elements: [{env: own}]
        template:
          metadata: {}
          spec:
            project: ''
            destination: {namespace: own}
            source:
              repoURL: ''
              helm: {skipCrds: false, valueFiles: [/values/z.yaml], valuesObject: {own: '{{env}}', last: ''}}
  template:
    metadata: {name: 'own-{{env}}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm: {releaseName: shared, skipCrds: true, valueFiles: [/values/a.yaml], valuesObject: {shared: '{{env}}'}}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: bare, namespace: argocd}
spec:
  generators:
    - list: {elements: [{}]}
  template:
    metadata: {name: 'bare'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: plain/sub
