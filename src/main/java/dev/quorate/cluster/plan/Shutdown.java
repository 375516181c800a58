package dev.quorate.cluster.plan;

import dev.quorate.cluster.adoption.AdoptionLeftovers;
import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.PodRemoval;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Observation;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;

/** A stop and a deletion: the two ways in which every member goes down because the user said so. */
final class Shutdown {
    private Shutdown() {}

    /** Nothing while a member's claim lasts only as long as its pod: that member is replaced first. */
    static Optional<Decision> stop(ClusterFacts cluster) {
        boolean wouldLoseData = cluster.members().stream().anyMatch(cluster::podHoldsLastCopy);
        if (!cluster.spec().stopped() || wouldLoseData || cluster.record().isAdopting()) {
            return Optional.empty();
        }
        Optional<Decision> pods = PodRemoval.of(cluster.observation().pods());
        if (pods.orElse(null) instanceof Step step) {
            ClusterRecord record = cluster.record().progressedAt(cluster.now());
            return Optional.of(Step.recordThenAct(
                    step.describe(),
                    cluster.hasMembership() || failsOnTarget(cluster) ? record : markAllUnverified(record),
                    step.action()));
        }
        return pods.or(() -> retarget(cluster)).or(() -> Optional.of(Decision.Rest.STOPPED));
    }

    private static boolean failsOnTarget(ClusterFacts cluster) {
        return cluster.members().stream()
                .anyMatch(it -> it.revision().equals(cluster.targetRevision())
                        && !it.verified()
                        && cluster.canRestart(it)
                        && !cluster.runs(it.name()));
    }

    /** Stopped without a quorum, no revision is known to work, so the members start on the newest. */
    private static ClusterRecord markAllUnverified(ClusterRecord known) {
        ClusterRecord record = known;
        for (MemberRecord member : known.members()) {
            record = record.with(member.unverifiedAt(member.revision()));
        }
        return record;
    }

    private static Optional<Decision> retarget(ClusterFacts cluster) {
        return cluster.members().stream()
                .filter(member -> !member.verified() && !member.revision().equals(cluster.targetRevision()))
                .findFirst()
                .map(member -> Step.recordOnly(
                        member.name() + " will start with the new spec",
                        cluster.record().with(member.unverifiedAt(cluster.targetRevision()))));
    }

    /** Data goes only if this very resource was accepted as its owner. */
    static Decision delete(Observation cluster) {
        DesiredCluster desired = cluster.desired();
        // Orphaning takes the owner off each pod before it lets the resource go.
        boolean orphaned = desired.orphaning()
                || cluster.pods().values().stream().anyMatch(pod -> !pod.owned() && !pod.isTerminating());
        // An adoption that never began, or was withdrawn, leaves nothing to retain but copies of the StatefulSet's
        // Secrets.
        boolean empty = cluster.claims().isEmpty()
                && cluster.record().filter(ClusterRecord::awaitsAdoption).isPresent();
        boolean purge = (empty || desired.spec().termination() == ClusterSpec.Termination.DELETE)
                && desired.deletion() == DesiredCluster.Deletion.ASKED
                && !orphaned
                && cluster.record()
                        .filter(record -> record.owner().equals(desired.uid()))
                        .isPresent();
        return PodRemoval.of(orphaned ? Map.of() : cluster.pods())
                .or(() -> AdoptionLeftovers.atDeletion(cluster.predecessor()))
                .or(() ->
                        purge ? removeJobs(cluster.jobs()).or(() -> removeClaims(cluster.claims())) : Optional.empty())
                .orElse(Step.acting(
                        purge
                                ? "Delete the Secrets and the record"
                                : "Keep the claims, the Secrets and the record" + because(desired.deletion()),
                        new Action.RemoveFinalizer(purge)));
    }

    private static String because(DesiredCluster.Deletion deletion) {
        return switch (deletion) {
            case WITH_CRD -> ", since it is the CRD that was deleted";
            case UNEXPLAINED ->
                ", since the operator may not read the CRD, and so cannot tell whether that was deleted";
            case NONE, ASKED, AFTER_ADOPTION -> "";
        };
    }

    /** Their pods would keep the claims from going. */
    private static Optional<Decision> removeJobs(Map<String, JobState> jobs) {
        return jobs.keySet().stream().findFirst().map(id -> Step.acting("", new Action.DeleteJob(id)));
    }

    private static Optional<Decision> removeClaims(Map<String, ClaimState> claims) {
        return claims.entrySet().stream()
                .min(Comparator.comparing(claim -> claim.getValue().terminating()))
                .map(claim -> PodAndClaimUpkeep.deleteClaim(claim.getKey(), claim.getValue()));
    }
}
