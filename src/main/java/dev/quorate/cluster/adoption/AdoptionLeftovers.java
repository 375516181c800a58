package dev.quorate.cluster.adoption;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.state.Action.TakeOver;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.Adoption.OldMember;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.Predecessor.Hold;
import dev.quorate.cluster.state.Predecessor.OldPod;
import java.util.Optional;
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
        return Stream.concat(
                cluster.observation().predecessor().unkeptServices().stream()
                        .map(it -> step("Keep the Service " + it, TakeOver.Task.KEEP_SERVICE, it)),
                adoption.members().stream()
                        .filter(OldMember::retired)
                        .flatMap(it -> ofPod(cluster, adoption, it.name()).stream()));
    }

    /** Nobody would be left to unpin them. */
    public static Optional<Decision> atDeletion(Predecessor predecessor) {
        return predecessor.pods().entrySet().stream()
                .filter(it -> it.getValue().hold() == Hold.PINNED)
                .findFirst()
                .map(it -> step("", TakeOver.Task.UNPIN_POD, it.getKey()));
    }

    private static Optional<Step> ofPod(ClusterFacts cluster, Adoption adoption, String name) {
        Predecessor seen = cluster.observation().predecessor();
        OldPod pod = seen.pod(name).orElse(null);
        if (pod == null ? seen.exists() : pod.hold() == Hold.NONE && !pod.deleted()) {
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
