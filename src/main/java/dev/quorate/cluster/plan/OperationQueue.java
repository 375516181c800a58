package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.state.Action.FinishOperation;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.OperationRequest.Outcome;
import dev.quorate.model.change.OperationType;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one operation at a time, oldest first. */
public final class OperationQueue {

    private OperationQueue() {}

    /** An operation ends in its own status before the record forgets it, so none runs twice. */
    static Optional<Decision> next(ClusterFacts cluster, Supplier<String> obstacle) {
        List<OperationRequest> requests = cluster.observation().requests();
        Optional<Decision> cancelled = cancellation(requests).map(ClusterOperation::finish);
        ClusterOperation running = ClusterOperation.running(cluster).orElse(null);
        Optional<Decision> urgent = cancelled.or(() -> recovery(cluster, running));
        if (urgent.isPresent()) {
            return urgent;
        }
        if (running == null && cluster.record().isAdopting()) {
            return Optional.empty();
        }
        if (running == null) {
            return requests.stream()
                    .filter(request -> request.type() != OperationType.RECOVER)
                    .findFirst()
                    .map(request -> ClusterOperation.begin(cluster, request));
        }
        // Without a request it has succeeded or failed, or was cancelled or deleted.
        return requests.stream()
                .filter(request -> request.uid().equals(running.state.uid()))
                .findFirst()
                .map(request -> running.supervise(request, obstacle))
                .orElseGet(() -> Optional.of(Decision.Step.recordOnly("", running.ended())));
    }

    /** A recovery goes ahead of the others, which would wait for a quorum until their deadlines. */
    private static Optional<Decision> recovery(ClusterFacts cluster, @Nullable ClusterOperation running) {
        List<OperationRequest> requests = cluster.observation().requests();
        String begun = running == null ? "" : running.state.uid();
        OperationRequest request = requests.stream()
                .filter(it -> it.type() == OperationType.RECOVER && !it.uid().equals(begun))
                .findFirst()
                .orElse(null);
        if (request == null
                || cluster.record().isRecovering()
                || !(ClusterOperation.begin(cluster, request) instanceof Decision.Step step)) {
            return Optional.empty();
        }
        if (running == null || step.action() instanceof FinishOperation) {
            return Optional.of(step);
        }
        return requests.stream()
                .filter(it -> it.uid().equals(begun))
                .findFirst()
                .map(it -> ClusterOperation.finish(
                        it,
                        Outcome.SUPERSEDED,
                        "Quorum was lost, and %s recovers the cluster".formatted(request.name())));
    }

    /** For a cluster that does not run, or not yet: objects arrive in any order, so an operation waits out its deadline. */
    public static Optional<FinishOperation> withoutCluster(List<OperationRequest> requests, Instant now) {
        return cancellation(requests)
                .or(() -> requests.stream()
                        .filter(request -> now.isAfter(request.created().plus(request.deadline())))
                        .findFirst()
                        .map(request -> new FinishOperation(
                                request, Outcome.NO_SUCH_CLUSTER, "No cluster of that name runs in this namespace")));
    }

    /** Of the operation that is running. */
    public static Optional<OperationProgress> progress(ClusterFacts cluster) {
        return ClusterOperation.running(cluster).map(ClusterOperation::progress);
    }

    /** A cancellation does not wait for its turn. */
    private static Optional<FinishOperation> cancellation(List<OperationRequest> requests) {
        return requests.stream()
                .filter(OperationRequest::cancelled)
                .findFirst()
                .map(request -> new FinishOperation(
                        request, Outcome.CANCELLED, "Cancelled; a step that was under way is still finished"));
    }
}
