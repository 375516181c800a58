{{- if .Values.operator.enabled -}}
{{- $name := include "quorate.operator.name" . }}
{{- $operator := .Values.operator -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quorate.operator.labels" . | nindent 4 }}
spec:
  replicas: {{ $operator.replicas }}
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      {{- include "quorate.operator.selector" . | nindent 6 }}
  template:
    metadata:
      {{- include "quorate.podMetadata" (dict "root" . "labels" (include "quorate.operator.labels" .)) | nindent 6 }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      {{- include "quorate.podSettings" (dict "root" . "selector" (include "quorate.operator.selector" .)) | nindent 6 }}
      containers:
        - name: operator
          image: {{ include "quorate.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          # It mostly waits, which does not repay the optimising compiler.
          command: [java, "@/opt/quorate/jvm.options", -XX:TieredStopAtLevel=1, -Xmx{{ $operator.heap }}, -jar, /opt/quorate/quorate.jar]
          args:
            - operator
            - --bind=0.0.0.0
            - --port=8080
            - --namespace={{ .Release.Namespace }}
            - --election-lease={{ $name }}
            - --policy=/etc/quorate/policy/policy.yaml
            - --cluster-domain={{ $operator.clusterDomain }}
            - --job-image={{ include "quorate.image" . }}
            - --tls-lifetime={{ $operator.tlsLifetime }}
            {{- range $operator.namespaces | default list | uniq }}
            - --watch-namespace={{ . }}
            {{- end }}
          ports:
            - name: metrics
              containerPort: 8080
          startupProbe:
            httpGet: {port: metrics, path: /healthz}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          readinessProbe:
            httpGet: {port: metrics, path: /readyz}
            periodSeconds: 3
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {port: metrics, path: /healthz}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            {{- toYaml $operator.resources | nindent 12 }}
          {{- include "quorate.containerSettings" . | nindent 10 }}
          volumeMounts:
            - name: policy
              mountPath: /etc/quorate/policy
              readOnly: true
      volumes:
        - name: policy
          configMap:
            name: {{ include "quorate.name" . }}
{{- end }}
