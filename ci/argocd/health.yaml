# A patch for argocd-cm, with which a sync waits for Quorate's operator.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.quorate.dev_QuorumCluster: |
    local status = obj.status
    if status == nil or status.conditions == nil or status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for the operator"}
    end
    if status.phase == "Paused" then
      return {status = "Suspended", message = "Paused"}
    end
    local holds = {}
    for _, condition in ipairs(status.conditions) do
      if condition.status == "True" then
        holds[condition.type] = condition
      end
    end
    if holds.Degraded then
      return {status = "Degraded", message = holds.Degraded.message}
    end
    if holds.Ready then
      return {status = "Healthy", message = holds.Ready.message}
    end
    if status.phase == "Stopped" then
      return {status = "Suspended", message = "Stopped"}
    end
    return {status = "Progressing", message = status.step}
  resource.customizations.health.quorate.dev_QuorumOperation: |
    local status = obj.status or {}
    -- Argo CD waits for a hook until it is Healthy or Degraded, so a cancelled one must be either.
    local health = {Succeeded = "Healthy", Cancelled = "Healthy", Failed = "Degraded"}
    return {status = health[status.phase or ""] or "Progressing", message = status.message or "Waiting for the operator"}
  resource.customizations.health.quorate.dev_QuorumBackup: |
    local status = obj.status or {}
    local health = {Succeeded = "Healthy", Failed = "Degraded"}
    return {status = health[status.phase or ""] or "Progressing", message = status.message or status.location or "Waiting for the operator"}
