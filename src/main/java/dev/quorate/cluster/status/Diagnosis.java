package dev.quorate.cluster.status;

import static dev.quorate.cluster.status.DegradedReason.DISK_FULL;
import static dev.quorate.cluster.status.DegradedReason.QUOTA_EXCEEDED;

import dev.quorate.cluster.adoption.AdoptionStart;
import dev.quorate.cluster.backup.UpgradeBackup;
import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.StorageCapacity;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.seed.Restore;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.StorageHealth;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Finds every reason for which a cluster needs a person. */
final class Diagnosis {

    private Diagnosis() {}

    /** The gravest first. */
    static List<DegradedReason> of(Observation observation, Optional<ClusterFacts> cluster, Decision decision) {
        DesiredCluster desired = observation.desired();
        List<DegradedReason> reasons = new ArrayList<>();
        Optional<ClusterFacts> staying = cluster.filter(it -> !desired.isTerminating());
        Optional<ClusterFacts> meantToRun =
                staying.filter(it -> !it.spec().stopped() || it.record().isAdopting());
        staying.flatMap(QuorumLoss::of).ifPresent(reasons::add);
        staying.filter(ClusterFacts::hasSecondQuorum)
                .ifPresent(it -> reasons.add(new DegradedReason(
                        "SecondQuorum",
                        "Old members have forgotten the new ones, and serve a quorum of their own. Scale their StatefulSet to %d at once, with a waiver of unsafe-adoption"
                                .formatted(it.adoption().orElseThrow().originalSize() / 2))));
        staying.flatMap(Diagnosis::ofDivergence).ifPresent(reasons::add);
        meantToRun.ifPresent(it -> reasons.addAll(ofData(it)));
        if (desired.deleting()
                && desired.spec().termination() == ClusterSpec.Termination.DO_NOT_TERMINATE
                && !desired.isTerminating()) {
            reasons.add(deletionBlocked(observation));
        }

        observation
                .adoption()
                .filter(it -> desired.deletion() == DesiredCluster.Deletion.AFTER_ADOPTION && !it.canWithdraw())
                .ifPresent(it -> reasons.add(DegradedReason.ofDeletionBeside(it.statefulSet(), it.isUnderWay())));
        if (desired.deletion() == DesiredCluster.Deletion.AFTER_ADOPTION
                && desired.spec().paused()) {
            reasons.add(new DegradedReason(
                    "DeletionBlocked", "The deletion waits for the adoption, which is paused. Remove spec.paused"));
        }
        desired.refusal()
                .filter(it -> !desired.isTerminating())
                .ifPresent(refusal -> reasons.add(new DegradedReason("SpecRefused", refusal)));
        if (cluster.isEmpty()
                && !desired.isTerminating()
                && !(observation.claims().isEmpty() && observation.pods().isEmpty())) {
            Set<String> members = new TreeSet<>(observation.claims().keySet());
            members.addAll(observation.pods().keySet());
            reasons.add(new DegradedReason(
                    "RecordMissing",
                    ("Claims or pods of %s exist, but the ConfigMap %s-record does not, so nothing is started or changed. "
                                    + "Restore it, or delete the claims and pods to found an empty cluster")
                            .formatted(String.join(", ", members), desired.name())));
        }
        meantToRun
                .flatMap(Restore::of)
                .flatMap(Restore::trouble)
                .ifPresent(
                        trouble -> reasons.add(new DegradedReason("RestoreFailed", "Nothing is restored. " + trouble)));
        meantToRun
                .flatMap(AdoptionStart::refusal)
                .ifPresent(refusal ->
                        reasons.add(new DegradedReason("AdoptionRefused", "Nothing is changed. " + refusal)));
        meantToRun.ifPresent(it -> reasons.addAll(ofMembers(it)));
        observation.refusals().values().forEach(refusal -> reasons.add(new DegradedReason("Refused", refusal)));
        if (reasons.isEmpty()
                && !(decision instanceof Decision.Rest)
                && (!desired.deleting() || desired.deletion() == DesiredCluster.Deletion.AFTER_ADOPTION)) {
            cluster.filter(it -> it.isOverdue() && !awaitsRunningJob(it))
                    .ifPresent(it -> reasons.add(stalled(it, decision)));
        }
        boolean full = reasons.stream()
                .anyMatch(
                        it -> it.reason().equals(QUOTA_EXCEEDED) || it.reason().equals(DISK_FULL));
        meantToRun
                .filter(it -> !full)
                .flatMap(it -> StorageCapacity.of(it).nearlyFull())
                .map(message -> new DegradedReason("StorageNearlyFull", message, DegradedReason.Clients.SERVED))
                .ifPresent(reasons::add);
        return reasons;
    }

    /** Much data takes its time to copy, and the Job has a deadline of its own. */
    private static boolean awaitsRunningJob(ClusterFacts cluster) {
        return (Restore.of(cluster).isPresent()
                        || UpgradeBackup.objection(cluster).isPresent())
                && cluster.observation().jobs().values().stream()
                        .anyMatch(it -> it.outcome() instanceof JobOutcome.Running);
    }

    private static Optional<DegradedReason> ofDivergence(ClusterFacts cluster) {
        List<String> diverged = cluster.members().stream()
                .map(MemberRecord::name)
                .filter(cluster::hasDiverged)
                .toList();
        if (!diverged.isEmpty()) {
            boolean reached = cluster.observation().desired().spec().paused()
                    && diverged.stream()
                            .anyMatch(it -> cluster.pod(it)
                                    .filter(PodState::labelledVoter)
                                    .isPresent());
            return Optional.of(new DegradedReason(
                    "MemberDiverged",
                    "The data of %s differs from the other members', or is damaged, %s. Copy what you need of it, and then replace it with a ReplaceMember operation"
                            .formatted(
                                    String.join(", ", diverged),
                                    reached
                                            ? "and clients still reach it while the cluster is paused"
                                            : "so clients are kept from it")));
        }
        if (!cluster.groups().isDisputed()) {
            return Optional.empty();
        }
        String sides = cluster.groups().all().stream()
                .map(group -> String.join(" and ", group))
                .sorted()
                .collect(Collectors.joining(" against "));
        return Optional.of(new DegradedReason(
                "MemberDiverged",
                "The members hold different data, and no majority agrees: %s. No member is added until you have compared them, and replaced those that are wrong with ReplaceMember operations"
                        .formatted(sides)));
    }

