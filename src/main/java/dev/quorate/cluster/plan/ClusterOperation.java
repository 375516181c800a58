package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.OperationRequest.Outcome;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.model.change.OperationFeasibility;
import dev.quorate.model.change.OperationType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What one type of QuorumOperation does, from its request to its end. An instance lasts for one decision: what an
 * operation must remember is its {@link RunningOperation}, in the record.
 */
abstract sealed class ClusterOperation
        permits RestartOperation, SwitchoverOperation, ReplaceMemberOperation, RecoverOperation, DefragmentOperation {
    final ClusterFacts cluster;
    final RunningOperation state;

    ClusterOperation(ClusterFacts cluster, RunningOperation state) {
        this.cluster = cluster;
        this.state = state;
    }

    static Optional<ClusterOperation> running(ClusterFacts cluster) {
        return Optional.ofNullable(cluster.record().operation()).map(state -> of(cluster, state));
    }

    /** The request's turn has come: records it as running, or fails it. */
    static Decision begin(ClusterFacts cluster, OperationRequest request) {
        ClusterOperation operation = of(
                cluster,
                new RunningOperation(
                        request.uid(),
                        request.type(),
                        request.member(),
                        cluster.now(),
                        Map.of(),
                        cluster.leader().orElse(""),
                        List.of()));
        return operation
                .infeasibility()
                .map(it -> finish(
                        request,
                        outcomeOf(it.cause()),
                        request.type() == OperationType.RECOVER ? it.message() + ". " + it.remedy() : it.message()))
                .or(() -> operation.refusal(request))
                .orElseGet(() -> Step.recordOnly("Begin the operation " + request.name(), operation.begun()));
    }

    private static ClusterOperation of(ClusterFacts cluster, RunningOperation state) {
        return switch (state.type()) {
            case RESTART -> new RestartOperation(cluster, state);
            case SWITCHOVER -> new SwitchoverOperation(cluster, state);
            case RECOVER -> new RecoverOperation(cluster, state);
            case DEFRAGMENT -> new DefragmentOperation(cluster, state);
            case REPLACE_MEMBER -> new ReplaceMemberOperation(cluster, state);
        };
    }

    /** Why it can never be done, as lint and the webhook would say. */
    private Optional<OperationFeasibility.Objection> infeasibility() {
        ClusterSpec spec = cluster.spec();
        return new OperationFeasibility(cluster.observation().desired().name(), state.type(), state.member())
                .objection(new OperationFeasibility.Target(
                        spec.profile(), spec.version(), spec.replicas(), spec::isOffline));
    }

    /** Fails it, or has it wait, if the cluster as it is now does not allow it to begin. */
    Optional<Decision> refusal(OperationRequest request) {
        if (cluster.spec().stopped()) {
            return Optional.of(finish(request, Outcome.CLUSTER_STOPPED, "The cluster is stopped"));
        }
        return namesAbsentMember() ? Optional.of(noSuchMember(request)) : Optional.empty();
    }

    ClusterRecord begun() {
        return cluster.record().withOperation(initialState());
    }

    /** The record once it is over, however it ended. */
    ClusterRecord ended() {
        return cluster.record().withOperation(null);
    }

    RunningOperation initialState() {
        return state;
    }

    /**
     * Ends it when it is done, has failed or is overdue. Whatever this returns comes before a stop and before all repair,
     * and is asked of a paused cluster too.
     *
     * @param obstacle what the cluster is waiting for
     */
    Optional<Decision> supervise(OperationRequest request, Supplier<String> obstacle) {
        if (progress().isComplete()) {
            return Optional.of(finish(request, Outcome.SUCCEEDED, result()));
        }
        boolean overdue = cluster.now().isAfter(state.started().plus(request.deadline()));
        return failure(request)
                .or(() -> overdue
                        ? Optional.of(finish(
                                request,
                                Outcome.DEADLINE_EXCEEDED,
                                "Not done after %d s. %s"
                                        .formatted(request.deadline().toSeconds(), obstacle.get())))
                        : Optional.empty());
    }

    abstract OperationProgress progress();

    /** The message of its success. */
    abstract String result();

    /** Fails it if it can no longer be completed. */
    Optional<Decision> failure(OperationRequest request) {
        return cluster.spec().stopped()
                ? Optional.of(finish(request, Outcome.CLUSTER_STOPPED, "The cluster was stopped"))
                : Optional.empty();
    }

    /** A step of its own, which comes after repair and before resizing. */
    Optional<Decision> step() {
        return Optional.empty();
    }

    /** Whether it has {@link Resizing} replace this member. */
    boolean replaces(String member) {
        return false;
    }

    /** Whether it has {@link RollingRestart} replace this pod. */
    boolean restarts(PodState pod) {
        return false;
    }

    final boolean isMember(String name) {
        return cluster.members().stream().anyMatch(member -> member.name().equals(name));
    }

    final boolean namesAbsentMember() {
        return !state.member().isEmpty() && !isMember(state.member());
    }

    final Decision noSuchMember(OperationRequest request) {
        String members = cluster.members().stream().map(MemberRecord::name).collect(Collectors.joining(", "));
        return finish(request, Outcome.NO_SUCH_MEMBER, "spec.member must be one of " + members);
    }

    static Decision finish(OperationRequest request, Outcome outcome, String message) {
        return finish(new Action.FinishOperation(request, outcome, message));
    }

    static Decision finish(Action.FinishOperation end) {
        return Step.acting("Operation %s: %s".formatted(end.request().name(), end.message()), end);
    }

    private static Outcome outcomeOf(OperationFeasibility.Cause cause) {
        return switch (cause) {
            case UNSUPPORTED -> Outcome.UNSUPPORTED;
            case NO_SUCH_MEMBER -> Outcome.NO_SUCH_MEMBER;
            case NO_OTHER_VOTER -> Outcome.INVALID;
        };
    }
}
