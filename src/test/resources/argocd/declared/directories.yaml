apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: directory, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: plain
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: directory-recurse, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: plain
    directory: {recurse: true}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: directory-include, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: plain
    directory: {recurse: true, include: '{*.yml,sub/*}'}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: directory-exclude, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: ./plain/
    directory: {recurse: true, include: '*.yaml', exclude: '{**/deep/**,a.*}'}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: both, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: both
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: both-helm, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: both
    helm: {releaseName: both}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: both-blank-helm, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: both
    helm: {valueFiles: [], skipCrds: false}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: both-kustomize, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: both
    kustomize: {namePrefix: a-}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: both-directory, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: both
    directory: {include: '*listed.yaml'}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: both-blank-directory, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: both
    directory: {recurse: false}
