package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.OperationRequest.Outcome;
import dev.quorate.cluster.state.RunningOperation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Moves leadership to the member that it names, or to any other. The point of no return is the call to the engine, which
 * may still take effect after the operation has ended.
 */
final class SwitchoverOperation extends ClusterOperation {

    SwitchoverOperation(ClusterFacts cluster, RunningOperation state) {
        super(cluster, state);
    }

    /** If every member that could take over has diverged, waiting would only hold up their replacement. */
    @Override
    Optional<Decision> supervise(OperationRequest request, Supplier<String> obstacle) {
        List<String> candidates = cluster.members().stream()
                .map(MemberRecord::name)
                .filter(this::isWantedLeader)
                .toList();
        return !candidates.isEmpty() && candidates.stream().allMatch(cluster::hasDiverged)
                ? Optional.of(finish(
                        request,
                        Outcome.MEMBER_DIVERGED,
                        "The data of %s has diverged, so it must not lead. Replace it first"
                                .formatted(String.join(" and ", candidates))))
                : super.supervise(request, obstacle);
    }

    @Override
    Optional<Decision> failure(OperationRequest request) {
        return super.failure(request)
                .or(() -> namesAbsentMember()
                        ? Optional.of(finish(request, Outcome.NO_SUCH_MEMBER, state.member() + " has left"))
                        : Optional.empty());
    }

    @Override
    Optional<Decision> step() {
        List<MemberRecord> candidates = MemberSelection.of(cluster).staying().stream()
                .filter(it -> state.member().isEmpty() || it.name().equals(state.member()))
                .toList();
        return cluster.leader()
                .flatMap(leader -> EngineSteps.handOver(cluster, leader, candidates))
                .or(() -> Optional.of(
                        new Decision.Wait("Waiting for a leader, and a healthy voter to take over from it")));
    }

    @Override
    OperationProgress progress() {
        return OperationProgress.of(
                cluster.leader().filter(this::isWantedLeader).isPresent());
    }

    @Override
    String result() {
        return cluster.leader().orElseThrow() + " leads";
    }

    private boolean isWantedLeader(String member) {
        return state.member().isEmpty() ? !member.equals(state.leader()) : member.equals(state.member());
    }
}
