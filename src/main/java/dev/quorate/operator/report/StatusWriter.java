package dev.quorate.operator.report;

import dev.quorate.cluster.backup.BackupHealth;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.status.AdoptionProgress;
import dev.quorate.cluster.status.ClusterOverview;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.model.value.Quantity;
import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what the planner knows into a QuorumCluster's status. */
public record StatusWriter(QuorumCluster cluster, Instant now, ClusterStatus.@Nullable Reporter reporter) {
    static final String CREATING = "Creating";
    private static final int LONGEST_MESSAGE = 4_000;

    public static String time(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    Optional<ClusterStatus> last() {
        return Optional.ofNullable(cluster.getStatus());
    }

    /** Rest is no wait for anything, so the clock starts again after it. */
    public Instant unreadySince() {
        return last().filter(status -> status.is(ClusterStatus.PROGRESSING))
                .flatMap(status -> status.condition(ClusterStatus.PROGRESSING))
                .map(condition -> Instant.parse(condition.getLastTransitionTime()))
                .orElse(now);
    }

    ClusterStatus of(
            ClusterOverview overview,
            Decision decision,
            List<DegradedReason> reasons,
            boolean serving,
            Optional<ClusterStatus.LastSeen> lastSeen) {
        boolean resting = decision instanceof Decision.Rest;
        String activity = activity(
                decision,
                serving,
                overview.adoption().filter(AdoptionProgress::underWay).isPresent());
        // The planner's rest says only that it has nothing to do.
        boolean troubled = reasons.stream().anyMatch(it -> it.clients() != DegradedReason.Clients.SERVED);
        String step = decision == Decision.Rest.SETTLED && troubled
                ? "No step is due until this is put right"
                : cut(decision.describe());
        Optional<DegradedReason> gravest = reasons.stream().findFirst();
        String trouble = cut(reasons.stream()
                .map(it -> it.message().replaceFirst("\\.$", ""))
                .collect(Collectors.joining(". ")));
        boolean ready = decision == Decision.Rest.SETTLED && !troubled;
        boolean unknown = troubled && reasons.stream().noneMatch(it -> it.clients() == DegradedReason.Clients.AT_RISK);
        return new ClusterStatus(
                gravest.isPresent() && decision != Decision.Rest.PAUSED ? ClusterStatus.DEGRADED : activity,
                generation(),
                overview.leader().orElse(null),
                overview.voters(),
                overview.healthyVoters(),
                overview.healthyVoters() + "/" + overview.voters(),
                Labels.CLUSTER + "=" + cluster.getMetadata().getName(),
                overview.survives(),
                resting ? null : step,
                dataVersion(overview.format()).orElse(null),
                members(overview.members()),
                Stream.concat(
                                Stream.of(
                                        condition(
                                                ClusterStatus.READY,
                                                unknown ? ClusterStatus.UNKNOWN : ready ? "True" : "False",
                                                gravest.filter(it -> troubled)
                                                        .map(DegradedReason::reason)
                                                        .orElse(activity),
                                                troubled ? trouble : step),
                                        condition(ClusterStatus.PROGRESSING, !resting, activity, step),
                                        condition(
                                                ClusterStatus.DEGRADED,
                                                gravest.isPresent(),
                                                gravest.map(DegradedReason::reason)
                                                        .orElse("NoTrouble"),
                                                trouble),
                                        condition(
                                                ClusterStatus.STORAGE_LOW,
                                                overview.storageLow().isPresent(),
                                                overview.storageLow().isPresent()
                                                        ? "StorageLow"
                                                        : overview.fullest().isPresent() ? "RoomLeft" : "NotMeasured",
                                                overview.storageLow().orElse(""))),
                                occasional(overview))
                        .toList(),
                reporter,
                overview.backups()
                        .newest()
                        .map(it -> new ClusterStatus.LastBackup(it.name(), time(it.started())))
                        .orElse(null),
                // It moves with every write, so it is told only once nothing moves.
                lastSeen.or(() -> last().map(ClusterStatus::lastSeen))
                        .filter(it -> reasons.stream()
                                .anyMatch(degraded -> degraded.reason().equals(DegradedReason.QUORUM_LOST)))
                        .orElse(null),
                overview.adoption()
                        .map(it ->
                                new ClusterStatus.Adoption(it.statefulSet(), it.phase(), it.retired(), it.remaining()))
                        .or(() -> last().map(ClusterStatus::adoption)
                                .filter(it -> (troubled || cluster.isMarkedForDeletion())
                                        && overview.members().isEmpty()))
                        .orElse(null));
    }

    /** The conditions that not every cluster has. */
    private Stream<Condition> occasional(ClusterOverview overview) {
        BackupHealth backups = overview.backups();
        Optional<Condition> failing = backups.trouble()
                .map(it -> condition(ClusterStatus.BACKUP_FAILING, true, it.reason(), cut(it.message())))
                .or(() -> backups.expected()
                        ? Optional.of(condition(
                                ClusterStatus.BACKUP_FAILING,
                                false,
                                backups.newest().isPresent() ? "BackedUp" : "NoBackupYet",
                                ""))
                        : Optional.empty());
        return Stream.of(
                        overview.uncompared()
                                .map(reason -> condition(
                                        ClusterStatus.DATA_NOT_COMPARED,
                                        true,
                                        ClusterStatus.DATA_NOT_COMPARED,
                                        "A member whose data differs would go unnoticed: " + reason)),
                        failing,
                        overview.restoreIgnored()
                                .map(it -> condition(
                                        ClusterStatus.RESTORE_IGNORED, true, ClusterStatus.RESTORE_IGNORED, it)),
                        overview.adoptionIgnored()
                                .map(it -> condition(
                                        ClusterStatus.ADOPTION_IGNORED, true, ClusterStatus.ADOPTION_IGNORED, it)))
                .flatMap(Optional::stream);
    }

    /** A stop hides the pods that showed a loss, and mends nothing. */
    Optional<DegradedReason> lossBeforeStop(Observation observation, List<DegradedReason> reasons) {
        boolean stopped =
                observation.record().filter(it -> it.accepted().stopped()).isPresent()
                        && !observation.desired().isTerminating()
                        && observation.engine().membership().isEmpty();
        return last().flatMap(it -> it.condition(ClusterStatus.DEGRADED))
                .filter(it -> stopped && it.getReason().equals(DegradedReason.QUORUM_LOST))
                .filter(it ->
                        reasons.stream().noneMatch(degraded -> degraded.reason().equals(DegradedReason.QUORUM_LOST)))
                .map(it -> new DegradedReason(
                        DegradedReason.QUORUM_LOST,
                        "Quorum was lost when the cluster stopped. Only a start can show whether it is back"));
    }

    /** What was last seen, while no quorum says. */
    public Optional<String> dataVersion(Optional<EngineView.Format> format) {
        return format.map(it -> it.series().toString()).or(() -> last().map(ClusterStatus::dataVersion));
    }

    public static List<ClusterStatus.Member> members(List<ClusterOverview.MemberSummary> summaries) {
        return summaries.stream()
                .map(member -> new ClusterStatus.Member(
                        member.name(),
                        member.role(),
                        member.healthy(),
                        member.lag(),
                        member.version().isEmpty() ? null : member.version(),
                        member.storage().map(StatusWriter::size).orElse(null),
                        member.upToDate(),
                        member.trouble().isEmpty() ? null : member.trouble()))
                .toList();
    }

    /** Exact, since the rules compare it. */
    private static String size(Quantity size) {
        return Quantity.parse(size.bytes()).filter(size::equals).isPresent() ? size.bytes() : size.toString();
    }

    private String activity(Decision decision, boolean serving, boolean adopting) {
        if (decision instanceof Decision.Rest rest) {
            return switch (rest) {
                case SETTLED -> "Running";
                case STOPPED -> "Stopped";
                case PAUSED -> "Paused";
            };
        }
        return cluster.isMarkedForDeletion() ? "Deleting" : adopting ? "Adopting" : serving ? "Updating" : CREATING;
    }

    private Condition condition(String type, boolean holds, String reason, String message) {
        return condition(type, holds ? "True" : "False", reason, message);
    }

    private Condition condition(String type, String status, String reason, String message) {
        return new ConditionBuilder()
                .withType(type)
                .withStatus(status)
                .withReason(reason)
                .withMessage(message)
                .withObservedGeneration(generation())
                .withLastTransitionTime(last().flatMap(it -> it.condition(type))
                        .filter(old -> status.equals(old.getStatus()))
                        .map(Condition::getLastTransitionTime)
                        .orElse(time(now)))
                .build();
    }

    private long generation() {
        return Objects.requireNonNullElse(cluster.getMetadata().getGeneration(), 0L);
    }

    private static String cut(String message) {
        return message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
    }
}
