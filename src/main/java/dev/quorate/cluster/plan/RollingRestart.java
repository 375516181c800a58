package dev.quorate.cluster.plan;

import dev.quorate.cluster.backup.UpgradeBackup;
import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.Divergence;
import dev.quorate.cluster.quorum.EngineSteps;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.PodState;
import dev.quorate.model.value.Quorum;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives members new pods: broken ones as soon as the spec is corrected, and healthy ones in turn, the leader last. */
public final class RollingRestart {
    private static final Duration LONGEST_FOUNDING = Duration.ofSeconds(30);

    /** A member that was ready this recently may only be between two leaders. */
    private static final Duration ELECTION = Duration.ofSeconds(10);

    private RollingRestart() {}

    static Stream<Decision> ofBroken(ClusterFacts cluster) {
        return cluster.members().stream()
                .filter(member -> cluster.canRestart(member) && !cluster.isHealthy(member.name()))
                .flatMap(member -> repair(cluster, member).stream());
    }

    /** Only with the membership as declared and every member healthy, so the first that fails stops the rest. */
    static Optional<Decision> ofHealthy(ClusterFacts cluster) {
        List<MemberRecord> members = cluster.members();
        if (!MemberSelection.of(cluster).isComplete(cluster.spec().replicas())
                || !cluster.unknownMembers().isEmpty()
                || !members.stream().allMatch(it -> cluster.isHealthy(it.name()))) {
            return Optional.empty();
        }
        // The one that was restarted first has had longest to settle.
        List<MemberRecord> candidates = members.stream()
                .sorted(Comparator.comparing((MemberRecord it) -> isOutdated(cluster, it))
                        .thenComparingInt(it -> -it.number()))
                .toList();
        return members.stream()
                .filter(member -> isOutdated(cluster, member))
                .min(Comparator.comparing((MemberRecord it) -> cluster.isAvailable(it.name()))
                        .thenComparing(it -> cluster.leads(it.name()))
                        .thenComparingInt(it -> -it.number()))
                .map(member -> {
                    Optional<String> objection = Divergence.unreplaced(cluster).or(() -> objectionToTarget(cluster));
                    if (objection.isPresent()) {
                        return new Wait("Cannot restart %s: %s".formatted(member.name(), objection.get()));
                    }
                    Decision restart = replace(cluster, member, cluster.targetRevision());
                    return restart instanceof Step
                            ? EngineSteps.handOver(cluster, member.name(), candidates)
                                    .orElse(restart)
                            : restart;
                });
    }

    public static boolean isOutdated(ClusterFacts cluster, MemberRecord member) {
        return !member.revision().equals(cluster.targetRevision()) || needsNewPod(cluster, member);
    }

    /**
     * Whether one more member may get the newest revision. It may have been what broke the others, unless one of them
     * has been healthy on it, or all that have it run and only lack a quorum or a place in the membership.
     */
    static boolean mayTryTarget(ClusterFacts cluster, String candidate) {
        if (objectionToTarget(cluster).isPresent()) {
            return false;
        }
        List<MemberRecord> trying = cluster.members().stream()
                .filter(it -> !it.name().equals(candidate) && it.revision().equals(cluster.targetRevision()))
                .filter(it -> cluster.canRestart(it)
                        && !cluster.hasWrongClaim(it)
                        && (it.isListed() || cluster.pod(it.name()).isPresent()))
                .toList();
        return !cluster.record().founded()
                || trying.stream().anyMatch(MemberRecord::verified)
                || trying.stream()
                        .allMatch(it -> cluster.runs(it.name())
                                && (!cluster.hasMembership() || !it.isListed() || cluster.isHealthy(it.name())));
    }

    private static Optional<String> objectionToTarget(ClusterFacts cluster) {
        return UpgradeFinalization.objection(cluster).or(() -> UpgradeBackup.objection(cluster));
    }

    private static boolean needsNewPod(ClusterFacts cluster, MemberRecord member) {
        return cluster.isBeingRestarted(member.name())
                || cluster.pod(member.name())
                        .filter(pod -> !pod.hasCurrentCredentials()
                                || !pod.revision().equals(member.revision())
                                || ClusterOperation.running(cluster)
                                        .filter(it -> it.restarts(pod))
                                        .isPresent())
                        .isPresent();
    }

