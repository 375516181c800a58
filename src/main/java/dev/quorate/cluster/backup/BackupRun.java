package dev.quorate.cluster.backup;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.LostQuorum;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.Backups;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.model.change.BackupFeasibility;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Takes one backup from its request to its end. Its place is in its status before its Job is made, so a second Job would write to the same. */
record BackupRun(ClusterFacts cluster, BackupState backup) {
    static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final int LONGEST_NAME = 200;
    private static final int UID_LENGTH = 8;

    static Stream<Step> steps(ClusterFacts cluster) {
        return cluster.observation().backups().named().stream()
                .filter(BackupState::isUnfinished)
                .map(it -> new BackupRun(cluster, it))
                .flatMap(run -> run.backup.status().start().map(run::follow).orElseGet(run::begin).stream());
    }

    static Step fail(BackupState backup, String cause, Instant now) {
        return Step.acting(
                "The backup %s has failed: %s".formatted(backup.name(), cause),
                new Action.ReportBackup(backup, backup.status().failed(cause, now)));
    }

    static Optional<Step> say(BackupState backup, String message) {
        return backup.status().message().equals(message)
                ? Optional.empty()
                : Optional.of(Step.acting(
                        "", new Action.ReportBackup(backup, backup.status().saying(message))));
    }

    private Optional<Step> begin() {
        Optional<BackupFeasibility.Objection> unsupported =
                new BackupFeasibility(cluster.spec().profile()).toBackingUp();
        if (unsupported.isPresent()) {
            return fail(unsupported.get().toString());
        }
        if (obstacle().isPresent()) {
            return await(obstacle().orElseThrow());
        }
        DesiredCluster desired = cluster.observation().desired();
        if (desired.refusal().isEmpty()
                && !desired.spec().paused()
                && !desired.spec().backup().equals(cluster.spec().backup())) {
            return await("The change of spec.backup has not been accepted yet");
        }
        Optional<String> ahead = ahead();
        if (ahead.isPresent()) {
            return say(backup, "Queued behind " + ahead.get());
        }
        // With the UID, a QuorumBackup that is made again under its old name overwrites nothing.
        String file = "%s-%s.tar".formatted(first(LONGEST_NAME, backup.name()), first(UID_LENGTH, backup.uid()));
        BackupState.Start start = new BackupState.Start(
                cluster.now(),
                cluster.spec().backup().locationOf(desired.namespace(), desired.name(), file),
                cluster.observation().backups().clusterId());
        return Optional.of(Step.acting("", new Action.ReportBackup(backup, BackupState.Status.running(start))));
    }

    private Optional<Step> follow(BackupState.Start start) {
        if (!start.clusterId().equals(cluster.observation().backups().clusterId())) {
            return fail("The cluster that it was begun for is gone");
        }
        JobOrder order = new JobOrder.Backup(backup.uid(), start.location(), sources());
        JobState job = cluster.observation().job(order).orElse(null);
        if (job == null) {
            Action run = new Action.RunJob(order);
            String refusal = cluster.observation().refusals().get(run);
            return refusal != null
                    ? fail(refusal)
                    : obstacle()
                            .map(this::await)
                            .orElse(Optional.of(
                                    Step.acting("Back up to " + start.location().url(), run)));
        }
        if (job.outcome() instanceof JobOutcome.BackupRead it) {
            BackupState.Contents contents = new BackupState.Contents(
                    it.engine(), it.engineVersion(), it.position().text(), it.bytes(), it.sha256());
            return Optional.of(Step.acting(
                    "The backup %s has succeeded, at %s".formatted(backup.name(), contents.position()),
                    new Action.ReportBackup(backup, backup.status().succeeded(contents, cluster.now()))));
        }
        String cause = job.outcome().cause();
        if (job.outcome() instanceof JobOutcome.Starting && job.hasStoodFor(LONGEST_WAIT, cluster.now())) {
            return fail("Its Job has not started" + job.obstacle());
        }
        String sentence = cause.isEmpty() ? "" : Character.toUpperCase(cause.charAt(0)) + cause.substring(1);
        return job.outcome().isFinal() ? fail(sentence) : say(backup, sentence);
    }

    private Optional<Step> await(String obstacle) {
        boolean hopeless = cluster.spec().stopped()
                || LostQuorum.in(cluster)
                || cluster.now().isAfter(backup.created().plus(LONGEST_WAIT));
        return hopeless ? fail(obstacle) : say(backup, obstacle);
    }

    private Optional<String> obstacle() {
        if (cluster.spec().stopped()) {
            return Optional.of("The cluster is stopped");
        }
        if (!cluster.record().founded() || !cluster.hasMembership()) {
            return Optional.of("No quorum answers");
        }
        return sources().isEmpty() ? Optional.of("No healthy voter is known to hold the right data") : Optional.empty();
    }

    /** A claim may not be mountable twice, and a defragmentation would stall on a member that is being copied. */
    private Optional<String> ahead() {
        Backups backups = cluster.observation().backups();
        boolean pruning = cluster.observation().jobs().entrySet().stream()
                .anyMatch(it -> JobOrder.Kind.PRUNE.isOf(it.getKey())
                        && !it.getValue().outcome().isFinal());
        boolean defragmenting = cluster.inFlight()
                .filter(it -> it.call() == EngineCall.DEFRAGMENT && it.isOpen())
                .isPresent();
        return backups.running()
                .or(() -> backups.named().stream()
                        .filter(BackupState::isUnfinished)
                        .findFirst())
                .filter(it -> !it.equals(backup))
                .map(BackupState::name)
                .or(() -> pruning
                        ? Optional.of("the deletion of an older backup")
                        : defragmenting ? Optional.of("a defragmentation") : Optional.empty());
    }

    /** With the release of each. */
    private Map<String, String> sources() {
        Map<String, String> versions = new TreeMap<>();
        cluster.votingMembers().stream()
                .filter(it -> cluster.isHealthyAndConsistent(it.name())
                        && !cluster.groups().isDisputed())
                .forEach(it ->
                        versions.put(it.name(), cluster.record().valuesOf(it).version()));
        return versions;
    }

    private Optional<Step> fail(String cause) {
        return Optional.of(fail(backup, cause, cluster.now()));
    }

    private static String first(int length, String text) {
        return text.substring(0, Math.min(length, text.length()));
    }
}
