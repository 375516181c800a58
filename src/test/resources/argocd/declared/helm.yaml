apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-defaults, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-files, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm:
      ignoreMissingValueFiles: true
      valueFiles: [../../values/z.yaml, /values/a.yaml, values-$ARGOCD_APP_NAMESPACE.yaml, missing.yaml, missing/*.yaml, /values/z.yaml]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-glob, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm: {valueFiles: ['/values/**/*.yaml']}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-glob-and-name, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm: {valueFiles: [/values/z.yaml, '../../values/*/*.yaml', '/values/[a-z].yaml']}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-values, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm:
      valueFiles: [values-db.yaml]
      values: |
        last: values
        password: hidden
        nested: {removed: null}
        unexpanded: $ARGOCD_APP_NAME
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-values-object, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm:
      values: 'ignored: true'
      valuesObject: {last: object, nested: {removed: null}, text: '010', word: 'yes', large: 8589934592, part: 0.5, none: [], blank: ''}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-parameters, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm:
      valuesObject: {last: object}
      parameters:
        - {name: last, value: parameter}
        - {name: replicas, value: '1'}
        - {name: replicas, value: '5'}
        - {name: text, value: '5', forceString: true}
        - {name: text, value: '6'}
        - {name: commas, value: 'a,b\,c,,d'}
        - {name: list, value: '{a,b}'}
        - {name: 'items[0].name', value: first}
        - {name: 'dotted\.key', value: 'true'}
        - {name: nested.removed, value: 'null'}
        - {name: blank}
        - {name: build, value: '$ARGOCD_APP_NAME ${ARGOCD_APP_PROJECT_NAME} $ARGOCD_APP_SOURCE_PATH $ARGOCD_APP_SOURCE_REPO_URL $$HOME $OTHER.'}
        - {name: cluster, value: 'x$KUBE_API_VERSIONS_UNSET$'}
      fileParameters: [{name: motd, path: ../../values/motd.txt}]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-release, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    targetRevision: main
    helm:
      releaseName: other
      namespace: elsewhere
      kubeVersion: 1.29.4
      apiVersions: [example.com/v1/Widget]
      skipCrds: true
      skipTests: true
      skipSchemaValidation: true
      valuesObject: {capabilities: true, checked: no number, test: true}
      parameters: [{name: revision, value: $ARGOCD_APP_SOURCE_TARGET_REVISION}]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-vendor-version, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm: {kubeVersion: v1.30.2-eks.1+build, apiVersions: [example.com/v1/Gadget], valuesObject: {capabilities: true}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-sources, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  sources:
    - repoURL: git://10.88.0.1/fleet
      path: charts/echo
      helm:
        valueFiles: [$shared/values/z.yaml, '$shared/values/m/**/*.yaml', $shared/charts/echo/values-$ARGOCD_APP_NAMESPACE.yaml]
        fileParameters: [{name: motd, path: $shared/values/motd.txt}]
    - {repoURL: 'git://10.88.0.1/fleet', ref: shared}
    - {repoURL: 'git://10.88.0.1/fleet', path: plain/sub}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-dependency, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/wrapper
    helm: {parameters: [{name: inner.replicas, value: "5"}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-override, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/overridden
    helm: {parameters: [{name: lost, value: a}], valuesObject: {kept: true, removed: true}}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: helm-override-own, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/overridden
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: parent, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/apps
    helm: {valuesObject: {children: [child-a]}}
