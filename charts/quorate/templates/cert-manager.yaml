{{- if and .Values.webhook.enabled (eq .Values.tls.source "cert-manager") }}
{{- $name := include "quorate.name" . }}
{{- if not .Values.tls.issuerRef }}
{{- /* A lasting CA, so that renewing the serving certificate does not change what the API server must trust. */}}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-self-signed
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quorate.labels" . | nindent 4 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}-ca
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "quorate.labels" . | nindent 4 }}
spec:
  isCA: true
  commonName: {{ $name }}-ca
  secretName: {{ $name }}-ca
  duration: 87600h0m0s
  privateKey:
    algorithm: ECDSA
    rotationPolicy: Never
  issuerRef:
    name: {{ $name }}-self-signed
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "quorate.metadata" . | nindent 2 }}
spec:
  ca:
    secretName: {{ $name }}-ca
---
{{- end }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "quorate.metadata" . | nindent 2 }}
spec:
  secretName: {{ include "quorate.secretName" . | quote }}
  dnsNames: [{{ $name }}.{{ .Release.Namespace }}.svc]
  duration: {{ mul .Values.tls.lifetime 24 }}h0m0s
  usages: [digital signature, server auth]
  privateKey:
    algorithm: ECDSA
    encoding: PKCS8
  issuerRef:
    {{- .Values.tls.issuerRef | default (dict "name" $name) | toYaml | nindent 4 }}
{{- end }}
