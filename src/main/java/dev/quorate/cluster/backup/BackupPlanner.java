package dev.quorate.cluster.backup;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Observation;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses the next step for a cluster's backups, one backup at a time. It touches no member, so the cluster is Ready throughout. */
public final class BackupPlanner {
    private BackupPlanner() {}

    public static Optional<Step> next(Observation observation) {
        boolean unused = observation.backups().named().isEmpty()
                && observation.jobs().isEmpty()
                && observation
                        .record()
                        .filter(it -> it.accepted().backup().isSet())
                        .isEmpty();
        if (unused || observation.desired().isTerminating()) {
            return Optional.empty();
        }
        ClusterFacts cluster = observation
                .record()
                .map(record -> new ClusterFacts(observation, record))
                .orElse(null);
        if (cluster == null) {
            return withoutCluster(observation.backups().named(), observation.now());
        }
        return Stream.of(
                        BackupRun.steps(cluster),
                        finishedJobs(cluster),
                        Retention.steps(cluster),
                        AutomaticBackups.request(cluster).stream())
                .flatMap(Function.identity())
                .filter(step -> !observation.refusals().containsKey(step.action()))
                .findFirst();
    }

    /** Ends the backups that no cluster will take up. Objects arrive in any order, so a new one waits for a while. */
    public static Optional<Step> withoutCluster(List<BackupState> backups, Instant now) {
        String absent = "No cluster of that name runs in this namespace";
        return backups.stream()
                .filter(BackupState::isUnfinished)
                .flatMap(it -> (it.is(BackupState.Phase.RUNNING)
                                        || now.isAfter(it.created().plus(BackupRun.LONGEST_WAIT))
                                ? Optional.of(BackupRun.fail(it, absent, now))
                                : BackupRun.say(it, absent))
                        .stream())
                .findFirst();
    }

    /** A Job goes only once its outcome is in the status. */
    private static Stream<Step> finishedJobs(ClusterFacts cluster) {
        List<BackupState> backups = cluster.observation().backups().named();
        return cluster.observation().jobs().keySet().stream()
                .filter(JobOrder.Kind.BACKUP::isOf)
                .filter(id -> backups.stream()
                        .noneMatch(it -> it.is(BackupState.Phase.RUNNING)
                                && JobOrder.Kind.BACKUP.id(it.uid()).equals(id)))
                .map(id -> Step.acting("", new Action.DeleteJob(id)));
    }
}
