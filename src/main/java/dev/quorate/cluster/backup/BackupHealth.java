package dev.quorate.cluster.backup;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Backups;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a cluster's backups can be relied on.
 *
 * @param expected whether it has any, or is set up to
 */
public record BackupHealth(boolean expected, Optional<BackupState> newest, Optional<Trouble> trouble) {
    public static final BackupHealth NONE = new BackupHealth(false, Optional.empty(), Optional.empty());

    /** The reason is that of the condition BackupFailing. */
    public record Trouble(String reason, String message) {}

    public static BackupHealth of(ClusterFacts cluster) {
        Backups backups = cluster.observation().backups();
        if (!cluster.spec().backup().isSet() && backups.own().isEmpty()) {
            return NONE;
        }
        return new BackupHealth(
                true,
                backups.newestGood(),
                failure(backups).or(() -> lateness(cluster)).or(() -> undeleted(cluster)));
    }

    private static Optional<Trouble> failure(Backups backups) {
        return backups.own().stream()
                .filter(it -> !it.isUnfinished())
                .reduce((earlier, later) -> later.finished().isBefore(earlier.finished()) ? earlier : later)
                .filter(it -> it.is(BackupState.Phase.FAILED))
                .map(it -> new Trouble(
                        "BackupFailed",
                        "The backup %s has failed: %s"
                                .formatted(it.name(), it.status().message())));
    }

    /** A backup that is running counts until the next is due, and one that has just been asked for gets its time to start. */
    private static Optional<Trouble> lateness(ClusterFacts cluster) {
        Backups backups = cluster.observation().backups();
        Instant owed = cluster.now().minus(cluster.spec().progressDeadline());
        boolean catchingUp = backups.own().stream()
                .anyMatch(it -> it.isUnfinished() && it.created().isAfter(owed));
        Optional<Instant> covered = Stream.concat(backups.newestGood().stream(), backups.running().stream())
                .map(BackupState::started)
                .max(Comparator.naturalOrder());
        return cluster.spec()
                .backup()
                .schedule()
                .filter(it -> !catchingUp
                        && AutomaticBackups.request(cluster).isEmpty()
                        && cluster.record().founded()
                        && !cluster.spec().stopped())
                .flatMap(schedule -> schedule.lastDue(owed))
                .filter(due ->
                        covered.map(it -> it.isBefore(due)).orElse(cluster.hasMembership() || cluster.isOverdue()))
                .map(due -> new Trouble(
                        "BackupLate",
                        "A scheduled backup is overdue. "
                                + backups.newestGood()
                                        .map(it -> "The newest is %s, from %s".formatted(it.name(), it.started()))
                                        .orElse("None has succeeded")));
    }

    private static Optional<Trouble> undeleted(ClusterFacts cluster) {
        return Retention.expired(cluster).stream()
                .filter(it -> it.isWithdrawn() && !it.status().message().equals(Retention.DELETING))
                .findFirst()
                .map(it -> new Trouble(
                        "RetentionFailed",
                        "The backup %s is due to go. %s"
                                .formatted(it.name(), it.status().message())));
    }
}
