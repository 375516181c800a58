apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "name" . }}
  {{- include "metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicaCount }}
  serviceName: {{ include "name" . }}-headless
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "labels" . | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 1
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: {{- include "selector" . | nindent 20 }}
      {{- include (printf "%s-%s" .Values.layout .Values.engine) . | nindent 6 }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "name" . }}
  {{- include "metadata" . | nindent 2 }}
spec:
  {{ eq .Values.engine "etcd" | ternary "minAvailable: 51%" "maxUnavailable: 1" }}
  selector:
    matchLabels: {{- include "selector" . | nindent 6 }}
