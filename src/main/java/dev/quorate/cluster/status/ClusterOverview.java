package dev.quorate.cluster.status;

import dev.quorate.cluster.adoption.AdoptionStart;
import dev.quorate.cluster.backup.BackupHealth;
import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.StorageCapacity;
import dev.quorate.cluster.plan.OperationQueue;
import dev.quorate.cluster.plan.RollingRestart;
import dev.quorate.cluster.seed.Restore;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.OperationProgress;
import dev.quorate.model.value.Quantity;
import dev.quorate.model.value.Quorum;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What users are told of a cluster. Nothing in it changes while a settled cluster serves its clients.
 *
 * @param survives how many more voters may fail
 * @param storageLow the warning that comes before a volume or a quota is full
 * @param fullest the share that is used of the fullest one; it moves, and so is no part of the status
 * @param uncompared why the members' data is not compared, where waiting would not help
 * @param progress of the operation under way
 */
public record ClusterOverview(
        List<MemberSummary> members,
        Optional<String> leader,
        int voters,
        int healthyVoters,
        int survives,
        List<DegradedReason> degradedReasons,
        Optional<String> storageLow,
        OptionalDouble fullest,
        Optional<String> uncompared,
        Optional<OperationProgress> progress,
        Optional<EngineView.Format> format,
        BackupHealth backups,
        Optional<String> restoreIgnored,
        Optional<String> adoptionIgnored,
        Optional<AdoptionProgress> adoption) {

    /**
     * One member.
     *
     * @param role as the status spells it
     * @param version empty if it has never been healthy
     * @param trouble empty if there is none
     */
    public record MemberSummary(
            String name,
            String role,
            boolean healthy,
            long lag,
            String version,
            Optional<Quantity> storage,
            boolean upToDate,
            String trouble) {}

    public static ClusterOverview ofNothing(List<DegradedReason> reasons) {
        return new ClusterOverview(
                List.of(),
                Optional.empty(),
                0,
                0,
                0,
                reasons,
                Optional.empty(),
                OptionalDouble.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                BackupHealth.NONE,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public static ClusterOverview of(Observation observation, Decision decision) {
        Optional<ClusterFacts> recorded = observation.record().map(record -> new ClusterFacts(observation, record));
        List<DegradedReason> reasons = Diagnosis.of(observation, recorded, decision);
        if (recorded.isEmpty()) {
            return ofNothing(reasons);
        }
        ClusterFacts cluster = recorded.get().withPodsDeleted(stoppedBy(decision));
        int voters = cluster.voters().size();
        int healthy = (int) cluster.voters().stream()
                .filter(cluster::isHealthyAndConsistent)
                .count();
        boolean doubtful = cluster.data().unread().isPresent()
                || cluster.observation().engine().disruptionBlocker().isPresent();
        StorageCapacity capacity = StorageCapacity.of(cluster);
        return new ClusterOverview(
                summaries(cluster),
                cluster.leader().filter(it -> !stoppedBy(decision).contains(it)),
                voters,
                healthy,
                doubtful ? 0 : survives(cluster, decision),
                reasons,
                capacity.warning(),
                capacity.fullest(),
                observation.agreement() instanceof DataAgreement.Unavailable it
                        ? Optional.of(it.reason())
                        : Optional.empty(),
                OperationQueue.progress(cluster),
                observation.engine().format(),
                BackupHealth.of(cluster),
                Restore.ignored(cluster),
                AdoptionStart.ignored(cluster),
                AdoptionProgress.of(cluster.record()));
    }

    private static int survives(ClusterFacts cluster, Decision decision) {
        // One whose claim is being deleted does not come back from its next restart, whatever causes it.
        List<String> lasting = cluster.voters().stream()
                .filter(cluster::isHealthyAndConsistent)
                .filter(it -> cluster.record()
                        .member(it)
                        .map(cluster::canRestart)
                        .orElse(cluster.oldMembers().contains(it)))
                .toList();
        int available = (int) lasting.stream()
                .filter(it -> cluster.isAvailable(it) && !disrupts(decision, it))
                .count();
        // One that is removed serves until the voters are one fewer.
        boolean removes = !cluster.traits().voting().perRange()
                && lasting.stream()
                        .anyMatch(it -> disrupts(decision, it)
                                ? isRemoval(decision)
                                : cluster.wasAsked(EngineCall.REMOVE, it)
                                        && !cluster.isAvailable(it)
                                        && cluster.inFlight().orElseThrow().isOpen());
        int voters = cluster.voters().size();
        return Math.max(
                0,
                removes
                        ? Math.min(available + 1 - Quorum.majority(voters), available - Quorum.majority(voters - 1))
                        : available - cluster.traits().voting().needed(voters));
    }

    private static boolean isRemoval(Decision decision) {
        return decision instanceof Decision.Step step
                && step.action() instanceof Action.CallEngine call
                && call.call() == EngineCall.REMOVE;
    }

    /** The status is written after the step. */
    private static Set<String> stoppedBy(Decision decision) {
        Action action = decision instanceof Decision.Step step ? step.action() : null;
        return action instanceof Action.ReplacePod replace
                ? Set.of(replace.member())
                : action instanceof Action.DeletePods delete ? Set.copyOf(delete.members()) : Set.of();
    }

    private static boolean disrupts(Decision decision, String member) {
        return decision instanceof Decision.Step step
                && step.disrupts().filter(it -> it.member().equals(member)).isPresent();
    }

    public static List<MemberSummary> summaries(Observation observation) {
        return observation
                .record()
                .map(record -> summaries(new ClusterFacts(observation, record)))
                .orElse(List.of());
    }

    private static List<MemberSummary> summaries(ClusterFacts cluster) {
        return Stream.concat(
                        cluster.oldMembers().stream().map(name -> summaryOfOld(cluster, name)),
                        cluster.members().stream().map(member -> summary(cluster, member)))
                .toList();
    }

    private static MemberSummary summaryOfOld(ClusterFacts cluster, String name) {
        boolean healthy = cluster.isHealthy(name);
        boolean retired =
                cluster.adoption().flatMap(it -> it.member(name)).orElseThrow().retired();
        return new MemberSummary(
                name,
                cluster.leads(name) ? "Leader" : retired ? "Leaving" : "Voter",
                healthy,
                0,
                "",
                Optional.empty(),
                false,
                healthy ? "" : cluster.troubleOf(name));
    }

    private static MemberSummary summary(ClusterFacts cluster, MemberRecord member) {
        String name = member.name();
        boolean healthy = cluster.isHealthyAndConsistent(name);
        String role = cluster.leads(name)
                ? "Leader"
                : member.isJoining() ? "Joining" : member.stage() == MemberRecord.Stage.VOTING ? "Voter" : "Leaving";
        return new MemberSummary(
                name,
                role,
                healthy,
                cluster.report(name).map(EngineView.Report::lag).orElse(0L),
                member.version(),
                cluster.claim(member).map(ClaimState::requested),
                !RollingRestart.isOutdated(cluster, member),
                !healthy
                        ? cluster.troubleOf(member)
                        : cluster.isLosingData(member) ? "its claim is being deleted" : "");
    }
}
