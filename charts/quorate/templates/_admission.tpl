{{- define "quorate.configurationMetadata" -}}
{{ include "quorate.clusterMetadata" . }}
annotations:
  {{- /* So that no entry calls a pod that is not there yet, or that is older than the entry. */}}
  argocd.argoproj.io/sync-wave: "1"
  {{- /* AKS would edit each namespaceSelector, with which the next upgrade would conflict. */}}
  admissions.enforcer/disabled: "true"
{{- if eq .Values.tls.source "cert-manager" }}
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/{{ include "quorate.name" . }}
{{- end }}
{{- end -}}

{{/*
What all entries share. Takes root, name, verb (validate or mutate), modes and rules.
The webhook writes each entry's path, which has a secret part, and the rules of an entry that has none here.
*/}}
{{- define "quorate.entry" -}}
{{- $values := .root.Values -}}
{{- $isDefault := has $values.mode .modes -}}
admissionReviewVersions: [v1]
sideEffects: NoneOnDryRun
matchPolicy: Equivalent
timeoutSeconds: {{ $values.timeoutSeconds }}
clientConfig:
  service:
    name: {{ include "quorate.name" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
    port: 443
    {{- with include "quorate.pathInUse" . }}
    path: {{ . }}
    {{- end }}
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
    {{- if lt (len .modes) 3 }}
    - key: quorate.dev/mode
      {{- /* The default mode also takes a label that is missing or misspelt. */}}
      {{- if $isDefault }}
      {{- $others := list "enforce" "warn" "audit" }}
      {{- range .modes }}
      {{- $others = without $others . }}
      {{- end }}
      operator: NotIn
      values: {{ $others | toJson }}
      {{- else }}
      operator: In
      values: {{ toJson .modes }}
      {{- end }}
    {{- end }}
{{- if .rules }}
rules:
{{- end }}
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

{{/* A path with no secret part stays through an upgrade, since the pods that are being replaced may know no other. */}}
{{- define "quorate.pathInUse" -}}
{{- $kind := eq .verb "mutate" | ternary "MutatingWebhookConfiguration" "ValidatingWebhookConfiguration" -}}
{{- $plain := printf "/%s/%s" .verb (first .modes) -}}
{{- range (lookup "admissionregistration.k8s.io/v1" $kind "" (include "quorate.name" .root)).webhooks -}}
{{- if and (eq .name $.name) (eq (dig "service" "path" "" .clientConfig) $plain) -}}
{{- $plain -}}
{{- end -}}
{{- end -}}
{{- end -}}

{{/* So that no other Job or CRD waits for the webhook. A kind that can hold ensembles is one whose deletion is judged. */}}
{{- define "quorate.nothingUnrelated" -}}
{{- $crds := list -}}
{{- range (include "quorate.admission" . | fromJson).rules -}}
{{- if and .mutate (has "DELETE" .operations) (contains "." .group) -}}
{{- $crds = append $crds (printf "%s.%s" .resource .group) -}}
{{- end -}}
{{- end -}}
- name: no-other-crd
  expression: >-
    request.resource.resource != "customresourcedefinitions" || oldObject.metadata.name in {{ toJson $crds }}
- name: no-other-job
  expression: >-
    request.resource.resource != "jobs" || (has(object.metadata.labels)
    && "app.kubernetes.io/component" in object.metadata.labels
    && object.metadata.labels["app.kubernetes.io/component"] == "etcd-pre-upgrade-job")
{{- end -}}

{{/*
The CEL condition under which a request fails closed. One entry takes it and another its negation, so no request reaches
both.
*/}}
{{- define "quorate.failsClosed" -}}
{{- $admission := include "quorate.admission" . | fromJson -}}
{{- $resources := list -}}
{{- range $admission.rules -}}
{{- if .failClosed -}}
{{- $resources = append $resources (printf "%s/%s" .group .resource) -}}
{{- end -}}
{{- end -}}
(request.resource.group + "/" + request.resource.resource) in {{ toJson $resources }}
&& (!has(request.subResource) || request.subResource == "")
&& {{ include "quorate.notExempt" . }}
&& (request.resource.resource != "statefulsets" || [object, oldObject].exists(o, o != null && (
  has(o.metadata.annotations) && "quorate.dev/engine" in o.metadata.annotations
    {{- /* Under such a policy the value none is a waiver that does not count. */}}
    {{- $waivers := (include "quorate.policyAsMap" . | fromJson).annotationWaivers }}
    {{- if and (kindIs "map" $waivers) $waivers.forbid }}
    && o.metadata.annotations["quorate.dev/engine"] != "none"
    {{- end }}
    ? o.metadata.annotations["quorate.dev/engine"] != "none"
    : o.spec.template.spec.containers.exists(c, has(c.image)
      && c.image.matches(r"^(.*/)?({{ $admission.engineImages }})(:[^/@]*)?(@.*)?$")))))
{{- end -}}

{{/* Cleaning up never fails closed: a webhook that is down must not leave objects and namespaces terminating for ever. */}}
{{- define "quorate.notExempt" -}}
(oldObject == null || !has(oldObject.metadata.deletionTimestamp))
&& !(request.userInfo.username in {{ include "quorate.trustedControllers" . }})
{{- end -}}

{{/* So that neither a repair nor Kubernetes itself waits for a webhook that does not answer. */}}
{{- define "quorate.noPodThatMayAlwaysGo" -}}
request.resource.resource != "pods" || (!request.userInfo.username.startsWith("system:node:")
&& !(request.userInfo.username in {{ (.Files.Get "admission-rules.yaml" | fromYaml).podControllers | toJson }})
&& has(oldObject.status.conditions) && oldObject.status.conditions.exists(c, c.type == "Ready" && c.status == "True"))
{{- end -}}

{{/* The APIs that the policy describes. Their names go into rules and rights, so each must be a plain name. */}}
{{- define "quorate.ownApis" -}}
{{- $apis := (include "quorate.policyAsMap" . | fromJson).apis | default list -}}
{{- range $apis -}}
{{- if not (regexMatch "^[a-z][a-z0-9]* [a-z0-9][a-z0-9-]*(\\.[a-z0-9-]+)+$" (printf "%v %v" .plural .group)) -}}
{{- fail "each of the policy's apis needs a plural, and a group with a dot in it" -}}
{{- end -}}
{{- end -}}
{{- toJson $apis -}}
{{- end -}}

{{/* admission-rules.yaml, with those APIs. */}}
{{- define "quorate.admission" -}}
{{- $admission := .Files.Get "admission-rules.yaml" | fromYaml -}}
{{- $rules := $admission.rules -}}
{{- $reads := $admission.reads -}}
{{- range include "quorate.ownApis" . | fromJsonArray -}}
{{- $rule := dict "group" .group "resource" .plural "operations" (list "CREATE" "UPDATE" "DELETE") "scope" "Namespaced" "failClosed" true "mutate" true -}}
{{- $rules = append $rules $rule -}}
{{- if .scale -}}
{{- $rules = append $rules (dict "group" .group "resource" (printf "%s/scale" .plural) "operations" (list "UPDATE") "scope" "Namespaced" "failClosed" false "mutate" false) -}}
{{- end -}}
{{- $reads = append $reads (dict "group" .group "resources" (list .plural) "verbs" (list "get" "list" "watch")) -}}
{{- end -}}
{{- toJson (merge (dict "rules" (uniq $rules) "reads" $reads) $admission) -}}
{{- end -}}

{{- define "quorate.policyAsMap" -}}
{{- $policy := .Values.policy | default dict -}}
{{- if kindIs "string" $policy -}}
{{- $policy = fromYaml $policy | default dict -}}
{{- end -}}
{{- toJson $policy -}}
{{- end -}}

{{/* The policy's trusted controllers, or else those of policies/packs/default.yaml; and this release's operator. */}}
{{- define "quorate.trustedOperators" -}}
{{- $policy := include "quorate.policyAsMap" . | fromJson -}}
{{- $trusted := (.Files.Get "admission-rules.yaml" | fromYaml).trustedControllers -}}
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
{{- $housekeepers := (.Files.Get "admission-rules.yaml" | fromYaml).housekeepers -}}
{{- concat $housekeepers (include "quorate.trustedOperators" . | fromJsonArray) | uniq | toJson -}}
{{- end -}}
