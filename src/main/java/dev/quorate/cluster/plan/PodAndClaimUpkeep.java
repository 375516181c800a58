package dev.quorate.cluster.plan;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.MemberRecord.Stage;
import dev.quorate.cluster.state.PodState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps a claim and a pod for each member, and clears away those of members that have left. None of it costs quorum. */
final class PodAndClaimUpkeep {
    /** A kubelet that rejects one pod rejects the next as quickly. */
    private static final Duration SHORTEST_LIFE = Duration.ofSeconds(30);

    private PodAndClaimUpkeep() {}

    static Stream<Decision> ofMembers(ClusterFacts cluster) {
        return cluster.members().stream().flatMap(member -> next(cluster, member).stream());
    }

    static Stream<Decision> ofLeftovers(ClusterFacts cluster) {
        return cluster.record().members().stream()
                .filter(it -> it.stage() == Stage.GONE)
                .map(it -> clear(cluster, it));
    }

    static Stream<Decision> ofSizes(ClusterFacts cluster) {
        return cluster.members().stream()
                .filter(cluster::canRestart)
                .flatMap(
                        member -> cluster.claim(member).flatMap(claim -> grow(cluster, member.name(), claim)).stream());
    }

    private static Optional<Decision> next(ClusterFacts cluster, MemberRecord member) {
        String name = member.name();
        if (member.claimUid().isEmpty()) {
            return member.stage() == Stage.LEAVING
                    ? Optional.empty()
                    : Optional.of(Step.acting("Create the claim of " + name, new Action.CreateClaim(name)));
        }
        PodState pod = cluster.pod(name).orElse(null);
        if (pod == null) {
            boolean mayStart = member.isListed() || !cluster.traits().hasLearners();
            return mayStart && cluster.canRestart(member)
                    ? Optional.of(Step.acting("Start " + name, new Action.CreatePod(name, cluster.serves(member))))
                    : Optional.empty();
        }
        if (pod.phase() == PodState.Phase.FINISHED
                && cluster.canRestart(member)
                && cluster.isOlder(pod, SHORTEST_LIFE)) {
            return Optional.of(Step.acting("Clear the ended pod of " + name, new Action.DeletePods(List.of(name))));
        }
        boolean serves = cluster.serves(member);
        boolean stray = !pod.owned()
                && cluster.record().ownsPods(cluster.observation().desired().deleting());
        if (pod.isTerminating() || (!stray && pod.labelledVoter() == serves)) {
            return Optional.empty();
        }
        String description = stray ? "Adopt %s" : serves ? "Send clients to %s" : "Keep clients from %s";
        return Optional.of(Step.acting(description.replace("%s", name), new Action.RelabelPod(name, serves)));
    }

    /** The pod first, and the claim only while a quorum says that the member is out. */
    private static Decision clear(ClusterFacts cluster, MemberRecord member) {
        String name = member.name();
        PodState pod = cluster.pod(name).orElse(null);
        ClaimState claim = cluster.claim(member).orElse(null);
        // With no quorum to say that it is out, its vote may be the one that is missing.
        boolean mayBeMissed = !cluster.hasMembership()
                && !member.hasServed()
                && cluster.canRestart(member)
                && cluster.claim(member).filter(ClaimState::isBound).isPresent();
        if ((mayBeMissed || cluster.runs(name)) && QuorumSafety.needsUnlisted(cluster, member)) {
            return next(cluster, member)
                    .orElse(new Decision.Wait(
                            "Keeping the pod of %s, which may have joined, until a quorum can spare it"
                                    .formatted(name)));
        }

        if (pod != null) {
            return pod.isTerminating()
                    ? cluster.waitFor(member)
                    : Step.acting("Delete the pod of " + name, new Action.DeletePods(List.of(name)));
        }
        if (claim == null) {
            return Step.recordOnly("", cluster.record().without(name).progressedAt(cluster.now()));
        }
        return claim.terminating()
                        || cluster.hasMembership()
                        || !cluster.record().founded()
                ? deleteClaim(name, claim)
                : new Decision.Wait("Keeping the claim of %s until there is a quorum".formatted(name));
    }

    static Decision deleteClaim(String member, ClaimState claim) {
        return claim.terminating()
                ? new Decision.Wait("Waiting for the claim of %s to go".formatted(member))
                : Step.acting("Delete the claim of " + member, new Action.DeleteClaim(member));
    }

    private static Optional<Decision> grow(ClusterFacts cluster, String member, ClaimState claim) {
        String size = cluster.spec().storageSize();
        if (!claim.isBound() || !claim.capacity().isBelow(cluster.spec().storage())) {
            return Optional.empty();
        }
        return Optional.of(
                claim.requested().isBelow(cluster.spec().storage())
                        ? Step.acting(
                                "Grow the volume of %s to %s".formatted(member, size), new Action.GrowClaim(member))
                        : new Decision.Wait("Waiting for the volume of %s to grow to %s".formatted(member, size)));
    }
}
