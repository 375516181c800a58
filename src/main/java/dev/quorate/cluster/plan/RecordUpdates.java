package dev.quorate.cluster.plan;

import dev.quorate.cluster.adoption.AdoptionUpdates;
import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.MemberRecord.Stage;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.StorageHealth;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Brings the record up to what has been observed. Nothing else is decided until the two agree. */
final class RecordUpdates {
    /** Less than the disruption Lease lasts, so that no eviction can have taken it since. */
    private static final Duration SURELY_OWN_TURN = Duration.ofSeconds(45);

    private final ClusterFacts cluster;
    private final List<String> announcements = new ArrayList<>();

    private RecordUpdates(ClusterFacts cluster) {
        this.cluster = cluster;
    }

    static Optional<Decision> next(ClusterFacts cluster) {
        RecordUpdates updates = new RecordUpdates(cluster);
        ClusterRecord updated = updates.updated();
        if (updated.equals(cluster.record())) {
            return Optional.empty();
        }
        return Optional.of(
                updates.announcements.isEmpty()
                        ? Decision.Step.recordOnly("", updated)
                        : Decision.Step.recordOnly(
                                String.join("; ", updates.announcements), updated.progressedAt(cluster.now())));
    }

    private ClusterRecord updated() {
        ClusterRecord record = cluster.record();
        if (!record.founded() && cluster.hasMembership() && !cluster.members().isEmpty()) {
            announcements.add("The cluster is founded");
            record = record.asFounded();
        }
        if (cluster.inFlight().filter(this::isOver).isPresent()) {
            record = record.withInFlight(null);
        }
        for (MemberRecord member : cluster.record().members()) {
            MemberRecord seen = withEngineId(withPod(withMembership(withClaim(member))));
            record = seen.replicasToMove() < member.replicasToMove()
                    ? record.with(seen).progressedAt(cluster.now())
                    : record.with(seen);
        }
        Optional<Adoption> adoption = cluster.adoption().map(it -> AdoptionUpdates.of(cluster, it, announcements::add));
        record = adoption.map(record::with).orElse(record);
        String clusterName = cluster.observation().desired().name();
        for (String unknown : cluster.unknownMembers()) {
            OptionalInt number = MemberRecord.numberOf(clusterName, unknown);
            if (number.isPresent() && number.getAsInt() < cluster.record().nextNumber()) {
                // An addition that landed after its member was given up.
                record = record.with(MemberRecord.pending(unknown, Stage.LEAVING, cluster.targetRevision()));
            } else if (cluster.observation().claims().containsKey(unknown)) {
                // The record comes from a backup that is older than this member.
                record = record.with(announced(
                        MemberRecord.pending(unknown, Stage.LEARNING, cluster.targetRevision()), "is adopted"));
            }
        }
        Set<String> used = new HashSet<>(Set.of(cluster.targetRevision()));
        record.members().forEach(member -> used.add(member.revision()));
        cluster.observation().pods().values().forEach(pod -> used.add(pod.revision()));
        return record.keepingRevisions(used);
    }

    private MemberRecord withClaim(MemberRecord member) {
        ClaimState claim = cluster.observation().claims().get(member.name());
        return claim != null && (member.claimUid().isEmpty() || (claim.restored() && member.stage() != Stage.GONE))
                ? member.withClaim(claim.uid())
                : member;
    }

    private MemberRecord withEngineId(MemberRecord member) {
        return cluster.entry(member.name())
                .map(entry -> member.listedAs(
                        member.engineId().isEmpty() ? entry.id() : member.engineId(),
                        entry.departing().orElse(0)))
                .orElse(member);
    }

    private MemberRecord withMembership(MemberRecord member) {
        if (!cluster.hasMembership()) {
            return member;
        }
        Optional<MemberEntry> entry = cluster.entry(member.name());
        if (entry.isEmpty()) {
            // One that claims to be caught up all the same may be right, and the membership another cluster's.
            boolean contradicts = member.stage() == Stage.VOTING
                    && cluster.report(member.name())
                            .filter(EngineView.Report::caughtUp)
                            .isPresent();
            return member.isListed() && !contradicts ? announced(member.withStage(Stage.GONE), "has left") : member;
        }
        if (member.stage() == Stage.GONE
                || (member.stage() != Stage.LEAVING && entry.get().departing().isPresent())) {
            return member.withStage(Stage.LEAVING);
        }
        if (entry.get().departing().isEmpty() && cluster.wasAsked(EngineCall.RECALL, member.name())) {
            return announced(member.withStage(Stage.VOTING), "stays after all");
        }
        if (member.isJoining() && entry.get().voter()) {
            return announced(member.withStage(Stage.VOTING), "votes");
        }
        return member.stage() == Stage.NEW ? announced(member.withStage(Stage.LEARNING), "is learning") : member;
    }

    private MemberRecord withPod(MemberRecord member) {
        Optional<PodState> pod = cluster.pod(member.name()).filter(it -> !it.isTerminating());
        if (pod.isEmpty() || cluster.isBeingRestarted(member.name())) {
            return member;
        }
        String revision = pod.get().revision();
        if (!revision.equals(member.revision())) {
            // Its replacement was recorded and then did not happen.
            return cluster.record().revisions().containsKey(revision) ? member.unverifiedAt(revision) : member;
        }
        return !member.verified() && cluster.isHealthy(member.name())
                ? announced(member.verifiedAt(cluster.record().valuesOf(member).version()), "is healthy")
                : member;
    }

    private boolean isOver(InFlightStep step) {
        boolean expired =
                cluster.now().isAfter(step.since().plus(cluster.traits().changeTimeout()));
        EngineCall call = step.call();
        if (call == null) {
            return expired
                    || !cluster.hasPod(step.member(), step.podUid())
                    || cluster.podIs(step.member(), PodState.Phase.TERMINATING);
        }
        if (call == EngineCall.DEFRAGMENT) {
            // Its operation concludes it, and the engine may go on long after the call has timed out.
            boolean awaited = ClusterOperation.running(cluster).orElse(null) instanceof DefragmentOperation
                    && cluster.runs(step.member());
            return expired
                    && !(awaited
                            && (step.isOpen()
                                    || cluster.now().isBefore(step.since().plus(SURELY_OWN_TURN))));
        }
        Optional<MemberEntry> entry = cluster.entry(step.member());
        boolean landed = switch (call) {
            case ADD -> entry.isPresent();
            case PROMOTE -> entry.map(MemberEntry::voter).orElse(true);
            case REMOVE -> entry.isEmpty();
            case HAND_OVER -> cluster.leads(step.member());
            case RECALL -> cluster.replicasToMove(step.member()).isEmpty();
            case INITIATE, DEFRAGMENT -> true;
            case CLEAR_ALARM -> !cluster.data().has(StorageHealth.Cause.QUOTA);
            case HOLD_FORMAT, RELEASE_FORMAT ->
                cluster.observation()
                        .engine()
                        .format()
                        .filter(it -> it.held() == (call == EngineCall.HOLD_FORMAT))
                        .isPresent();
        };
        // Only a quorum can say that a change of membership did not happen.
        return (cluster.hasMembership() && landed)
                || (expired
                        && (cluster.hasMembership()
                                || !step.isOpen()
                                || call == EngineCall.HAND_OVER
                                || call == EngineCall.INITIATE));
    }

    private MemberRecord announced(MemberRecord member, String what) {
        announcements.add(member.name() + " " + what);
        return member;
    }
}
