package dev.quorate.cluster.backup;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Backups;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Observation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Deletes the good backups beyond those that are to be kept: the data first, and then the QuorumBackup. */
final class Retention {
    static final String DELETING = "Its data is being deleted";

    private static final int FAILURES_KEPT = 3;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(10);

    private Retention() {}

    static Stream<Step> steps(ClusterFacts cluster) {
        return Stream.of(conclusions(cluster), oldFailures(cluster), next(cluster).stream())
                .flatMap(Function.identity());
    }

    /** Those that are withdrawn, and then those with the oldest data. None unless a good one stays. */
    static List<BackupState> expired(ClusterFacts cluster) {
        Backups backups = cluster.observation().backups();
        List<BackupState> good = backups.good();
        if (good.isEmpty() || !cluster.spec().backup().isSet()) {
            return List.of();
        }
        List<BackupState> counted = good.stream().filter(it -> !it.kept()).toList();
        return Stream.concat(
                        backups.own().stream().filter(it -> it.isWithdrawn() && !it.kept()),
                        counted.stream()
                                .limit(Math.max(
                                        0,
                                        counted.size()
                                                - cluster.spec().backup().keep().orElseThrow())))
                .toList();
    }

    private static Optional<Step> next(ClusterFacts cluster) {
        Observation seen = cluster.observation();
        if (seen.desired().spec().paused()
                || seen.backups().named().stream().anyMatch(BackupState::isUnfinished)
                || seen.jobs().values().stream().anyMatch(it -> !it.outcome().isFinal())) {
            return Optional.empty();
        }
        return expired(cluster).stream()
                .filter(it -> !seen.jobs().containsKey(JobOrder.Kind.PRUNE.id(it.uid())))
                .flatMap(backup -> {
                    if (!backup.isWithdrawn()) {
                        // The Job's outcome may be lost, and the backup must not pass for good without its data.
                        return BackupRun.say(backup, DELETING).stream();
                    }
                    Action run = new Action.RunJob(new JobOrder.Prune(
                            backup.uid(), backup.status().start().orElseThrow().location()));
                    String refusal = seen.refusals().get(run);
                    return refusal == null
                            ? Stream.of(Step.acting("Delete the data of the backup " + backup.name(), run))
                            : notDeleted(backup, refusal).stream();
                })
                .findFirst();
    }

    /** Whatever has changed since a Job began, a backup whose data has gone must not be listed. */
    private static Stream<Step> conclusions(ClusterFacts cluster) {
        return cluster.observation().jobs().entrySet().stream()
                .filter(it -> JobOrder.Kind.PRUNE.isOf(it.getKey()))
                .flatMap(entry -> {
                    JobState job = entry.getValue();
                    Step clear = Step.acting("", new Action.DeleteJob(entry.getKey()));
                    BackupState backup = cluster.observation().backups().named().stream()
                            .filter(it -> JobOrder.Kind.PRUNE.id(it.uid()).equals(entry.getKey()))
                            .findFirst()
                            .orElse(null);
                    if (backup == null) {
                        return Stream.of(clear);
                    }
                    if (job.outcome() instanceof JobOutcome.Done) {
                        return Stream.of(Step.acting("", new Action.DeleteBackup(backup)));
                    }
                    if (job.outcome() instanceof JobOutcome.Running) {
                        return Stream.empty();
                    }
                    boolean over = job.hasStoodFor(PAUSE_AFTER_FAILURE, cluster.now());
                    return Stream.concat(
                            job.outcome().isFinal() || over
                                    ? notDeleted(backup, job.outcome().cause()).stream()
                                    : Stream.empty(),
                            over ? Stream.of(clear) : Stream.empty());
                });
    }

    private static Optional<Step> notDeleted(BackupState backup, String cause) {
        return BackupRun.say(
                backup, "Its data could not be deleted: " + (cause.isEmpty() ? "the Job did not start" : cause));
    }

    /** Only one whose Job was lost at its very end leaves a file, which is whole. Those that a person asked for stay for that person to read. */
    private static Stream<Step> oldFailures(ClusterFacts cluster) {
        List<BackupState> failed = cluster.observation().backups().named().stream()
                .filter(it -> it.automatic() && !it.kept() && it.is(BackupState.Phase.FAILED))
                .toList();
        return failed.stream()
                .limit(Math.max(0, failed.size() - FAILURES_KEPT))
                .map(it -> Step.acting("", new Action.DeleteBackup(it)));
    }
}
