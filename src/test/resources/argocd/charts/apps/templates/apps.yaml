{{- range .Values.children }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: {{ . }}, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: charts/echo
    helm:
      parameters: [{name: parent, value: {{ $.Release.Name }}}]
{{- end }}
{{- if .Values.children }}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: child-folder, namespace: argocd}
spec:
  project: default
  destination: {name: in-cluster, namespace: db}
  source:
    repoURL: git://10.88.0.1/fleet
    path: children
{{- end }}
