{{- if include "quorate.scanner.enabled" . -}}
{{- $name := include "quorate.scanner.name" . }}
{{- $scan := .Values.scan -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quorate.scanner.labels" . | nindent 4 }}
spec:
  {{- /* One pod at a time needs no Lease, whose renewals would be writes. Nothing waits for a scan. */}}
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      {{- include "quorate.scanner.selector" . | nindent 6 }}
  template:
    metadata:
      {{- include "quorate.podMetadata" (dict "root" . "labels" (include "quorate.scanner.labels" .)) | nindent 6 }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      {{- include "quorate.podSettings" (dict "root" . "selector" (include "quorate.scanner.selector" .)) | nindent 6 }}
      containers:
        - name: scanner
          image: {{ include "quorate.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          # It is in no hurry, so it leaves a node's other cores to the webhook and the databases.
          command: [java, "@/opt/quorate/jvm.options", -XX:TieredStopAtLevel=1, -XX:ActiveProcessorCount=1, -Xmx{{ $scan.heap | default "320m" }}, -jar, /opt/quorate/quorate.jar]
          args:
            - scanner
            - --bind=0.0.0.0
            - --port=8080
            - --policy=/etc/quorate/policy/policy.yaml
            {{- with $scan.intervalSeconds }}
            - --interval={{ . }}
            {{- end }}
            {{- range $scan.namespaces | default list | uniq }}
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
            {{- toYaml ($scan.resources | default dict) | nindent 12 }}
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
