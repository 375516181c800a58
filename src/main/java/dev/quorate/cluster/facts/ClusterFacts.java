package dev.quorate.cluster.facts;

import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.Predecessor;
import dev.quorate.cluster.state.StorageHealth;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** An observation that has a record, and the facts about each member that follow from it. */
public final class ClusterFacts {
    private final Observation observation;
    private final ClusterRecord record;
    private final String targetRevision;
    private final List<MemberRecord> members;
    private final Map<String, MemberEntry> entries = new HashMap<>();
    private final Optional<List<MemberEntry>> membership;
    private final List<String> oldMembers;
    private final List<String> voters;
    private final Optional<String> leader;
    private final DataGroups groups;

    public ClusterFacts(Observation observation, ClusterRecord record) {
        this.observation = observation;
        this.record = record;
        this.targetRevision = record.accepted().revision();
        this.members = record.members().stream().filter(MemberRecord::isMember).toList();
        // Where the log holds the membership, nobody forgets it: new members that it lacks were removed.
        boolean newMembersMissed =
                !observation.traits().hasLearners() && members.stream().anyMatch(record::serves);
        this.membership = observation
                .engine()
                .membership()
                .filter(listed -> adoption()
                        .filter(it -> it.isOvertaken(listed, newMembersMissed))
                        .isEmpty());
        entries().forEach(entry -> entries.putIfAbsent(entry.member(), entry));
        this.oldMembers = adoption().stream()
                .flatMap(it -> it.members().stream())
                .filter(Adoption.OldMember::listed)
                .map(Adoption.OldMember::name)
                .toList();
        this.voters = findVoters();
        this.leader = findLeader();
        this.groups = new DataGroups(this);
    }

    /** Once the pods of these members have been deleted. */
    public ClusterFacts withPodsDeleted(Set<String> stopped) {
        return stopped.isEmpty() ? this : new ClusterFacts(observation.withPodsDeleted(stopped), record);
    }

    public Observation observation() {
        return observation;
    }

    public ClusterRecord record() {
        return record;
    }

    /** The newest revision. */
    public String targetRevision() {
        return targetRevision;
    }

    public Instant now() {
        return observation.now();
    }

    public EngineTraits traits() {
        return observation.traits();
    }

    public ClusterSpec spec() {
        return record.accepted();
    }

    /** Without those that have left, and a founder that is pending. */
    public List<MemberRecord> members() {
        return members;
    }

    public Optional<Adoption> adoption() {
        return Optional.ofNullable(record.adoption());
    }

    /** The pods of an adopted StatefulSet that the engine listed when last asked. */
    public List<String> oldMembers() {
        return oldMembers;
    }

    public Optional<InFlightStep> inFlight() {
        return Optional.ofNullable(record.inFlight());
    }

    /** Whether the step in flight is this call, for this member. */
    public boolean wasAsked(EngineCall call, String member) {
        return inFlight()
                .filter(it -> it.call() == call && it.member().equals(member))
                .isPresent();
    }

    /** Whether the step in flight is the deletion of its pod. */
    public boolean isBeingRestarted(String member) {
        return inFlight().filter(step -> step.deletesPodOf(member)).isPresent();
    }

    public Optional<PodState> pod(String member) {
        PodState own = observation.pods().get(member);
        return own == null ? observation.predecessor().pod(member).map(Predecessor.OldPod::state) : Optional.of(own);
    }

    public Optional<ClaimState> claim(MemberRecord member) {
        return Optional.ofNullable(observation.claims().get(member.name()))
                .filter(claim -> claim.uid().equals(member.claimUid()));
    }

    public Optional<Report> report(String member) {
        return Optional.ofNullable(observation.engine().reports().get(member));
    }

    public boolean hasMembership() {
        return membership.isPresent();
    }

    /** Whether old members answer as a quorum that is not this cluster's. */
    public boolean hasSecondQuorum() {
        return membership.isEmpty() && observation.engine().membership().isPresent();
    }

    List<MemberEntry> entries() {
        return membership.orElse(List.of());
    }

    public Optional<MemberEntry> entry(String member) {
        return Optional.ofNullable(entries.get(member));
    }

    /** The engine's word, or without a quorum to give it, everyone who may be one. */
    public List<String> voters() {
        return voters;
    }

    private List<String> findVoters() {
        return hasMembership()
                ? entries().stream()
                        .filter(MemberEntry::voter)
                        .map(MemberEntry::member)
                        .sorted()
                        .toList()
                : Stream.concat(
                                oldMembers.stream(),
                                members().stream().filter(this::mayVote).map(MemberRecord::name))
                        .toList();
    }

    private boolean mayVote(MemberRecord member) {
        EngineCall grantsVote = traits().hasLearners() ? EngineCall.PROMOTE : EngineCall.ADD;
        return !member.isJoining()
                || (traits().joinsOnStart() && runs(member.name()))
                || wasAsked(grantsVote, member.name());
    }

    /** How much it has yet to give away, if the engine is removing it. */
    public OptionalLong replicasToMove(String member) {
        return entry(member).map(MemberEntry::departing).orElse(OptionalLong.empty());
    }

    public boolean votes(String member) {
        return voters().contains(member);
    }

    /** The members that vote, in the order of their numbers. */
    public List<MemberRecord> votingMembers() {
        return members.stream().filter(it -> votes(it.name())).toList();
    }

    /** Entries of the membership that the operator never made. */
    public List<String> unknownMembers() {
        return entries().stream()
                .map(MemberEntry::member)
                .filter(name -> record.member(name).isEmpty()
                        && adoption().flatMap(it -> it.member(name)).isEmpty())
                .toList();
    }

