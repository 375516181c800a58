apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-list, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - list:
        elements:
          - {env: dev, etcd: {replicas: 1, quota: 8589934592, zones: [b, a]}, tls: false}
          - {env: test, etcd: {replicas: 0}}
          - {env: bare}
        elementsYaml: '[{env: prod, etcd: {replicas: 5}, tls: true}]'
      selector:
        matchExpressions: [{key: etcd.replicas, operator: NotIn, values: ['0']}]
  template:
    metadata: {name: 'go-list-{{ .env }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            replicas: '{{ .etcd.replicas | default 3 }}'
            quota: '{{ .etcd.quota }} {{ $.etcd.limits.memory }}'
            zones: '{{ range $zone := .etcd.zones }}{{ upper $zone }}{{ end }}'
            tls: '{{ if .tls }}on{{ else if .mesh.enabled }}mesh{{ end }} .not.a.field {{ ".nor.this" }}'
            sprig: '{{ dig "etcd" "replicas" 9 . }} {{ hasKey . "tls" | ternary "a" "b" }} {{ semverCompare ">1.2" "1.10.0" }} {{ addf 1.5 1 }}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-names, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - list: {elements: [{branch: 'Feature/My_long.branch--name & more_'}]}
  template:
    metadata: {name: 'go-names-{{ .branch | slugify 20 }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            normalized: '{{ normalize .branch }}'
            slug: '{{ slugify .branch }}'
            words: '{{ slugify 10 .branch }} {{ slugify 9 .branch }} {{ slugify 4 .branch }}'
            cut: '{{ slugify 13 false .branch }} {{ .branch | slugify 11 false }}'
            yaml: '{{ dict "a" (list 1 "b") | toYaml }} {{ (fromYaml "a: b").a }} {{ fromYamlArray "[c]" | first }}'
            json: '{{ fromJson "[1, 2]" | last }} {{ ("{\"a\": 1}" | fromJson).a }} {{ "" | fromJson | default "none" }}'
  goTemplateOptions: [missingkey=error]
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-folders, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - git:
        repoURL: git://10.88.0.1/fleet
        revision: HEAD
        directories: [{path: 'env?/*'}, {path: '*/[r]*', exclude: true}]
        values: {where: '{{ index .path.segments 0 }}-{{ .path.basenameNormalized }}'}
  template:
    metadata: {name: 'go-folders-{{ .values.where }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: '{{ .path.path }}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-files, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - git: {repoURL: 'git://10.88.0.1/fleet', revision: HEAD, pathParamPrefix: file, files: [{path: config/prod}]}
  template:
    metadata: {name: 'go-files-{{ .env }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            all: '{{ toJson . }}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-clusters, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - clusters: {selector: {matchExpressions: [{key: env, operator: Exists}]}, values: {env: '{{ .metadata.labels.env }}'}}
  template:
    metadata: {name: 'go-clusters-{{ .nameNormalized }}'}
    spec:
      project: default
      destination: {name: '{{ .name }}', namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            all: '{{ toJson . }}'
            size: '{{ index .metadata.labels "example.com/size" }}'
            unset: '{{ index .values "unset" }}'
  goTemplateOptions: [missingkey=error]
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-flat, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - clusters: {flatList: true, values: {short: '{{ trunc 2 .name }}'}}
  template:
    metadata: {name: 'go-flat'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            clusters: '{{ $all := list }}{{ range .clusters }}{{ $all = append $all (cat .values.short .server) }}{{ end }}{{ sortAlpha $all }}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-matrix, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - matrix:
        generators:
          - git: {repoURL: 'git://10.88.0.1/fleet', revision: HEAD, files: [{path: config/prod/config.yaml}]}
          - list: {elements: [], elementsYaml: '{{ toJson .stores }}'}
    - matrix:
        generators:
          - list: {elements: [{store: dev}]}
          - git:
              repoURL: git://10.88.0.1/fleet
              revision: HEAD
              directories: [{path: 'envs/{{ .store }}'}]
              values: {folder: '{{ .path.basename | upper }}'}
    - matrix:
        generators:
          - list: {elements: [{store: nested, blank: '', etcd: {replicas: 1}}]}
          - matrix:
              generators:
                - clusters: {selector: {matchLabels: {env: dev}}, values: {from: clusters}}
                - list: {elements: [{store: lost, blank: filled, etcd: {replicas: 3, tls: true}}, {store: unselected}]}
                  selector: {matchLabels: {store: lost}}
  template:
    metadata: {name: 'go-matrix-{{ .store }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            all: '{{ toJson . }}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-merge, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - merge:
        mergeKeys: [env]
        generators:
          - matrix:
              generators:
                - list: {elements: [{env: dev}, {env: prod}]}
                - list: {elements: [{tls: true, class: fast, etcd: {replicas: 3, zones: [a, b], where: '{{ .env }}'}}]}
          - list: {elements: [{env: prod, etcd: {replicas: 5, zones: [c]}}, {env: other}]}
          - list: {elements: [{env: dev, tls: false, class: '', etcd: {replicas: 0, zones: []}}]}
  template:
    metadata: {name: 'go-merge-{{ .env }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            all: '{{ toJson . }}'
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-sources, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - list: {elements: [{files: [z, a]}]}
  template:
    metadata: {name: 'go-sources'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: plain
  templatePatch: |
    spec:
      source: null
      sources:
        - {repoURL: 'git://10.88.0.1/fleet', ref: shared, path: envs/dev}
        - repoURL: git://10.88.0.1/fleet
          path: charts/echo
          helm:
            valueFiles:
            {{- range .files }}
              - $shared/values/{{ . }}.yaml
            {{- end }}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: go-patch, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - list: {elements: [{env: dev}, {env: prod, replicas: 5}, {env: kept}]}
  template:
    metadata: {name: 'go-patch-{{ .env }}'}
    spec:
      project: default
      destination: {name: in-cluster, namespace: db}
      source:
        repoURL: git://10.88.0.1/fleet
        path: charts/echo
        helm:
          valuesObject:
            last: template
            removed: true
  templatePatch: |
    {{- if eq .env "prod" }}
    metadata: {finalizers: [example.com/backup]}
    {{- else if eq .env "kept" }}
    metadata: {finalizers: null}
    {{- end }}
    spec:
      project: ignored
      destination: {namespace: {{ .env }}}
      source:
        helm:
          parameters: [{name: project, value: $ARGOCD_APP_PROJECT_NAME}]
          {{- with .replicas }}
          valuesObject: {replicas: {{ . }}, removed: null}
          {{- end }}
