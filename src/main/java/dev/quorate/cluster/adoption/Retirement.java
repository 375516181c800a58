package dev.quorate.cluster.adoption;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Action.TakeOver;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes the old members out, the highest ordinal first, since a StatefulSet that makes its pods in order makes none above a gap. Each is
 * stopped for good before the engine removes it: the scripts of some images answer a removal by wiping the volume and joining again.
 */
public record Retirement(ClusterFacts cluster, Adoption adoption) {

    public static Optional<Retirement> of(ClusterFacts cluster) {
        return cluster.adoption()
                .filter(it -> it.stage() != Adoption.Stage.CLOSED)
                .map(it -> new Retirement(cluster, it));
    }

    /** For members that are retired, or as good as that. Members of the cluster's own join and leave only once there is none of this. */
    public Optional<Decision> ofSpent() {
        List<OldMember> listed = adoption.members().stream()
                .filter(it -> it.retired() && it.listed())
                .toList();
        if (!listed.isEmpty()) {
            return EngineSteps.awaitOpenCall(cluster)
                    .or(() -> Optional.of(remove(listed.get(0).name())));
        }
        Optional<OldMember> stopping = adoption.members().stream()
                .filter(it -> adoption.isUnderWay() && isStopping(cluster, it))
                .findFirst();
        if (stopping.isPresent()) {
            return Optional.of(
                    new Wait("Waiting for %s to stop".formatted(stopping.get().name())));
        }
        // An old ZooKeeper that restarts forgets the new members, and two such could make a quorum of their own.
        List<String> remaining =
                adoption.remaining().stream().map(OldMember::name).toList();
        return remaining.stream()
                .filter(name -> adoption.stage() == Adoption.Stage.RETIRING && cluster.hasMembership() && isDown(name))
                .filter(name -> name.equals(remaining.get(remaining.size() - 1)) || cluster.isOverdue())
                .filter(name -> oldPod(name).filter(Predecessor.OldPod::deleted).isEmpty())
                .filter(name -> QuorumSafety.ofChanging(cluster, EngineCall.REMOVE, name)
                        .isEmpty())
                .findFirst()
                .map(this::retire);
    }

    /** Once the cluster has all the members that it should have by now. */
    public Decision ofHealthy() {
        if (adoption.stage() == Adoption.Stage.WITHDRAWING) {
            return endWithdrawal();
        }
        List<OldMember> remaining = adoption.remaining();
        if (remaining.isEmpty() || !cluster.hasMembership()) {
            return new Wait("Waiting for a quorum to answer");
        }
        if (adoption.canWithdraw() && !cluster.observation().predecessor().exists()) {
            return new Wait("The StatefulSet %s is gone. Put it back, so that the adoption can go on or be withdrawn"
                    .formatted(adoption.statefulSet()));
        }
        if (adoption.canWithdraw() && !AdoptionUpdates.isWanted(cluster, adoption)) {
            return new Wait("Waiting for the last step to end, before the adoption is withdrawn");
        }
        String next = remaining.get(remaining.size() - 1).name();
        List<String> everyone = Stream.concat(
                        remaining.stream().map(OldMember::name),
                        cluster.members().stream().map(MemberRecord::name))
                .toList();
        Optional<String> unfit = everyone.stream()
                .filter(it -> !cluster.votes(it) || !cluster.isHealthyAndConsistent(it))
                .findFirst();
        if (unfit.isPresent()) {
            return cluster.waitFor(unfit.get());
        }
        Optional<String> objection = cluster.members().stream()
                .filter(it -> !cluster.pod(it.name()).orElseThrow().labelledVoter())
                .findFirst()
                .map(it -> "clients do not reach %s yet".formatted(it.name()))
                .or(() -> everyone.stream()
                        .filter(it -> !it.equals(next) && !cluster.isAvailable(it))
                        .findFirst()
                        .map("the step for %s is not over"::formatted))
                .or(() -> QuorumSafety.ofStopping(cluster, next));
        return objection
                .<Decision>map(it -> new Wait("Cannot retire %s yet: %s".formatted(next, it)))
                .or(() -> EngineSteps.handOver(cluster, next, cluster.members()))
                .orElseGet(() -> cluster.leads(next) && cluster.traits().leadership() == EngineTraits.Leadership.ELECTED
                        ? depose(next)
                        : retire(next));
    }

    /** A leader that is removed names its successor, where stopping it would leave that to an election. It is retired as soon as it is out. */
    private Decision depose(String leader) {
        Decision removal = EngineSteps.change(cluster, EngineCall.REMOVE, leader);
        return removal instanceof Step step
                ? new Step(
                        step.describe(),
                        step.record().map(it -> it.with(adoption.at(Adoption.Stage.RETIRING))),
                        step.action(),
                        step.disrupts())
                : removal;
    }

    /** A leader that was removed first runs on for a moment. */
    static boolean isStopping(ClusterFacts cluster, OldMember member) {
        return !cluster.isOverdue()
                && cluster.observation()
                        .predecessor()
                        .pod(member.name())
                        .filter(it -> it.hold() != Predecessor.Hold.NONE && !it.stopped())
                        .isPresent();
    }

    private Decision endWithdrawal() {
        return cluster.record().members().isEmpty()
                        && cluster.inFlight().filter(InFlightStep::isOpen).isEmpty()
                ? Step.recordThenAct(
                        "The ensemble of %s is as it was".formatted(adoption.statefulSet()),
                        cluster.record().withdrawn().progressedAt(cluster.now()),
                        new TakeOver(TakeOver.Task.DELETE_SECRETS, adoption.statefulSet()))
                : new Wait("Waiting for the new members to go");
    }

    private Step retire(String name) {
        ClusterRecord record = cluster.record().progressedAt(cluster.now());
        Optional<PodState> running = cluster.pod(name).filter(PodState::runs);
        // One that is out of the membership must not have the time to restart, whatever its pod still says.
        boolean serves = cluster.votes(name) && cluster.podIs(name, PodState.Phase.READY);
        return Step.recordThenAct(
                        "Retire " + name,
                        running.map(pod ->
                                        record.withInFlight(InFlightStep.ofPodDeletion(name, pod.uid(), cluster.now())))
                                .orElse(record),
                        new TakeOver(serves ? TakeOver.Task.DRAIN_POD : TakeOver.Task.RETIRE_POD, name))
                .disrupting(cluster.disruptionOf(name));
    }

    /** A node that is gone never says that the pod has stopped, and never starts it either if it comes back. */
    private Decision remove(String name) {
        boolean mayRun = oldPod(name)
                .map(it -> it.hold() == Predecessor.Hold.NONE || !(it.stopped() || cluster.isOverdue()))
                .orElse(cluster.observation().predecessor().exists());
        if (mayRun) {
            return new Wait("Waiting for %s to stop".formatted(name));
        }
        return cluster.hasMembership()
                ? EngineSteps.change(cluster, EngineCall.REMOVE, name)
                : new Wait("Waiting for a quorum to answer");
    }

    /** By the kubelet's word as by the engine's, so that stopping it takes nothing away. */
    private boolean isDown(String name) {
        return !cluster.votes(name)
                || (!cluster.podIs(name, PodState.Phase.READY)
                        && cluster.report(name)
                                .filter(EngineView.Report::caughtUp)
                                .isEmpty());
    }

    private Optional<Predecessor.OldPod> oldPod(String name) {
        return cluster.observation().predecessor().pod(name);
    }
}