    public Optional<String> leader() {
        return leader;
    }

    private Optional<String> findLeader() {
        List<String> leaders = Stream.concat(
                        oldMembers.stream(), members().stream().map(MemberRecord::name))
                .filter(name ->
                        report(name).filter(it -> it.leader() && it.caughtUp()).isPresent())
                .toList();
        return leaders.size() == 1 ? Optional.of(leaders.get(0)) : Optional.empty();
    }

    public boolean leads(String member) {
        return leader().equals(Optional.of(member));
    }

    public boolean runs(String member) {
        return pod(member).filter(PodState::runs).isPresent();
    }

    boolean exitedWith(String member, PodState.ExitCause cause) {
        return pod(member).filter(pod -> pod.exitCause() == cause).isPresent();
    }

    public boolean podIs(String member, PodState.Phase phase) {
        return pod(member).filter(pod -> pod.phase() == phase).isPresent();
    }

    /** Ready too, since clients reach only ready pods. Older etcd fails the probe under the alarm that a roll is to mend. */
    public boolean isHealthy(String member) {
        return entry(member).isPresent()
                && (podIs(member, PodState.Phase.READY) || (runs(member) && data().has(StorageHealth.Cause.QUOTA)))
                && report(member).filter(Report::caughtUp).isPresent();
    }

    public StorageHealth data() {
        return observation.engine().data();
    }

    public DataGroups groups() {
        return groups;
    }

    public boolean hasDiverged(String member) {
        return groups.hasDiverged(member);
    }

    /** Whether clients are to be sent to it. */
    public boolean serves(MemberRecord member) {
        return record.serves(member) && !hasDiverged(member.name());
    }

    /** Healthy, and with the right data. One that has diverged still votes, so quorum is counted without this. */
    public boolean isHealthyAndConsistent(String member) {
        return isHealthy(member) && !hasDiverged(member);
    }

    public boolean hasFailed(MemberRecord member) {
        return hasLostData(member)
                || podIs(member.name(), PodState.Phase.FAILING)
                || (isLosingData(member) && podIs(member.name(), PodState.Phase.FINISHED));
    }

    /** Healthy, and nobody has leave to take it down. */
    public boolean isAvailable(String member) {
        return isHealthy(member) && !isBeingRestarted(member) && !lockHolder().equals(Optional.of(member));
    }

    /** The member that holds the disruption Lease, until it is back in a new pod or has left. */
    public Optional<String> lockHolder() {
        return observation
                .lockHolder()
                .filter(hold -> votes(hold.member()))
                .filter(hold -> !isHealthy(hold.member()) || hasPod(hold.member(), hold.podUid()))
                .map(Observation.Holder::member);
    }

    public boolean hasPod(String member, String uid) {
        return pod(member).filter(pod -> pod.uid().equals(uid)).isPresent();
    }

    /** What a step that takes this member away must hold. One that is down already needs no turn. */
    public Optional<Observation.Holder> disruptionOf(String member) {
        return pod(member)
                .filter(pod -> votes(member) && isHealthy(member))
                .map(pod -> new Observation.Holder(member, pod.uid()));
    }

    /** Only on evidence. A member that cannot be reached may have everything. */
    public boolean hasLostData(MemberRecord member) {
        return (!member.claimUid().isEmpty() && claim(member).isEmpty())
                || exitedWith(member.name(), PodState.ExitCause.EMPTY_STORE)
                || entry(member.name()).filter(MemberEntry::rejoinedEmpty).isPresent();
    }

    /** Its claim is being deleted, and lasts only as long as its pod. */
    public boolean isLosingData(MemberRecord member) {
        return claim(member).filter(ClaimState::terminating).isPresent();
    }

    /** Its pod is all that keeps its claim, and so its data. */
    public boolean podHoldsLastCopy(MemberRecord member) {
        return isLosingData(member)
                && !hasLostData(member)
                && pod(member.name()).filter(pod -> !pod.isTerminating()).isPresent();
    }

    /** Whether a new pod would find what the old one kept. */
    public boolean canRestart(MemberRecord member) {
        return claim(member).isPresent() && !isLosingData(member) && !hasLostData(member);
    }

    /** Its claim never got a volume, so it holds nothing, and the spec now asks for another kind. */
    public boolean hasWrongClaim(MemberRecord member) {
        return !member.hasServed()
                && claim(member)
                        .filter(claim -> !claim.isBound())
                        .filter(claim -> !claim.requested().equals(spec().storage())
                                || (spec().storageClass().isPresent()
                                        && !claim.storageClass().equals(spec().storageClass())))
                        .isPresent();
    }

    /** Whether nothing has moved for longer than the spec allows. */
    public boolean isOverdue() {
        return observation.idleFor().compareTo(spec().progressDeadline()) > 0;
    }

    public boolean isOlder(PodState pod, Duration age) {
        return !now().isBefore(pod.created().plus(age));
    }

    /** Why a member is not healthy, as a clause. */
    public String troubleOf(MemberRecord member) {
        return MemberTrouble.of(this, member);
    }

    /** The same of any name, an old member's too. */
    public String troubleOf(String name) {
        return record.member(name).map(this::troubleOf).orElseGet(() -> MemberTrouble.ofPod(this, name));
    }

    public Decision.Wait waitFor(MemberRecord member) {
        return waitFor(member.name());
    }

    public Decision.Wait waitFor(String name) {
        return new Decision.Wait("Waiting for %s: %s".formatted(name, troubleOf(name)));
    }
}
