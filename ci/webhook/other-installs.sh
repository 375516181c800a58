# shellcheck shell=bash
# The installs that the other parts do not use: Kustomize, and the chart with a supplied certificate.
: "${scratch:?}"

must kubectl apply --kustomize webhook
await is_enforced default
must kubectl delete --kustomize webhook --timeout 3m
await try offer_bad default
passed "the Kustomize install guards the cluster, and deleting it frees the cluster"

must openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=quorate \
  -addext subjectAltName=DNS:quorate.guard.svc -keyout "$scratch/tls.key" -out "$scratch/tls.crt"
new_namespace guard
must kubectl -n guard create secret tls supplied --cert "$scratch/tls.crt" --key "$scratch/tls.key"
must helm install quorate charts/quorate --namespace guard --set replicas=1 --set operator.enabled=false,scan.enabled=false \
  --set tls.source=secret --set tls.secretName=supplied --set-file tls.caBundle="$scratch/tls.crt"
await is_enforced default
passed "the chart works in another namespace, with a supplied certificate"
