package dev.quorate.cluster.preview;

import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.RestoreSource;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Backups;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Jobs and backups as they would be if each succeeded at once. */
final class IdealJobs {
    /** Stands for a position or a place that only the real cluster knows. */
    private static final String UNKNOWN = "<unknown>";

    final Map<String, JobState> jobs = new TreeMap<>();
    final List<BackupState> backups = new ArrayList<>();

    /** The words of a step, without what was made up for it. A backup then goes by its name. */
    static String withoutUnknowns(String step) {
        String place = new BackupLocation.OnClaim(UNKNOWN, "").url();
        return step.replace(" at " + UNKNOWN, "")
                .replace("backup " + place, "backup ")
                .replace(place, "the backup ");
    }

    Backups observe(Optional<ClusterSpec> spec, Instant now) {
        return new Backups(
                "",
                List.copyOf(backups),
                spec.flatMap(it -> it.restore().orElse(null) instanceof RestoreSource.Named named
                        ? Optional.of(backup(named.backup(), "", it, now))
                        : Optional.empty()));
    }

    void run(JobOrder order, ClusterSpec spec, Instant now) {
        Position position = new Position(0, 0, 0, UNKNOWN);
        JobOutcome outcome = !(order instanceof JobOrder.Read read)
                ? new JobOutcome.Done()
                : read.source() instanceof DataSource.Survivor
                        ? new JobOutcome.VolumeRead(position)
                        : new JobOutcome.BackupRead(
                                position, spec.engine(), spec.pods().version(), 0, "");
        jobs.put(order.id(), new JobState(outcome, now));
    }

    static BackupState backup(String name, String upgradeTo, ClusterSpec spec, Instant now) {
        return new BackupState(
                name,
                name,
                now,
                true,
                upgradeTo,
                false,
                BackupState.Status.running(new BackupState.Start(now, new BackupLocation.OnClaim(UNKNOWN, name), ""))
                        .succeeded(
                                new BackupState.Contents(
                                        spec.engine(), spec.pods().version(), "", 0, ""),
                                now));
    }
}