    private static List<DegradedReason> ofData(ClusterFacts cluster) {
        List<DegradedReason> reasons = new ArrayList<>();
        // A member's own damage is told as divergence.
        cluster.data().blocks().stream()
                .filter(it -> it.cause() != StorageHealth.Cause.CORRUPTION || !cluster.hasDiverged(it.member()))
                .collect(Collectors.groupingBy(StorageHealth.WriteBlock::cause, TreeMap::new, Collectors.toList()))
                .forEach((cause, blocks) -> reasons.add(writesRefused(cause, blocks)));
        cluster.observation().pods().forEach((member, pod) -> {
            if (pod.exitCause() == PodState.ExitCause.DISK_FULL) {
                reasons.add(new DegradedReason(
                        DISK_FULL, "The volume of %s is full. Raise spec.storage.size".formatted(member)));
            }
        });
        cluster.data().unread().map(DegradedReason::healthUnknown).ifPresent(reasons::add);
        return reasons;
    }

    private static DegradedReason writesRefused(StorageHealth.Cause cause, List<StorageHealth.WriteBlock> blocks) {
        DegradedReason kind = switch (cause) {
            case QUOTA -> new DegradedReason(QUOTA_EXCEEDED, "the database has reached its quota");
            case DISK -> new DegradedReason(DISK_FULL, "the volume is full");
            case READ_ONLY -> new DegradedReason("ReadOnly", "the server is read-only");
            case MEMORY -> new DegradedReason("MemoryLimit", "the server is at its memory limit");
            case CORRUPTION -> new DegradedReason("MemberDiverged", "the engine has found damaged data");
            case LICENCE -> new DegradedReason("Throttled", "the engine throttles a cluster without a valid licence");
        };
        String members = blocks.stream()
                .map(StorageHealth.WriteBlock::member)
                .filter(it -> !it.isEmpty())
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        // The quota's alarm stops every member, whichever raised it.
        String refusal = members.isEmpty()
                ? ": " + kind.message()
                : cause == StorageHealth.Cause.QUOTA
                        ? ": %s on %s".formatted(kind.message(), members)
                        : " by %s: %s".formatted(members, kind.message());
        return new DegradedReason(
                kind.reason(),
                "Writes are refused%s. %s".formatted(refusal, blocks.get(0).remedy()));
    }

    /** Deleting the namespace takes pods and claims, whatever the policy says. */
    private static DegradedReason deletionBlocked(Observation observation) {
        boolean data = observation.claims().values().stream().anyMatch(it -> !it.terminating());
        boolean running = observation.pods().values().stream().anyMatch(PodState::runs);
        return new DegradedReason(
                "DeletionBlocked",
                data
                        ? "terminationPolicy is DoNotTerminate, so %s. Set it to Retain to finish the deletion and keep the data; the resource can then be created again"
                                .formatted(
                                        running
                                                ? "the members keep running"
                                                : "the resource stays, though no member runs")
                        : "terminationPolicy is DoNotTerminate, but no claim is left that is not being deleted, so it protects no data. Set it to Retain to finish the deletion");
    }

    private static List<DegradedReason> ofMembers(ClusterFacts cluster) {
        List<DegradedReason> reasons = new ArrayList<>();
        for (MemberRecord member : cluster.members()) {
            if (cluster.hasFailed(member) && member.stage() != MemberRecord.Stage.LEAVING) {
                reasons.add(new DegradedReason(
                        "MemberFailed", "%s has failed: %s".formatted(member.name(), cluster.troubleOf(member))));
            }
        }
        boolean joining = cluster.traits().has(EngineTraits.Trait.LISTS_JOINER_WITHOUT_ADDRESS)
                && !cluster.isOverdue()
                && cluster.members().stream().anyMatch(MemberRecord::isJoining);
        cluster.unknownMembers().stream()
                .filter(unknown -> !joining)
                .forEach(unknown -> reasons.add(new DegradedReason(
                        "UnknownMember",
                        "The engine lists %s, which the operator did not add. Nothing is resized or restarted until it is removed"
                                .formatted(unknown))));
        return reasons;
    }

    private static DegradedReason stalled(ClusterFacts cluster, Decision decision) {
        Set<String> causes = new LinkedHashSet<>(List.of(decision.describe()));
        cluster.members().stream()
                .filter(it -> !cluster.isHealthy(it.name()))
                .forEach(it -> causes.add(cluster.waitFor(it).describe()));
        cluster.observation().pods().forEach((member, pod) -> {
            if (pod.isTerminating()) {
                causes.add("If the node of %s is gone for good, delete the Node or force the pod's deletion"
                        .formatted(member));
            }
        });
        cluster.members().stream()
                .filter(it -> cluster.spec().stopped() && cluster.podHoldsLastCopy(it))
                .forEach(it -> causes.add(
                        "The stop waits, since the claim of %s would go with its pod. To give that data up, delete the pod"
                                .formatted(it.name())));
        causes.remove("");
        return new DegradedReason(
                "Stalled",
                "No progress for %d s. %s"
                        .formatted(cluster.spec().progressDeadline().toSeconds(), String.join(". ", causes)));
    }
}
