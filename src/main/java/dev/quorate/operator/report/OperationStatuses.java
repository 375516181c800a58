package dev.quorate.operator.report;

import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.model.change.OperationType;
import dev.quorate.operator.api.KubernetesApi;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A cluster's unfinished QuorumOperations, and their statuses. */
public final class OperationStatuses {

    private final KubernetesApi api;
    private final List<QuorumOperation> unfinished;

    public OperationStatuses(KubernetesApi api, List<QuorumOperation> all) {
        this.api = api;
        this.unfinished = all.stream()
                .filter(QuorumOperation::unfinished)
                .sorted(Comparator.comparing(
                                (QuorumOperation it) -> it.getMetadata().getCreationTimestamp())
                        .thenComparing(it -> it.getMetadata().getName()))
                .toList();
    }

    public List<OperationRequest> requests() {
        return unfinished.stream().flatMap(it -> parse(it).stream()).toList();
    }

    public void finish(
            Action.FinishOperation finish,
            Optional<RunningOperation> begun,
            Optional<OperationProgress> progress,
            Instant now) {
        Optional<RunningOperation> same =
                begun.filter(it -> it.uid().equals(finish.request().uid()));
        unfinished.stream()
                .filter(it -> it.getMetadata().getUid().equals(finish.request().uid()))
                .forEach(operation -> write(
                        operation,
                        new QuorumOperation.Status(
                                finish.outcome().phase(),
                                same.flatMap(it -> progress)
                                        .map(OperationProgress::toString)
                                        .orElse(null),
                                finish.outcome().reason(),
                                finish.message(),
                                same.map(it -> StatusWriter.time(it.started())).orElse(null),
                                StatusWriter.time(now))));
    }

    /**
     * Says how far the one under way has come, and what the others wait for.
     *
     * @param step of the cluster
     */
    public void report(
            Optional<RunningOperation> begun, Optional<OperationProgress> progress, String step, Instant now) {
        Optional<QuorumOperation> running = unfinished.stream()
                .filter(it -> begun.filter(
                                same -> same.uid().equals(it.getMetadata().getUid()))
                        .isPresent())
                .findFirst();
        for (QuorumOperation operation : unfinished) {
            if (parse(operation).isEmpty()) {
                OperationRequest.Outcome invalid = OperationRequest.Outcome.INVALID;
                write(
                        operation,
                        new QuorumOperation.Status(
                                invalid.phase(),
                                null,
                                invalid.reason(),
                                "This operator does not know the type",
                                null,
                                StatusWriter.time(now)));
            } else if (running.filter(operation::equals).isPresent()) {
                write(
                        operation,
                        new QuorumOperation.Status(
                                QuorumOperation.RUNNING,
                                progress.map(OperationProgress::toString).orElse(null),
                                null,
                                step,
                                StatusWriter.time(begun.orElseThrow().started()),
                                null));
            } else {
                String message = running.map(
                                it -> "Queued behind " + it.getMetadata().getName())
                        .orElse(
                                parse(operation).orElseThrow().type() == OperationType.RECOVER
                                        ? "Waiting until the quorum counts as lost, which can take spec.progressDeadlineSeconds"
                                        : "Waiting for the cluster");
                write(operation, new QuorumOperation.Status(QuorumOperation.PENDING, null, null, message, null, null));
            }
        }
    }

    private void write(QuorumOperation operation, QuorumOperation.Status status) {
        if (!status.equals(operation.getStatus())) {
            api.writeStatus(operation, status);
        }
    }

    private static Optional<OperationRequest> parse(QuorumOperation operation) {
        ObjectMeta metadata = operation.getMetadata();
        return Optional.ofNullable(operation.getSpec())
                .flatMap(spec -> OperationRequest.parse(
                        metadata.getUid(),
                        metadata.getName(),
                        Instant.parse(metadata.getCreationTimestamp()),
                        spec.type(),
                        spec.member(),
                        spec.deadlineSeconds(),
                        Objects.equals(spec.acceptDataLoss(), true),
                        spec.cancel() || operation.isMarkedForDeletion()));
    }
}
