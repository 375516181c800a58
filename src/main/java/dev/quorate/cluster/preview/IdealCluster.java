package dev.quorate.cluster.preview;

import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.EngineView;
import dev.quorate.cluster.state.EngineView.MemberEntry;
import dev.quorate.cluster.state.EngineView.Report;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.cluster.state.PodState;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.model.value.Quorum;
import dev.quorate.model.value.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Kubernetes and an engine as they would be if every pod started and every call were granted at once. */
final class IdealCluster implements Action.Visitor {
    private final EngineTraits traits;
    private final Map<String, PodState> pods = new TreeMap<>();
    private final Map<String, ClaimState> claims = new TreeMap<>();
    /** Whether each member votes. */
    private final Map<String, Boolean> membership = new TreeMap<>();

    private final List<OperationRequest> requests = new ArrayList<>();
    private final IdealJobs jobs = new IdealJobs();
    private IdealStatefulSet old = new IdealStatefulSet("", 0);

    private Optional<ClusterRecord> record = Optional.empty();
    private Optional<EngineView.Format> format = Optional.empty();
    private String leader = "";
    private Instant now = Instant.EPOCH;
    private int uids;

    IdealCluster(EngineTraits traits) {
        this.traits = traits;
    }

    /** The record's members vote already. Their claims and pods are left to the planner. */
    void startFrom(ClusterRecord existing) {
        record = Optional.of(existing);
        existing.members().forEach(member -> membership.put(member.name(), true));
    }

    void assumeFormat(Version series) {
        format = format.map(it -> new EngineView.Format(series, false, true));
    }

    void assumeLeader(String member) {
        leader = isUp(member) ? member : leader;
    }

    /** The unfinished operations, for the caller to change. */
    List<OperationRequest> requests() {
        return requests;
    }

    /** Every voter but the survivor loses its claim. Returns the survivor. */
    String loseQuorum(String named) {
        String survivor = voters().contains(named) ? named : voters().get(0);
        pods.keySet().retainAll(Set.of(survivor));
        claims.keySet().retainAll(Set.of(survivor));
        leader = "";
        return survivor;
    }

    /** Its members are the ensemble, and the first leads. */
    void assumeStatefulSet(String name, int size) {
        old = new IdealStatefulSet(name, size);
        old.running().forEach(member -> membership.put(member, true));
        leader = name + "-0";
    }

    void settle() {
        now = now.plus(traits.settling());
    }

    Observation observe(DesiredCluster desired) {
        boolean quorum = hasQuorum();
        Map<String, Report> reports = new TreeMap<>();
        Stream.concat(old.running().stream(), pods.keySet().stream())
                .forEach(member -> reports.put(
                        member, quorum ? Report.serving(member.equals(leader)) : Report.unwell("it has no leader")));
        List<MemberEntry> entries = membership.entrySet().stream()
                .map(it -> new MemberEntry(it.getKey(), it.getValue()))
                .toList();
        EngineView engine = new EngineView(
                Optional.of(entries).filter(it -> quorum),
                reports,
                Optional.empty(),
                format.filter(it -> quorum),
                StorageHealth.NOTHING_AMISS);
        return new Observation(
                now,
                desired,
                traits,
                record,
                pods,
                claims,
                engine,
                DataAgreement.SAME,
                requests,
                jobs.observe(record.map(ClusterRecord::accepted), now),
                jobs.jobs,
                // An engine without learners numbers its members, and the new ones come after the old.
                old.observe(traits.hasLearners() ? 0 : membership.size()),
                Optional.empty(),
                now,
                Map.of());
    }

    void take(Decision.Step step) {
        record = step.record().or(() -> record);
        format = format.or(this::declaredFormat);
        step.action().accept(this);
        if (!hasQuorum() || traits.leadership() == EngineTraits.Leadership.NONE) {
            leader = "";
        } else if (!isUp(leader)) {
            leader = votersUp().get(0);
        }
    }

    Optional<String> leader() {
        return Optional.of(leader).filter(it -> !it.isEmpty());
    }

    List<String> voters() {
        return membership.keySet().stream()
                .filter(it -> membership.getOrDefault(it, false))
                .toList();
    }

    List<String> votersUp() {
        return voters().stream().filter(this::isUp).toList();
    }

    boolean hasQuorum() {
        return votersUp().size() >= Quorum.majority(voters().size());
    }

    @Override
    public void visit(Action.RecordOnly action) {}

    @Override
    public void visit(Action.CreateClaim action) {
        putClaim(action.member(), "claim-" + ++uids);
    }