    private static Optional<Decision> repair(ClusterFacts cluster, MemberRecord member) {
        String name = member.name();
        Optional<PodState> pod = cluster.pod(name).filter(it -> !it.isTerminating());
        // One that is merely on its way back keeps the revision that it is known to run on.
        boolean stuck = pod.filter(it -> cluster.isOverdue()
                                && cluster.isOlder(it, cluster.spec().progressDeadline()))
                        .isPresent()
                || cluster.observation().refusals().containsKey(new Action.CreatePod(name, cluster.serves(member)));
        boolean broken = !member.verified() || cluster.podIs(name, PodState.Phase.FAILING) || stuck;
        boolean moves = broken && !member.revision().equals(cluster.targetRevision()) && mayTryTarget(cluster, name);
        if (pod.isEmpty()) {
            ClusterRecord record = cluster.record().with(member.unverifiedAt(cluster.targetRevision()));
            return moves
                    ? Optional.of(
                            Step.recordOnly(name + " will start with the new spec", record.progressedAt(cluster.now())))
                    : Optional.empty();
        }
        if (moves || needsNewPod(cluster, member)) {
            return Optional.of(replace(cluster, member, moves ? cluster.targetRevision() : member.revision()));
        }
        // It is no progress, so a founder that never comes up still makes the cluster Degraded.
        return isHungFounder(cluster, member) && replace(cluster, member, member.revision()) instanceof Step step
                ? step.record()
                        .map(record -> Step.recordThenAct(
                                "Restart %s, which has not come up".formatted(name),
                                record.progressedAt(cluster.record().lastProgress()),
                                step.action()))
                : Optional.empty();
    }

    /** Two founders of etcd that start after the others have a quorum ask each other for their versions, and before 3.6 wait for ever. */
    private static boolean isHungFounder(ClusterFacts cluster, MemberRecord member) {
        return cluster.traits().hasLearners()
                && cluster.hasMembership()
                && member.stage() == MemberRecord.Stage.VOTING
                && !member.hasServed()
                && cluster.runs(member.name())
                && cluster.pod(member.name())
                        .filter(pod -> cluster.isOlder(pod, LONGEST_FOUNDING))
                        .isPresent()
                && !cluster.now().isBefore(cluster.record().lastProgress().plus(LONGEST_FOUNDING));
    }

    /** No client has been served for long, by the kubelets' word as by the engine's, so a restart takes nothing from them. */
    private static boolean isCutOff(ClusterFacts cluster, String member) {
        long intact =
                cluster.votingMembers().stream().filter(cluster::canRestart).count();
        return !cluster.hasMembership()
                && intact >= Quorum.majority(cluster.voters().size())
                && cluster.isOverdue()
                && cluster.inFlight()
                        .filter(step -> step.call() != null && step.isOpen())
                        .isEmpty()
                && cluster.pod(member)
                        .filter(pod -> cluster.now()
                                .isAfter(pod.readinessChanged()
                                        .plus(cluster.spec().progressDeadline())))
                        .isPresent()
                && cluster.observation().pods().values().stream()
                        .noneMatch(pod -> pod.phase() == PodState.Phase.READY
                                || cluster.now().isBefore(pod.readinessChanged().plus(ELECTION)));
    }

    private static Decision replace(ClusterFacts cluster, MemberRecord member, String revision) {
        String name = member.name();
        String uid = cluster.pod(name).orElseThrow().uid();
        // Founders have served nobody yet.
        Optional<String> objection =
                cluster.record().founded() && !(isCutOff(cluster, name) && !revision.equals(member.revision()))
                        ? QuorumSafety.ofStopping(cluster, name)
                        : Optional.empty();
        if (objection.isPresent()) {
            return new Wait("Cannot restart %s yet: %s".formatted(name, objection.get()));
        }
        ClusterRecord record =
                cluster.record().with(member.unverifiedAt(revision)).progressedAt(cluster.now());
        if (cluster.runs(name) && cluster.votes(name)) {
            record = record.withInFlight(InFlightStep.ofPodDeletion(name, uid, cluster.now()));
        }
        String description = "Restart " + name + (revision.equals(member.revision()) ? "" : " with the new spec");
        return Step.recordThenAct(description, record, new Action.ReplacePod(name))
                .disrupting(cluster.disruptionOf(name));
    }
}
