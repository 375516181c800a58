{{- define "quorate.configurationMetadata" -}}
{{ include "quorate.clusterMetadata" . }}
{{- if eq .Values.tls.source "cert-manager" }}
annotations:
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/{{ include "quorate.name" . }}
{{- end }}
{{- end -}}

{{/* What all entries share. Takes root, verb (validate or mutate), mode and rules. */}}
{{- define "quorate.entry" -}}
{{- $values := .root.Values -}}
{{- $isDefault := eq .mode $values.mode -}}
admissionReviewVersions: [v1]
sideEffects: NoneOnDryRun
matchPolicy: Equivalent
timeoutSeconds: {{ $values.timeoutSeconds }}
clientConfig:
  service:
    name: {{ include "quorate.name" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
    port: 443
    path: /{{ .verb }}/{{ .mode }}
  {{- if eq $values.tls.source "secret" }}
  caBundle: {{ required "tls.source=secret needs tls.caBundle" $values.tls.caBundle | b64enc }}
  {{- end }}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: {{ concat (list "kube-system" .root.Release.Namespace) ($values.exemptNamespaces | default list) | uniq | toJson }}
    {{- with $values.guardedNamespaces }}
    - key: kubernetes.io/metadata.name
      operator: In
      values: {{ uniq . | toJson }}
    {{- end }}
    - key: quorate.dev/mode
      {{- /* The default mode also takes a label that is missing or misspelt. */}}
      {{- if $isDefault }}
      operator: NotIn
      values: {{ without (list "enforce" "warn" "audit") .mode | toJson }}
      {{- else }}
      operator: In
      values: {{ list .mode | toJson }}
      {{- end }}
rules:
  {{- range .rules }}
  {{- /* Every selector matches a cluster-scoped object, except a Namespace, which is matched by its own labels. */}}
  {{- if or $isDefault (eq .scope "Namespaced") (eq .resource "namespaces") }}
  - apiGroups: [{{ .group | quote }}]
    apiVersions: ["*"]
    resources: [{{ .resource }}]
    operations: [{{ eq $.verb "mutate" | ternary (without .operations "DELETE") .operations | join ", " }}]
    scope: {{ .scope }}
  {{- end }}
  {{- end }}
{{- end -}}

{{/* Every validating entry has this condition, so that no other Job waits for the webhook. */}}
{{- define "quorate.noOtherJob" -}}
- name: no-other-job
  expression: >-
    request.resource.resource != "jobs" || (has(object.metadata.labels)
    && "app.kubernetes.io/component" in object.metadata.labels
    && object.metadata.labels["app.kubernetes.io/component"] == "etcd-pre-upgrade-job")
{{- end -}}

{{/*
The CEL condition under which a request fails closed. One entry takes it and another its negation, so no request reaches
both. Cleaning up is left out: a webhook that is down must not leave objects and namespaces terminating for ever.
*/}}
{{- define "quorate.failsClosed" -}}
{{- $admission := .Files.Get "admission-rules.yaml" | fromYaml -}}
{{- $resources := list -}}
{{- range $admission.rules -}}
{{- if .failClosed -}}
{{- $resources = append $resources (printf "%s/%s" .group .resource) -}}
{{- end -}}
{{- end -}}
(request.resource.group + "/" + request.resource.resource) in {{ toJson $resources }}
&& (!has(request.subResource) || request.subResource == "")
&& (oldObject == null || !has(oldObject.metadata.deletionTimestamp))
&& !(request.userInfo.username in {{ include "quorate.trustedControllers" . }})
&& (request.resource.resource != "statefulsets" || [object, oldObject].exists(o, o != null && (
  has(o.metadata.annotations) && "quorate.dev/engine" in o.metadata.annotations
    ? o.metadata.annotations["quorate.dev/engine"] != "none"
    : o.spec.template.spec.containers.exists(c, has(c.image)
      && c.image.matches(r"^(.*/)?({{ $admission.engineImages }})(:[^/@]*)?(@.*)?$")))))
{{- end -}}

{{/* The policy's trusted controllers, or else those of policies/packs/default.yaml; and this release's operator. */}}
{{- define "quorate.trustedOperators" -}}
{{- $policy := .Values.policy | default dict -}}
{{- if kindIs "string" $policy -}}
{{- $policy = fromYaml $policy -}}
{{- end -}}
{{- $trusted := list
  "system:serviceaccount:quorate:quorate-operator"
  "system:serviceaccount:kb-system:kubeblocks"
  "system:serviceaccount:cockroach-operator-system:cockroach-operator-sa" -}}
{{- if kindIs "slice" $policy.trustedControllers -}}
{{- $trusted = $policy.trustedControllers -}}
{{- end -}}
{{- if .Values.operator.enabled -}}
{{- $trusted = append $trusted (include "quorate.operator.user" .) -}}
{{- end -}}
{{- $trusted | uniq | toJson -}}
{{- end -}}

{{/* Those whose requests the webhook would pass anyway. */}}
{{- define "quorate.trustedControllers" -}}
{{- $housekeepers := list
  "system:serviceaccount:kube-system:generic-garbage-collector"
  "system:serviceaccount:kube-system:namespace-controller"
  "system:kube-controller-manager" -}}
{{- concat $housekeepers (include "quorate.trustedOperators" . | fromJsonArray) | uniq | toJson -}}
{{- end -}}
