package dev.quorate.cluster.backup;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Backups;
import dev.quorate.cluster.state.Decision;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Asks for the backups that the schedule and an upgrade call for. Times that were missed make one backup between them. */
final class AutomaticBackups {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(1);

    private AutomaticBackups() {}

    static Optional<Decision.Step> request(ClusterFacts cluster) {
        Backups backups = cluster.observation().backups();
        if (!cluster.spec().backup().isSet()
                || !cluster.record().founded()
                || !cluster.hasMembership()
                || cluster.spec().stopped()
                || backups.named().stream().anyMatch(BackupState::isUnfinished)) {
            return Optional.empty();
        }
        String name = cluster.observation().desired().name() + "-" + STAMP.format(cluster.now());
        String version = cluster.spec().pods().version();
        if (UpgradeBackup.isDue(cluster)
                && mayTry(cluster, UpgradeBackup.attempts(cluster).toList())) {
            return Optional.of(Decision.Step.acting(
                    "Ask for a backup before the change to " + version,
                    new Action.RequestBackup(name + "-upgrade", version)));
        }
        return cluster.spec()
                .backup()
                .schedule()
                .flatMap(schedule -> schedule.lastDue(cluster.now()))
                .filter(due ->
                        backups.good().stream().allMatch(it -> it.started().isBefore(due)))
                .filter(due -> mayTry(
                        cluster,
                        backups.own().stream()
                                .filter(it -> it.automatic() && !it.started().isBefore(due))
                                .toList()))
                .map(due -> Decision.Step.acting("Ask for the scheduled backup", new Action.RequestBackup(name, "")));
    }

    /** The pause grows with each failure that is still listed. */
    private static boolean mayTry(ClusterFacts cluster, List<BackupState> failures) {
        Duration pause = FIRST_PAUSE.multipliedBy((long) failures.size() * failures.size());
        return failures.stream()
                .allMatch(it -> !cluster.now().isBefore(it.finished().plus(pause)));
    }
}
