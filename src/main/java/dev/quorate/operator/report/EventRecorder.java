package dev.quorate.operator.report;

import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.Decision;
import dev.quorate.kube.EventFactory;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.server.JsonLog;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells people what happened, in the log and as an Event. */
public record EventRecorder(JsonLog log, OperatorMetrics metrics) {
    public void step(KubernetesApi api, QuorumCluster cluster, Decision.Step step) {
        String reason = StepReasons.of(step.action());
        metrics.stepTaken(reason);
        // A call that only repeats what the status already waits for is no news.
        boolean repeated = step.action() instanceof Action.CallEngine
                && cluster.getStatus() != null
                && step.describe().equals(cluster.getStatus().step());
        if (!step.describe().isEmpty() && !repeated) {
            emit(api, cluster, false, reason, step.describe());
        }
    }

    /** Only a change of condition or reason is news. */
    void status(KubernetesApi api, QuorumCluster cluster, ClusterStatus now) {
        Optional<ClusterStatus> before = Optional.ofNullable(cluster.getStatus());
        for (String type : List.of(
                ClusterStatus.READY,
                ClusterStatus.DEGRADED,
                ClusterStatus.STORAGE_LOW,
                ClusterStatus.BACKUP_FAILING,
                ClusterStatus.RESTORE_IGNORED,
                ClusterStatus.ADOPTION_IGNORED)) {
            Condition condition = now.condition(type).filter(it -> now.is(type)).orElse(null);
            if (condition == null) {
                continue;
            }
            boolean known = before.filter(it -> it.is(type))
                    .flatMap(it -> it.condition(type))
                    .filter(it -> it.getReason().equals(condition.getReason()))
                    .isPresent();
            if (!known) {
                emit(api, cluster, !type.equals(ClusterStatus.READY), condition.getReason(), condition.getMessage());
            }
        }
    }

    public void warn(KubernetesApi api, QuorumCluster cluster, String reason, String message) {
        emit(api, cluster, true, reason, message);
    }

    public void failure(String cluster, RuntimeException failure) {
        metrics.passFailed();
        String cause = failure instanceof KubernetesClientException e
                ? PermanentFailure.reasonOf(e)
                : failure + " at "
                        + Arrays.stream(failure.getStackTrace()).limit(4).toList();
        log.write("error", "a pass failed, and will be repeated: " + cause, Map.of("cluster", cluster));
    }

    private void emit(KubernetesApi api, QuorumCluster cluster, boolean warning, String reason, String message) {
        ObjectMeta about = cluster.getMetadata();
        Map<String, String> fields = Map.of("cluster", about.getNamespace() + "/" + about.getName(), "reason", reason);
        log.write(warning ? "warning" : "info", message, fields);
        ObjectReference reference = new ObjectReferenceBuilder()
                .withApiVersion(cluster.getApiVersion())
                .withKind(cluster.getKind())
                .withNamespace(about.getNamespace())
                .withName(about.getName())
                .withUid(about.getUid())
                .build();
        try {
            api.create(new EventFactory("quorate-operator", about.getName(), reference)
                    .create(warning, reason, message, log.clock().instant()));
        } catch (KubernetesClientException e) {
            log.write("warning", "cannot write an Event: " + PermanentFailure.reasonOf(e), fields);
        }
    }
}
