package dev.quorate.cluster.state;

import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.PodValues;
import dev.quorate.model.change.OperationType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What must outlast the operator, the status and the resource itself. It lives as long as the claims.
 *
 * @param owner the UID of the resource whose spec was last accepted
 * @param founded once true, no member may found a cluster again
 * @param nextNumber numbers are never used twice, so an empty disk never returns under an old identity
 * @param fencedBelow members with lower numbers are from before a recovery, and never run again
 * @param revisions the values of each revision that a member has
 * @param lastProgress when the cluster last came nearer to its goal
 */
public record ClusterRecord(
        String owner,
        Origin origin,
        ClusterSpec accepted,
        boolean founded,
        int nextNumber,
        int fencedBelow,
        List<MemberRecord> members,
        Map<String, PodValues> revisions,
        @Nullable InFlightStep inFlight,
        @Nullable RunningOperation operation,
        @Nullable Seeding seeding,
        @Nullable Adoption adoption,
        Instant lastProgress) {

    /**
     * How the cluster began.
     *
     * @param id which no earlier or later cluster of its name has, so that none takes another's backups for its own
     * @param restoredFrom empty if it began with no data
     */
    public record Origin(String id, String restoredFrom) {}

    public ClusterRecord {
        members = members.stream()
                .sorted(Comparator.comparingInt(MemberRecord::number))
                .toList();
        revisions = Collections.unmodifiableMap(new TreeMap<>(revisions));
    }

    public static ClusterRecord initial(String owner, ClusterSpec spec, Instant now) {
        Origin origin = new Origin(owner + "-" + now.getEpochSecond(), "");
        return new ClusterRecord(owner, origin, spec, false, 0, 0, List.of(), Map.of(), null, null, null, null, now)
                .accepting(owner, spec);
    }

    public Optional<MemberRecord> member(String name) {
        for (MemberRecord member : members) {
            if (member.name().equals(name)) {
                return Optional.of(member);
            }
        }
        return Optional.empty();
    }

    public PodValues valuesOf(MemberRecord member) {
        return Objects.requireNonNull(revisions.get(member.revision()), () -> "no revision for " + member.name());
    }

    /** Whether clients are sent to it. None are until founding is over, so no write rests on a founding that may be redone. */
    public boolean serves(MemberRecord member) {
        return founded && member.stage() == MemberRecord.Stage.VOTING;
    }

    public ClusterRecord withInFlight(@Nullable InFlightStep step) {
        return edit(draft -> draft.inFlight = step);
    }

    public ClusterRecord accepting(String newOwner, ClusterSpec spec) {
        Map<String, PodValues> more = new TreeMap<>(revisions);
        more.putIfAbsent(spec.revision(), spec.pods());
        return edit(draft -> {
            draft.owner = newOwner;
            draft.accepted = spec;
            draft.revisions = more;
        });
    }

    /** Adds the member, or replaces what was known of it. */
    public ClusterRecord with(MemberRecord member) {
        if (member.number() < nextNumber && members.contains(member)) {
            return this;
        }
        List<MemberRecord> all = new ArrayList<>(without(member.name()).members);
        all.add(member);
        return edit(draft -> {
            draft.members = all;
            draft.nextNumber = Math.max(nextNumber, member.number() + 1);
        });
    }

    public ClusterRecord without(String name) {
        return edit(draft -> draft.members =
                members.stream().filter(it -> !it.name().equals(name)).toList());
    }

    public ClusterRecord keepingRevisions(Set<String> used) {
        Map<String, PodValues> kept = new TreeMap<>(revisions);
        kept.keySet().retainAll(used);
        return edit(draft -> draft.revisions = kept);
    }

    public ClusterRecord withOperation(@Nullable RunningOperation newOperation) {
        return edit(draft -> draft.operation = newOperation);
    }

    public ClusterRecord asFounded() {
        return edit(draft -> draft.founded = true);
    }

    /** Whether the members are held stopped for a recovery that can still be given up. */
    public boolean isRecovering() {
        return runsRecover() && (seeding == null || pendingFounder().isPresent());
    }

    private boolean runsRecover() {
        return operation != null && operation.type() == OperationType.RECOVER;
    }

    /** The one whose claim is being filled. */
    public Optional<MemberRecord> pendingFounder() {
        return members.stream()
                .filter(it -> it.stage() == MemberRecord.Stage.SEEDING)
                .findFirst();
    }

    /** A pending founder of an earlier choice is given up. */
    public ClusterRecord withSeeding(@Nullable Seeding choice) {
        return edit(draft -> {
            draft.seeding = choice;
            draft.members = members.stream()
                    .map(it -> it.stage() == MemberRecord.Stage.SEEDING ? it.withStage(MemberRecord.Stage.GONE) : it)
                    .toList();
        });
    }

    /** The point of no return: the seeded founder becomes the only member. It counts as having served, so that it never starts without its data. */
    public ClusterRecord foundedOn(MemberRecord founder) {
        MemberRecord voter = founder.withStage(MemberRecord.Stage.VOTING)
                .verifiedAt(valuesOf(founder).version())
                .unverifiedAt(founder.revision());
        return edit(draft -> {
                    draft.origin = founded
                            ? origin
                            : new Origin(
                                    origin.id(),
                                    accepted.restore().orElseThrow().describe());
                    draft.founded = true;
                    draft.fencedBelow = founder.number();
                    draft.members = members.stream()
                            .filter(it -> it.stage() == MemberRecord.Stage.GONE)
                            .toList();
                    draft.inFlight = null;
                    draft.seeding = runsRecover() ? seeding : null;
                })
                .with(voter);
    }

    /** It counts as founded from here on, so that no member ever starts a cluster of its own. */
    public ClusterRecord adopting(Adoption begun, int firstNumber) {
        return edit(draft -> {
            draft.adoption = begun;
            draft.founded = true;
            draft.nextNumber = Math.max(nextNumber, firstNumber);
        });
    }

    public ClusterRecord with(Adoption newer) {
        return edit(draft -> draft.adoption = newer);
    }

    /** As before the adoption began. */
    public ClusterRecord withdrawn() {
        return edit(draft -> {
            draft.adoption = null;
            draft.founded = false;
            draft.inFlight = null;
        });
    }

    /** Whether the membership may hold pods of a StatefulSet that still have their votes. */
    public boolean isAdopting() {
        return adoption != null && adoption.isUnderWay();
    }

    /**
     * Whether pods are given the resource as their owner. A deletion that waits for an adoption must neither have the garbage collector take
     * them, nor undo their orphaning.
     */
    public boolean ownsPods(boolean deleting) {
        return adoption == null || !(deleting || adoption.isUnderWay());
    }

    /** Whether it is to be founded by an adoption that has not begun. */
    public boolean awaitsAdoption() {
        return !founded && accepted.adopt().isPresent();
    }

    public ClusterRecord progressedAt(Instant now) {
        return edit(draft -> draft.lastProgress = now);
    }

    private ClusterRecord edit(Consumer<Draft> change) {
        Draft it = new Draft();
        change.accept(it);
        return new ClusterRecord(
                it.owner,
                it.origin,
                it.accepted,
                it.founded,
                it.nextNumber,
                it.fencedBelow,
                it.members,
                it.revisions,
                it.inFlight,
                it.operation,
                it.seeding,
                it.adoption,
                it.lastProgress);
    }

    private final class Draft {
        String owner = owner();
        Origin origin = origin();
        ClusterSpec accepted = accepted();
        boolean founded = founded();
        int nextNumber = nextNumber();
        int fencedBelow = fencedBelow();
        List<MemberRecord> members = members();
        Map<String, PodValues> revisions = revisions();

        @Nullable
        InFlightStep inFlight = inFlight();

        @Nullable
        RunningOperation operation = operation();

        @Nullable
        Seeding seeding = seeding();

        @Nullable
        Adoption adoption = adoption();

        Instant lastProgress = lastProgress();
    }

    /** How many members of its own it should have now. An adoption keeps enough that an old one can stop at no cost. */
    public int wantedMembers() {
        if (adoption == null || !adoption.isUnderWay()) {
            return accepted.replicas();
        }
        return adoption.stage() == Adoption.Stage.WITHDRAWING
                ? 0
                : Math.max(1, adoption.votersToRetire() - adoption.remaining().size());
    }
}
