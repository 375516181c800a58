# yaml-language-server: $schema=../schemas/api.schema.json
# A Deployment that runs an engine. Few do, so the webhook does not stand in front of them all.
group: apps
kind: Deployment
plural: deployments
scope: Namespaced
role: lint-only
reader: DeploymentReader
