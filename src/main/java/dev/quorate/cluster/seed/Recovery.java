package dev.quorate.cluster.seed;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.MemberNames;
import dev.quorate.cluster.facts.PodRemoval;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.OperationRequest.Outcome;
import dev.quorate.cluster.state.RunningOperation;
import dev.quorate.cluster.state.Seeding;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Rebuilds a cluster that has lost its quorum: stops every member, reads each volume, copies the newest to a new founder, and fences the rest.
 * The founder has a new identity, so no old member can join it or be taken for it. No old volume is written to.
 */
public record Recovery(ClusterFacts cluster, RunningOperation operation) {
    private static final JobOutcome NOT_BEGUN = new JobOutcome.Starting("", false);

    /** Why it ends, with the old members as they were. */
    public record Failure(Outcome outcome, String message) {}

    public static Optional<Recovery> of(ClusterFacts cluster) {
        return Optional.ofNullable(cluster.record().operation())
                .filter(it -> cluster.record().isRecovering())
                .map(it -> new Recovery(cluster, it));
    }

    public Decision next() {
        Optional<Decision> stop = PodRemoval.of(cluster.observation().pods());
        if (stop.isPresent()) {
            return stop.get() instanceof Wait wait && cluster.isOverdue()
                    ? new Wait(wait.describe()
                            + ". If its node is gone for good, delete the Node or force the pod's deletion")
                    : stop.get();
        }
        Optional<JobOrder.Read> unread = reads().filter(
                        read -> cluster.observation().job(read).isEmpty()
                                && (cluster.record().seeding() == null))
                .findFirst();
        if (unread.isPresent()) {
            return Step.acting(
                    "Read how far the data of %s has come".formatted(memberOf(unread.get())),
                    new Action.RunJob(unread.get()));
        }
        return seed().map(seed -> seed.next(emptied()))
                .orElseGet(() -> new Wait("Reading "
                        + candidates()
                                .filter(this::isAwaited)
                                .map(read -> memberOf(read)
                                        + cluster.observation()
                                                .job(read)
                                                .map(job -> neverStarts(job) ? ": " + delayOf(read) : job.obstacle())
                                                .orElse(""))
                                .collect(Collectors.joining("; "))));
    }

    /** What keeps it from beginning, as from going on. */
    public Optional<Failure> obstacle() {
        if (cluster.hasMembership()) {
            return Optional.of(new Failure(Outcome.QUORUM_ANSWERS, "A quorum answers, so there is nothing to recover"));
        }
        Optional<MemberRecord> lastCopy = cluster.members().stream()
                .filter(cluster::podHoldsLastCopy)
                .filter(it -> cluster.runs(it.name()))
                .filter(it -> operation.member().isEmpty() || operation.member().equals(it.name()))
                .findFirst();
        if (lastCopy.isPresent()) {
            return Optional.of(new Failure(
                    Outcome.RECOVERY_FAILED,
                    "The claim of %s is being deleted, so stopping its pod would destroy data that may be the newest. Copy that out and delete the pod, or name another member"
                            .formatted(lastCopy.get().name())));
        }
        return candidates().findAny().isPresent() ? Optional.empty() : Optional.of(noSurvivor());
    }

    public Optional<Failure> failure() {
        return obstacle().or(() -> cluster.record().seeding() == null ? failureToRead() : failureToCopy());
    }

    /** Without the reading of the survivor that was chosen, whose pod a mesh may keep running on the volume. */
    Stream<JobOrder> orders() {
        Seeding chosen = cluster.record().seeding();
        return Stream.concat(
                reads().filter(read -> chosen == null || !memberOf(read).equals(chosen.source())),
                seed().flatMap(SeedSteps::order).stream());
    }

    /** A Job that broke down says nothing of the volume, which may hold the newest data. */
    private Optional<Failure> failureToRead() {
        return candidates()
                .filter(read -> outcomeOf(read) instanceof JobOutcome.Failed)
                .findFirst()
                .map(read -> new Failure(
                        Outcome.RECOVERY_FAILED,
                        "The data of %s could not be read: %s. Try again, or name another member"
                                .formatted(memberOf(read), outcomeOf(read).cause())))
                .or(this::unreachable)
                .or(() -> candidates().noneMatch(this::isAwaited) && seed().isEmpty()
                        ? Optional.of(noSurvivor())
                        : Optional.empty());
    }

    /** Only a person can give up a volume that was never read. With no other to name, there is nothing to do but wait. */
    private Optional<Failure> unreachable() {
        List<JobOrder.Read> awaited = candidates().filter(this::isAwaited).toList();
        if (awaited.isEmpty()
                || !awaited.stream()
                        .allMatch(read -> cluster.observation()
                                .job(read)
                                .filter(this::neverStarts)
                                .isPresent())) {
            return Optional.empty();
        }
        return newest().map(other -> new Failure(
                Outcome.RECOVERY_FAILED,
                "The data of %s cannot be reached, and may be the newest. To give it up, ask again with the member %s, whose data is at %s"
                        .formatted(
                                awaited.stream()
                                        .map(read -> memberOf(read) + " (" + delayOf(read) + ")")
                                        .collect(Collectors.joining(" and ")),
                                other.source().describe(),
                                other.position().text())));
    }

