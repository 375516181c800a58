package dev.quorate.webhook.review;

import dev.quorate.check.RequestVerdicts;
import dev.quorate.check.finding.Finding;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.util.List;
import java.util.Optional;

/** Judges the deletion of a pod like its eviction, unless the pod is down or whoever deletes it must not be held up. */
public record PodDeletionCheck(AdmissionRequest request, WebhookBackend cluster) {
    /** Kubernetes' own users that delete pods, besides the policy's housekeepers. The taint manager is the node controller. */
    public static final List<String> POD_CONTROLLERS = List.of(
            "system:serviceaccount:kube-system:statefulset-controller",
            "system:serviceaccount:kube-system:pod-garbage-collector",
            "system:serviceaccount:kube-system:node-controller",
            "system:serviceaccount:kube-system:device-taint-eviction-controller",
            "system:kube-scheduler");

    private static final String KUBELET = "system:node:";
    private static final String OWN_API = "quorate.dev";

    /** A scheduler may run under any name, and marks a pod before it preempts it. */
    static boolean isJudged(AdmissionRequest request) {
        return !request.user().startsWith(KUBELET)
                && !POD_CONTROLLERS.contains(request.user())
                && request.oldObject()
                        .filter(PodDeletionCheck::isReady)
                        .filter(pod -> condition(pod, "DisruptionTarget")
                                .filter(it -> it.get("reason").is("PreemptionByScheduler"))
                                .isEmpty())
                        .isPresent();
    }

    List<Finding> findings(DisruptionCheck disruptions) {
        if (!isJudged(request)) {
            return List.of();
        }
        List<Finding> findings = disruptions.ofPod(request.namespace(), request.name());
        if (findings.isEmpty() || hasLostItsNode()) {
            return List.of();
        }
        return findings.stream()
                .map(it -> mayBeOperatorOf(it.holder()) ? RequestVerdicts.asAdvice(it) : it)
                .toList();
    }

    /** Such a pod may go on saying that it is ready. */
    private boolean hasLostItsNode() {
        return request.oldObject()
                .flatMap(pod -> pod.read().get("spec", "nodeName").text())
                .filter(name -> cluster.read(ClusterView.NODE.named("", name))
                        .filter(PodDeletionCheck::isReady)
                        .isEmpty())
                .isPresent();
    }

    /**
     * Nothing in a cluster says which account an operator runs under, so any service account may be it, but for Argo CD's,
     * through which people delete pods. The chart lists Quorate's own operator among the trusted controllers.
     */
    private boolean mayBeOperatorOf(Manifest declaration) {
        boolean hasOperator = GroupKind.STATEFUL_SET.isKindOf(declaration)
                ? OrphanedPods.hasController(declaration)
                : !declaration.id().group().equals(OWN_API);
        return hasOperator
                && request.serviceAccount()
                        .filter(name -> !name.contains("argocd"))
                        .isPresent();
    }

    private static boolean isReady(Manifest object) {
        return condition(object, "Ready").isPresent();
    }

    /** Nothing unless it holds. */
    private static Optional<Field> condition(Manifest object, String type) {
        return object.read().get("status", "conditions").items().stream()
                .filter(it -> it.get("type").is(type) && it.get("status").is("True"))
                .findFirst();
    }
}
