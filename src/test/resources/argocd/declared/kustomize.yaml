apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-defaults, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-images, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize:
      images: ['etcd:v3', 'metrics=other/metrics', 'backup=*:$ARGOCD_APP_NAME', 'localhost:5000/proxy@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef']
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-images-kept, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize:
      images: ['etcd=other/etcd:*', 'backup=other/backup:v3@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef', 'localhost:5000/proxy=localhost:5001/proxy:v3']
---
# By the names that the overlay gives them, which sort after and before the old ones.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-images-renamed, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize:
      images: ['mirror/etcd:v3', 'hub/metrics:v3']
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-names, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize: {namespace: other, namePrefix: a-, nameSuffix: -z, replicas: [{name: etcd, count: '1'}]}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-labels, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize:
      commonLabels: {team: $ARGOCD_APP_NAME, tier: argo, added: 'true'}
      forceCommonLabels: true
      commonAnnotations: {owner: $ARGOCD_APP_NAME, link: 'a:b, c'}
      forceCommonAnnotations: true
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-labels-only, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize:
      commonLabels: {team: argo, tier: argo, added: argo}
      labelWithoutSelector: true
      forceCommonLabels: true
      commonAnnotations: {added: $ARGOCD_APP_NAME}
      commonAnnotationsEnvsubst: true
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-labels-templates, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize: {commonLabels: {added: argo}, labelWithoutSelector: true, labelIncludeTemplates: true}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-patches, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize:
      patches:
        - target: {kind: StatefulSet}
          patch: '- {op: add, path: /spec/template/spec/containers/0/args/-, value: --again}'
        - patch: '{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: etcd}, spec: {minReadySeconds: 10}}'
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-components, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overlay
    kustomize: {components: [../budget, ../large, ../missing], ignoreMissingComponents: true}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: kustomize-override, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: kustomize/overridden
    kustomize: {images: ['metrics:v9'], replicas: [{name: etcd, count: 5}]}
