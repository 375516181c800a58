package dev.quorate.cluster.seed;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.MemberNames;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.JobState;
import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Seeding;
import java.util.List;
import java.util.Optional;

/**
 * Gives a new member a copy of chosen data, on a claim of its own. The source is only read, and all of this can be given up until the
 * founder is recorded as the only member.
 */
record SeedSteps(ClusterFacts cluster, DataSource source, Position position) {
    /** Nothing until the founder has its claim. */
    Optional<JobOrder> order() {
        return founder()
                .filter(it -> !it.claimUid().isEmpty())
                .map(it -> new JobOrder.Seed(source, position, it.name(), it.claimUid()));
    }

    Optional<JobState> job() {
        return order().flatMap(cluster.observation()::job);
    }

    /**
     * A Job that has failed is left to the caller.
     *
     * @param emptied the members whose claims may go, since they hold nothing
     */
    Decision next(List<MemberRecord> emptied) {
        MemberRecord founder = founder().orElse(null);
        if (founder == null) {
            return beginFounder();
        }
        if (founder.claimUid().isEmpty()) {
            return Step.acting("Create the claim of " + founder.name(), new Action.CreateClaim(founder.name()));
        }
        String work = "the data of %s to %s".formatted(source.describe(), founder.name());
        JobState job = job().orElse(null);
        if (job == null) {
            return Step.acting("Copy " + work, new Action.RunJob(order().orElseThrow()));
        }
        if (!(job.outcome() instanceof JobOutcome.Done)) {
            return new Decision.Wait("Copying " + work + job.obstacle());
        }
        ClusterRecord record = cluster.record().progressedAt(cluster.now());
        for (MemberRecord member : emptied) {
            record = record.with(member.withStage(MemberRecord.Stage.GONE));
        }
        return Step.recordThenAct(
                "Found the cluster on %s alone, with the data of %s at %s"
                        .formatted(founder.name(), source.describe(), position.text()),
                record.foundedOn(founder),
                new Action.CreatePod(founder.name(), true));
    }

    private Decision beginFounder() {
        String name = MemberNames.free(cluster, cluster.record());
        return Step.recordOnly(
                "Begin a new founder, %s, from %s at %s".formatted(name, source.describe(), position.text()),
                cluster.record()
                        .progressedAt(cluster.now())
                        .withSeeding(new Seeding(name, source.describe(), position))
                        .with(MemberRecord.pending(name, MemberRecord.Stage.SEEDING, cluster.targetRevision())));
    }

    /** One that was begun on other data, for another spec or on a claim that it cannot keep is replaced, so that no two Jobs write to one claim. */
    private Optional<MemberRecord> founder() {
        return cluster.record()
                .pendingFounder()
                .filter(it -> new Seeding(it.name(), source.describe(), position)
                        .equals(cluster.record().seeding()))
                .filter(it -> it.revision().equals(cluster.targetRevision())
                        && !cluster.spec().isOffline(it.name()))
                .filter(it -> it.claimUid().isEmpty()
                        || (cluster.canRestart(it)
                                && !cluster.hasWrongClaim(it)
                                && !cluster.claim(it)
                                        .orElseThrow()
                                        .requested()
                                        .isBelow(cluster.spec().storage())));
    }
}
