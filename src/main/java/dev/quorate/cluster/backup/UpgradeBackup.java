package dev.quorate.cluster.backup;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.LostQuorum;
import dev.quorate.cluster.state.BackupState;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Where backups are set up, no member gets another release until a fresh one has succeeded. */
public final class UpgradeBackup {
    private static final Duration FRESH = Duration.ofHours(1);

    private UpgradeBackup() {}

    /** As a clause. */
    public static Optional<String> objection(ClusterFacts cluster) {
        if (!isDue(cluster)) {
            return Optional.empty();
        }
        return Optional.of(attempts(cluster)
                .filter(it -> it.is(BackupState.Phase.FAILED))
                .reduce((earlier, later) -> later)
                .map(it ->
                        "the backup before the change of version has failed (%s), and is tried again. To go on without one, remove spec.backup"
                                .formatted(it.status().message()))
                .orElse("a backup is taken before the change of version"));
    }

    /** Once the quorum is lost none can be taken, and the other release may be what mends the cluster. */
    static boolean isDue(ClusterFacts cluster) {
        if (!cluster.spec().backup().isSet() || !cluster.record().founded() || LostQuorum.in(cluster)) {
            return false;
        }
        String version = cluster.spec().pods().version();
        return cluster.members().stream()
                        .noneMatch(it -> cluster.record().valuesOf(it).version().equals(version))
                && attempts(cluster).noneMatch(it -> it.is(BackupState.Phase.SUCCEEDED));
    }

    static Stream<BackupState> attempts(ClusterFacts cluster) {
        return cluster.observation().backups().own().stream()
                .filter(it -> it.upgradeTo().equals(cluster.spec().pods().version())
                        && (it.isUnfinished() || it.finished().plus(FRESH).isAfter(cluster.now())));
    }
}