    @Override
    public void visit(Action.GrowClaim action) {
        putClaim(
                action.member(),
                Objects.requireNonNull(claims.get(action.member())).uid());
    }

    @Override
    public void visit(Action.DeleteClaim action) {
        claims.remove(action.member());
    }

    @Override
    public void visit(Action.MarkDiverged action) {
        // No data diverges here.
    }

    @Override
    public void visit(Action.MarkDataGroup action) {
        // No data diverges here.
    }

    @Override
    public void visit(Action.CreatePod action) {
        ClusterRecord known = record.orElseThrow();
        if (known.founded()
                && known.fencedBelow()
                        == known.member(action.member()).orElseThrow().number()
                && !membership.containsKey(action.member())) {
            membership.clear();
            membership.put(action.member(), true);
        } else if (!known.founded() && !traits.has(EngineTraits.Trait.NEEDS_INITIATION)) {
            known.members().forEach(founder -> membership.put(founder.name(), true));
        } else if (known.founded() && traits.joinsOnStart()) {
            membership.put(action.member(), true);
        }
        putPod(action.member(), "pod-" + ++uids);
    }

    @Override
    public void visit(Action.RelabelPod action) {
        putPod(
                action.member(),
                Objects.requireNonNull(pods.get(action.member())).uid());
    }

    @Override
    public void visit(Action.ReplacePod action) {
        pods.remove(action.member());
    }

    @Override
    public void visit(Action.DeletePods action) {
        action.members().forEach(pods::remove);
    }

    @Override
    public void visit(Action.CallEngine action) {
        switch (action.call()) {
            case ADD -> membership.put(action.member(), !traits.hasLearners());
            case PROMOTE, INITIATE, RECALL -> membership.put(action.member(), true);
            case REMOVE -> membership.remove(action.member());
            case HAND_OVER -> leader = action.member();
            case HOLD_FORMAT -> format.map(EngineView.Format::series).ifPresent(this::assumeFormat);
            case RELEASE_FORMAT -> format = declaredFormat();
            case CLEAR_ALARM -> {}
            case DEFRAGMENT ->
                record = record.map(it ->
                        it.withInFlight(Objects.requireNonNull(it.inFlight()).asConfirmed()));
        }
    }

    @Override
    public void visit(Action.ReleaseLock action) {
        // Nobody else takes turns here.
    }

    @Override
    public void visit(Action.RunJob action) {
        jobs.run(action.order(), record.orElseThrow().accepted(), now);
    }

    @Override
    public void visit(Action.DeleteJob action) {
        jobs.jobs.remove(action.id());
    }

    @Override
    public void visit(Action.RequestBackup action) {
        jobs.backups.add(IdealJobs.backup(
                action.name(), action.upgradeTo(), record.orElseThrow().accepted(), now));
    }

    @Override
    public void visit(Action.ReportBackup action) {
        // Each has succeeded by the time it is seen.
    }

    @Override
    public void visit(Action.DeleteBackup action) {
        jobs.backups.remove(action.backup());
    }

    @Override
    public void visit(Action.FinishOperation action) {
        requests.remove(action.request());
    }

    @Override
    public void visit(Action.TakeOver action) {
        if (action.task().retires()) {
            old.retire(action.name());
        }
    }

    @Override
    public void visit(Action.RemoveFinalizer action) {
        // The plan ends with it.
    }

    private Optional<EngineView.Format> declaredFormat() {
        return Version.parse(record.orElseThrow().accepted().pods().version())
                .filter(it -> traits.has(EngineTraits.Trait.FINALIZES_UPGRADES))
                .map(it -> new EngineView.Format(it.series(), false, false));
    }

    private void putClaim(String member, String uid) {
        ClusterSpec spec = record.orElseThrow().accepted();
        claims.put(
                member,
                new ClaimState(uid, false, spec.storage(), spec.storage(), spec.storageClass(), false, false, ""));
    }

    private void putPod(String member, String uid) {
        ClusterRecord known = record.orElseThrow();
        MemberRecord recorded = known.member(member).orElseThrow();
        pods.put(
                member,
                new PodState(
                        uid,
                        recorded.revision(),
                        PodState.Phase.READY,
                        true,
                        known.serves(recorded),
                        true,
                        PodState.ExitCause.OTHER,
                        "",
                        now,
                        now));
    }

    private boolean isUp(String member) {
        return (pods.containsKey(member) || old.running().contains(member)) && membership.getOrDefault(member, false);
    }
}
