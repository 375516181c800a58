package dev.quorate.cluster.adoption;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.LostQuorum;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.state.Action.TakeOver;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.Predecessor.Hold;
import dev.quorate.cluster.state.Predecessor.OldPod;
import dev.quorate.model.value.Quorum;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps the names of retired pods taken for as long as the StatefulSet could use them, and the clients' Services in place. */
public final class AdoptionLeftovers {
    private AdoptionLeftovers() {}

    public static Stream<Step> of(ClusterFacts cluster) {
        Adoption adoption = cluster.adoption()
                .filter(it -> !it.canWithdraw() && it.stage() != Adoption.Stage.CLOSED)
                .orElse(null);
        if (adoption == null) {
            return Stream.empty();
        }
        Predecessor seen = cluster.observation().predecessor();
        return Stream.of(
                        seen.unkeptServices().stream()
                                .map(it -> step("Keep the Service " + it, TakeOver.Task.KEEP_SERVICE, it)),
                        // With a quorum, one that is down is retired instead.
                        adoption.remaining().stream()
                                .map(OldMember::name)
                                .filter(it -> !cluster.hasMembership()
                                        && seen.blockedPods().contains(it))
                                .map(it -> step(
                                        "Start %s, which its StatefulSet cannot".formatted(it),
                                        TakeOver.Task.REMAKE_POD,
                                        it)),
                        adoption.members().stream()
                                .filter(OldMember::retired)
                                .flatMap(it -> (isNeeded(cluster, adoption, it)
                                                ? reprieve(cluster, it.name())
                                                : ofPod(cluster, adoption, it.name()))
                                        .stream()))
                .flatMap(Function.identity());
    }

    /** Nobody would be left to unpin them, or to delete them. */
    public static Optional<Decision> atDeletion(Predecessor predecessor) {
        return predecessor.pods().entrySet().stream()
                .filter(it -> it.getValue().hold() == Hold.PINNED
                        || (it.getValue().hold() == Hold.LOOSE && !it.getValue().deleted() && !predecessor.exists()))
                .findFirst()
                .map(it -> step(
                        "",
                        it.getValue().hold() == Hold.PINNED ? TakeOver.Task.UNPIN_POD : TakeOver.Task.DELETE_POD,
                        it.getKey()));
    }

    /**
     * It is a member still, and either has a new pod, or its vote and data may bring back a quorum that went before it could be removed. A
     * removal that is open cannot count against the latter: only a quorum can say whether it happened.
     */
    private static boolean isNeeded(ClusterFacts cluster, Adoption adoption, OldMember member) {
        Predecessor seen = cluster.observation().predecessor();
        boolean remains =
                adoption.isUnderWay() && member.listed() && !member.address().isEmpty() && seen.exists();
        boolean beingRemoved = cluster.inFlight()
                .filter(step -> step.isOpen() && cluster.wasAsked(EngineCall.REMOVE, member.name()))
                .isPresent();
        boolean hasNewPod = seen.pod(member.name())
                .filter(it -> it.hold() == Hold.NONE && !it.deleted())
                .isPresent();
        return remains && ((hasNewPod && !beingRemoved) || lacksQuorum(cluster));
    }

    /** By the kubelets' word as by the engine's. */
    private static boolean lacksQuorum(ClusterFacts cluster) {
        return LostQuorum.in(cluster)
                && cluster.voters().stream()
                                .filter(it -> cluster.podIs(it, PodState.Phase.READY))
                                .count()
                        < Quorum.majority(cluster.voters().size());
    }

    /** The StatefulSet then makes its pod again. */
    private static Optional<Step> reprieve(ClusterFacts cluster, String name) {
        OldPod pod = cluster.observation().predecessor().pod(name).orElse(null);
        if (pod == null || pod.hold() == Hold.NONE) {
            Adoption adoption = cluster.adoption().orElseThrow();
            return Optional.of(Step.recordOnly(
                    name + " may come back, since it is still a member and the quorum may need it",
                    cluster.record()
                            .with(adoption.with(
                                    adoption.member(name).orElseThrow().asReprieved()))));
        }
        return pod.hold() == Hold.PINNED
                ? Optional.of(step("", TakeOver.Task.UNPIN_POD, name))
                : Optional.of(step("Delete the retired pod " + name, TakeOver.Task.DELETE_POD, name))
                        .filter(it -> !pod.deleted());
    }

    private static Optional<Step> ofPod(ClusterFacts cluster, Adoption adoption, String name) {
        Predecessor seen = cluster.observation().predecessor();
        OldPod pod = seen.pod(name).orElse(null);
        // Git may put back a StatefulSet that somebody has deleted.
        if (pod == null
                ? seen.exists() || AdoptionUpdates.isNamed(cluster, adoption)
                : pod.hold() == Hold.NONE && !pod.deleted()) {
            // One that has got back into the membership has a vote that the others may need.
            return Optional.of(step("Keep %s from coming back".formatted(name), TakeOver.Task.RETIRE_POD, name))
                    .filter(it -> QuorumSafety.ofStopping(cluster, name).isEmpty());
        }
        if (pod == null) {
            return Optional.empty();
        }
        if (seen.exists()) {
            return Optional.of(step("", TakeOver.Task.PIN_POD, name))
                    .filter(it -> pod.hold() == Hold.LOOSE && !pod.deleted());
        }
        if (pod.hold() == Hold.PINNED) {
            return Optional.of(step("", TakeOver.Task.UNPIN_POD, name));
        }
        return Optional.of(step("Delete the retired pod " + name, TakeOver.Task.DELETE_POD, name))
                .filter(it -> !pod.deleted() && !adoption.isUnderWay() && !AdoptionUpdates.isNamed(cluster, adoption));
    }

    private static Step step(String description, TakeOver.Task task, String name) {
        return Step.acting(description, new TakeOver(task, name));
    }
}