    private String delayOf(JobOrder order) {
        return outcomeOf(order).cause().isEmpty()
                ? "its Job does not start, so its volume may not mount"
                : outcomeOf(order).cause();
    }

    private Optional<Failure> failureToCopy() {
        String source = Objects.requireNonNull(cluster.record().seeding()).source();
        Optional<String> cause = seed().isEmpty()
                ? Optional.of("its claim is gone")
                : seed().flatMap(SeedSteps::job).flatMap(this::failureOfCopy);
        return cause.map(it -> new Failure(
                Outcome.RECOVERY_FAILED,
                "The data of %s could not be copied: %s. Try again, or name another member".formatted(source, it)));
    }

    private Optional<String> failureOfCopy(JobState job) {
        if (neverStarts(job) && job.outcome() instanceof JobOutcome.Starting it && it.unschedulable()) {
            return Optional.of(it.cause() + ". One node must be able to mount both its claim and a new one");
        }
        return Optional.of(job.outcome())
                .filter(it -> it.isFinal() && !(it instanceof JobOutcome.Done))
                .map(JobOutcome::cause);
    }

    private Failure noSurvivor() {
        String found = candidates()
                .map(read -> memberOf(read) + ": "
                        + (outcomeOf(read) instanceof JobOutcome.VolumeEmpty
                                ? "its volume is empty"
                                : outcomeOf(read).cause()))
                .collect(Collectors.joining("; "));
        List<String> others = Stream.concat(
                        cluster.voters().stream().filter(cluster::hasDiverged),
                        MemberNames.withKeptClaims(cluster).stream())
                .filter(it -> operation.member().isEmpty())
                .toList();
        return new Failure(
                Outcome.NO_SURVIVOR,
                (operation.member().isEmpty()
                                ? "No voter has data to start from"
                                : operation.member() + " has no data to start from")
                        + (found.isEmpty() ? "" : " (" + found + ")") + ". Restore a backup to a new cluster"
                        + (others.isEmpty()
                                ? ""
                                : ", or name one of %s, whose data has diverged or is from before the last recovery"
                                        .formatted(String.join(", ", others))));
    }

    /** Of the survivor that was chosen or, once all have answered, the newest. Of equals, the first. */
    private Optional<SeedSteps> seed() {
        Seeding chosen = cluster.record().seeding();
        if (chosen != null) {
            return reads().filter(read -> memberOf(read).equals(chosen.source()))
                    .findFirst()
                    .map(read -> new SeedSteps(cluster, read.source(), chosen.position()));
        }
        return candidates().anyMatch(this::isAwaited) ? Optional.empty() : newest();
    }

    private Optional<SeedSteps> newest() {
        return candidates()
                .flatMap(read -> outcomeOf(read) instanceof JobOutcome.VolumeRead it
                        ? Stream.of(new SeedSteps(cluster, read.source(), it.position()))
                        : Stream.empty())
                .max(Comparator.comparing(SeedSteps::position, Position.BY_AGE));
    }

    private boolean isAwaited(JobOrder.Read read) {
        return !outcomeOf(read).isFinal();
    }

    /** Its node or its disk may be gone, or only busy. */
    private boolean neverStarts(JobState job) {
        return job.outcome() instanceof JobOutcome.Starting
                && job.hasStoodFor(cluster.spec().progressDeadline(), cluster.now());
    }

    private List<MemberRecord> emptied() {
        return reads().filter(read -> outcomeOf(read) instanceof JobOutcome.VolumeEmpty)
                .flatMap(read -> cluster.record().member(memberOf(read)).stream())
                .toList();
    }

    /** Those that it may start from. */
    private Stream<JobOrder.Read> candidates() {
        return reads().filter(read -> operation.member().isEmpty()
                ? !cluster.hasDiverged(memberOf(read))
                : operation.member().equals(memberOf(read)));
    }

    /** Of every voter that has its claim, and of the member that is named. */
    private Stream<JobOrder.Read> reads() {
        Stream<String> voters = cluster.members().stream()
                .filter(it -> cluster.claim(it).isPresent()
                        && (cluster.votes(it.name()) || it.name().equals(operation.member())))
                .map(MemberRecord::name);
        return Stream.concat(
                        voters, MemberNames.withKeptClaims(cluster).stream().filter(operation.member()::equals))
                .flatMap(member -> Stream.ofNullable(
                                cluster.observation().claims().get(member))
                        .filter(claim -> claim.isBound() && !claim.terminating())
                        .map(claim -> new JobOrder.Read(
                                new DataSource.Survivor(member, claim.uid()),
                                operation.uid() + " " + cluster.targetRevision())));
    }

    private static String memberOf(JobOrder.Read read) {
        return read.source().describe();
    }

    private JobOutcome outcomeOf(JobOrder read) {
        return cluster.observation().job(read).map(JobState::outcome).orElse(NOT_BEGUN);
    }
}
