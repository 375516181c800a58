package dev.quorate.operator;

import dev.quorate.kube.QuorumOperation;
import dev.quorate.plan.Act;
import dev.quorate.plan.Order;
import dev.quorate.plan.Progress;
import dev.quorate.plan.Task;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A cluster's unfinished QuorumOperations, and their statuses. */
final class Operations {

    private final Api api;
    private final List<QuorumOperation> unfinished;

    Operations(Api api, List<QuorumOperation> all) {
        this.api = api;
        this.unfinished = all.stream()
                .filter(QuorumOperation::unfinished)
                .sorted(Comparator.comparing(
                                (QuorumOperation it) -> it.getMetadata().getCreationTimestamp())
                        .thenComparing(it -> it.getMetadata().getName()))
                .toList();
    }

    List<Order> orders() {
        return unfinished.stream()
                .filter(Operations::isKnown)
                .map(Operations::order)
                .toList();
    }

    void conclude(Act.Conclude end, Optional<Task> task, Optional<Progress> progress, Instant now) {
        Optional<Task> begun = task.filter(it -> it.uid().equals(end.order().uid()));
        unfinished.stream()
                .filter(it -> it.getMetadata().getUid().equals(end.order().uid()))
                .forEach(operation -> write(
                        operation,
                        new QuorumOperation.Status(
                                end.ending().phase(),
                                begun.flatMap(it -> progress)
                                        .map(Progress::toString)
                                        .orElse(null),
                                end.ending().reason(),
                                end.message(),
                                begun.map(it -> Statuses.time(it.started())).orElse(null),
                                Statuses.time(now))));
    }

    /**
     * Says how far the one under way has come, and what the others wait for.
     *
     * @param step of the cluster
     */
    void report(Optional<Task> task, Optional<Progress> progress, String step, Instant now) {
        Optional<QuorumOperation> running = unfinished.stream()
                .filter(it -> task.filter(
                                begun -> begun.uid().equals(it.getMetadata().getUid()))
                        .isPresent())
                .findFirst();
        for (QuorumOperation operation : unfinished) {
            if (!isKnown(operation)) {
                Order.Ending invalid = Order.Ending.INVALID;
                write(
                        operation,
                        new QuorumOperation.Status(
                                invalid.phase(),
                                null,
                                invalid.reason(),
                                "This operator does not know the type",
                                null,
                                Statuses.time(now)));
            } else if (running.filter(operation::equals).isPresent()) {
                write(
                        operation,
                        new QuorumOperation.Status(
                                QuorumOperation.RUNNING,
                                progress.map(Progress::toString).orElse(null),
                                null,
                                step,
                                Statuses.time(task.orElseThrow().started()),
                                null));
            } else {
                String message = running.map(
                                it -> "Queued behind " + it.getMetadata().getName())
                        .orElse("Waiting for the cluster");
                write(operation, new QuorumOperation.Status(QuorumOperation.PENDING, null, null, message, null, null));
            }
        }
    }

    private void write(QuorumOperation operation, QuorumOperation.Status status) {
        if (!status.equals(operation.getStatus())) {
            api.writeStatus(operation, status);
        }
    }

    private static boolean isKnown(QuorumOperation operation) {
        return operation.getSpec() != null
                && Order.Type.named(operation.getSpec().type()).isPresent();
    }

    private static Order order(QuorumOperation operation) {
        QuorumOperation.Spec spec = operation.getSpec();
        ObjectMeta metadata = operation.getMetadata();
        return new Order(
                metadata.getUid(),
                metadata.getName(),
                Order.Type.named(spec.type()).orElseThrow(),
                Objects.requireNonNullElse(spec.member(), ""),
                Instant.parse(metadata.getCreationTimestamp()),
                Duration.ofSeconds(Math.min(
                        Objects.requireNonNullElse(spec.deadlineSeconds(), Order.DEFAULT_DEADLINE.toSeconds()),
                        Integer.MAX_VALUE)),
                spec.cancel() || operation.isMarkedForDeletion());
    }
}
