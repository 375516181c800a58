package dev.quorate.cluster.seed;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.spec.RestoreSource;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.model.value.Version;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Founds a new cluster on a backup. No claim or pod is made until the whole backup has been read and found fit. */
public final class Restore {
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

    private final ClusterFacts cluster;
    private final RestoreSource named;

    private Restore(ClusterFacts cluster, RestoreSource named) {
        this.cluster = cluster;
        this.named = named;
    }

    /** Nothing once the cluster is founded, whatever its spec says. */
    public static Optional<Restore> of(ClusterFacts cluster) {
        return cluster.record().founded()
                ? Optional.empty()
                : cluster.spec().restore().map(named -> new Restore(cluster, named));
    }

    /** Why the data is not what {@code spec.restore} names, if it is not. */
    public static Optional<String> ignored(ClusterFacts cluster) {
        return cluster.spec()
                .restore()
                .map(RestoreSource::describe)
                .filter(named -> cluster.record().founded()
                        && !named.equals(cluster.record().origin().restoredFrom()))
                .map(named ->
                        "The cluster was founded already, so %s is not restored. Restore it under another name, or first delete this cluster with its claims and its record. Otherwise remove spec.restore"
                                .formatted(named));
    }

    public Decision next() {
        Optional<String> unfit = unfitness();
        if (unfit.isPresent()) {
            return new Wait("Cannot restore: " + unfit.get());
        }
        JobOrder.Read read = read().orElse(null);
        if (read == null) {
            return new Wait("Waiting for the backup to succeed");
        }
        JobState job = cluster.observation().job(read).orElse(null);
        if (job == null) {
            return Step.acting("Check the backup " + read.source().describe(), new Action.RunJob(read));
        }
        SeedSteps seed = seed().orElse(null);
        if (seed == null) {
            return isDueAgain(job)
                    ? Step.acting("", new Action.DeleteJob(read.id()))
                    : new Wait("Checking the backup " + read.source().describe() + job.obstacle());
        }
        return seed.job().filter(this::isDueAgain).isPresent()
                ? Step.acting(
                        "", new Action.DeleteJob(seed.order().orElseThrow().id()))
                : seed.next(List.of());
    }

    /** What a person has to put right. */
    public Optional<String> trouble() {
        return unfitness()
                .or(() -> orders().flatMap(order -> cluster.observation().job(order).stream())
                        .map(JobState::outcome)
                        .filter(it -> it instanceof JobOutcome.Retrying || it instanceof JobOutcome.Failed)
                        .map(it -> "It is tried again, after it failed: " + it.cause())
                        .findFirst());
    }

    Stream<JobOrder> orders() {
        return Stream.concat(read().stream(), seed().flatMap(SeedSteps::order).stream());
    }

    private boolean isDueAgain(JobState job) {
        return job.outcome() instanceof JobOutcome.Failed && job.hasStoodFor(PAUSE_AFTER_FAILURE, cluster.now());
    }

    private Optional<String> unfitness() {
        Optional<BackupState> backup = cluster.observation().backups().toRestore();
        if (named instanceof RestoreSource.Named it
                && backup.filter(found -> found.isUnfinished() || source().isPresent())
                        .isEmpty()) {
            return Optional.of(
                    backup.isEmpty()
                            ? "There is no QuorumBackup %s in this namespace".formatted(it.backup())
                            : "The QuorumBackup %s has failed, and holds nothing".formatted(it.backup()));
        }
        if (backup.filter(BackupState::isWithdrawn).isPresent()
                && seed().flatMap(SeedSteps::job).isEmpty()) {
            return Optional.of("Retention is deleting the QuorumBackup %s. Name another in spec.restore"
                    .formatted(backup.get().name()));
        }
        JobOutcome outcome = read().flatMap(cluster.observation()::job)
                .map(JobState::outcome)
                .orElse(null);
        if (outcome instanceof JobOutcome.Unusable) {
            return Optional.of("The backup %s is unfit: %s. Name another in spec.restore"
                    .formatted(source().orElseThrow().describe(), outcome.cause()));
        }
        BackupFeasibility feasibility = new BackupFeasibility(cluster.spec().profile());
        Optional<Version> version = cluster.spec().version();
        return feasibility
                .toRestoring(version)
                .or(() -> backup.flatMap(it -> it.status().contents())
                        .flatMap(
                                it -> feasibility.toRestoring(version, it.engine(), Version.parse(it.engineVersion()))))
                .or(() -> outcome instanceof JobOutcome.BackupRead it
                        ? feasibility.toRestoring(version, it.engine(), Version.parse(it.engineVersion()))
                        : Optional.empty())
                .map(Object::toString);
    }

    private Optional<DataSource> source() {
        if (named instanceof RestoreSource.Stored stored) {
            return Optional.of(new DataSource.Stored(stored.location(), ""));
        }
        return cluster.observation()
                .backups()
                .toRestore()
                .map(BackupState::status)
                .flatMap(status -> status.contents()
                        .flatMap(contents -> status.start()
                                .map(start -> new DataSource.Stored(start.location(), contents.sha256()))));
    }

    /** Read again for another spec, whose placement or memory may be what the last Job lacked. */
    private Optional<JobOrder.Read> read() {
        return source().map(it -> new JobOrder.Read(it, cluster.targetRevision()));
    }

    private Optional<SeedSteps> seed() {
        return read().flatMap(read ->
                cluster.observation().job(read).map(JobState::outcome).orElse(null)
                                instanceof JobOutcome.BackupRead found
                        ? Optional.of(new SeedSteps(cluster, read.source(), found.position()))
                        : Optional.empty());
    }
}
