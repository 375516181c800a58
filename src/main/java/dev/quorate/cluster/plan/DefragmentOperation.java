package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.cluster.state.StorageHealth;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Shrinks the database of one member, or of each in turn and the leader's last. A member serves nothing meanwhile, so each takes its turn as
 * for a restart. A call that was sent runs to its end even if the operation does not.
 */
final class DefragmentOperation extends ClusterOperation {
    DefragmentOperation(ClusterFacts cluster, RunningOperation state) {
        super(cluster, state);
    }

    @Override
    Optional<Decision> step() {
        Optional<InFlightStep> sent =
                cluster.inFlight().filter(it -> it.call() == EngineCall.DEFRAGMENT && it.isOpen());
        if (sent.isPresent()) {
            return sent.map(this::conclude);
        }
        return targets()
                .filter(it -> !state.done().contains(it.name()))
                .min(Comparator.comparing(
                                (MemberRecord it) -> !cluster.lockHolder().equals(Optional.of(it.name())))
                        .thenComparing(it -> cluster.leads(it.name())))
                .map(this::defragment);
    }

    private Decision defragment(MemberRecord member) {
        String name = member.name();
        if (!cluster.isHealthy(name)) {
            return cluster.waitFor(member);
        }
        // It gives the Lease back afterwards, which must not end the turn of an eviction.
        if (cluster.lockHolder().equals(Optional.of(name)) && !cluster.wasAsked(EngineCall.DEFRAGMENT, name)) {
            return new Wait("Cannot defragment %s yet: it holds the disruption Lease".formatted(name));
        }
        // The member would stall until the backup has let go of its database.
        Optional<String> objection = cluster.observation()
                .backups()
                .running()
                .map(it -> "the backup %s is running".formatted(it.name()))
                .or(() -> QuorumSafety.ofStopping(cluster, name));
        if (objection.isPresent()) {
            return new Wait("Cannot defragment %s yet: %s".formatted(name, objection.get()));
        }
        return EngineSteps.handOver(cluster, name, cluster.members())
                .orElseGet(() -> EngineSteps.ask(cluster, EngineCall.DEFRAGMENT, member.name()));
    }

    private Decision conclude(InFlightStep step) {
        if (!step.confirmed()
                && cluster.isHealthy(step.member())
                && cluster.now().isAfter(step.since().plus(cluster.traits().changeTimeout()))) {
            // The step stays on record, to show whose turn the Lease is held for.
            return Decision.Step.recordOnly(
                    "", cluster.record().withInFlight(step.refused("its last answer was lost")));
        }
        if (!step.confirmed() || !cluster.isHealthy(step.member())) {
            return new Wait("Waiting for %s to be defragmented".formatted(step.member()));
        }
        ClusterRecord record = cluster.record()
                .withInFlight(null)
                .withOperation(state.withDone(step.member()))
                .progressedAt(cluster.now());
        return Decision.Step.recordThenAct(
                step.member() + " is defragmented", record, new Action.ReleaseLock(step.since()));
    }

    @Override
    Optional<Decision> failure(OperationRequest request) {
        boolean stillFull = awaitsAlarm()
                && targets().allMatch(it -> state.done().contains(it.name()))
                && QuotaAlarm.lacksRoom(cluster);
        return super.failure(request)
                .or(() -> namesAbsentMember()
                        ? Optional.of(
                                finish(request, OperationRequest.Outcome.NO_SUCH_MEMBER, state.member() + " has left"))
                        : Optional.empty())
                .or(() -> stillFull
                        ? Optional.of(
                                finish(
                                        request,
                                        OperationRequest.Outcome.QUOTA_EXCEEDED,
                                        "Every member is defragmented, and the keys still fill the quota. Delete some and defragment again, or raise the quota"))
                        : Optional.empty());
    }

    @Override
    OperationProgress progress() {
        int total = Math.max(1, (int) targets().count());
        return new OperationProgress(
                (int) targets().filter(it -> state.done().contains(it.name())).count(),
                awaitsAlarm() ? total + 1 : total);
    }

    @Override
    String result() {
        return "Defragmented " + String.join(", ", state.done());
    }

    private boolean awaitsAlarm() {
        return state.member().isEmpty() && cluster.data().has(StorageHealth.Cause.QUOTA);
    }

    private Stream<MemberRecord> targets() {
        return cluster.members().stream()
                .filter(it -> state.member().isEmpty()
                        ? cluster.votes(it.name())
                        : state.member().equals(it.name()));
    }
}
