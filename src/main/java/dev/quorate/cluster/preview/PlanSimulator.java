package dev.quorate.cluster.preview;

import dev.quorate.cluster.backup.BackupPlanner;
import dev.quorate.cluster.plan.Planner;
import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.spec.BackupSettings;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.spec.EngineTraits;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.EngineCall;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.cluster.state.Observation;
import dev.quorate.cluster.state.OperationRequest;
import dev.quorate.model.change.OperationType;
import dev.quorate.model.value.Quorum;
import dev.quorate.model.value.Version;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The planner's steps in a world where every pod starts and every request is granted. */
public final class PlanSimulator {

    private static final int MOST_STEPS = 100_000;

    /**
     * One step, and the voters straight after it.
     *
     * @param outage whether it takes a quorum away
     */
    public record PlannedStep(String step, int up, int voters, boolean outage) {}

    private final String name;
    private final IdealCluster cluster;

    /** With no cluster yet. */
    public PlanSimulator(String name, EngineTraits traits) {
        this.name = name;
        this.cluster = new IdealCluster(traits);
    }

    /** Starts from these healthy members, and not from those that the spec would create. */
    public void assume(ClusterSpec spec, List<String> members, String leader, Optional<Version> dataVersion) {
        Map<String, Object> values = new TreeMap<>(spec.values());
        values.keySet().removeAll(Set.of("stopped", "paused", "restore", "adopt"));
        if (!members.isEmpty()) {
            values.put("replicas", members.size());
            values.remove("offlineMembers");
        }
        ClusterSpec running = new ClusterSpec(values);
        ClusterRecord record = ClusterRecord.initial(name, running, Instant.EPOCH);
        for (String member : members) {
            record = record.with(MemberRecord.pending(
                    member, MemberRecord.Stage.VOTING, running.pods().revision()));
        }
        cluster.startFrom(members.isEmpty() ? record : record.asFounded());
        apply(running);
        dataVersion.ifPresent(cluster::assumeFormat);
        cluster.assumeLeader(leader);
        if (spec.stopped()) {
            values.put("stopped", true);
            apply(new ClusterSpec(values));
        }
    }

    /** Starts from a healthy StatefulSet, which a new cluster is to adopt. */
    public void assumeStatefulSet(String statefulSet, int size) {
        cluster.assumeStatefulSet(statefulSet, size);
    }

    public List<PlannedStep> apply(ClusterSpec spec) {
        return run(new DesiredCluster("", name, name, spec, Optional.empty(), DesiredCluster.Deletion.NONE, false));
    }

    public List<PlannedStep> perform(ClusterSpec spec, OperationRequest request) {
        List<PlannedStep> steps = new ArrayList<>();
        if (request.type() == OperationType.RECOVER
                && request.acceptsDataLoss()
                && !spec.paused()
                && (request.member().isEmpty() || voters().contains(request.member()))
                && voters().size() > 1
                && cluster.hasQuorum()) {
            String survivor = cluster.loseQuorum(request.member());
            steps.add(planned(
                    new Decision.Wait("Suppose that only %s has its data. While a quorum answers, Recover fails"
                            .formatted(survivor)),
                    true));
        }
        cluster.requests().add(request);
        steps.addAll(apply(spec));
        cluster.requests().clear();
        return steps;
    }

    public List<PlannedStep> delete(ClusterSpec spec) {
        return run(new DesiredCluster("", name, name, spec, Optional.empty(), DesiredCluster.Deletion.ASKED, false));
    }

    public List<String> voters() {
        return cluster.voters();
    }

    public Optional<String> leader() {
        return cluster.leader();
    }

    private List<PlannedStep> run(DesiredCluster desired) {
        List<PlannedStep> steps = new ArrayList<>();
        boolean waited = false;
        for (int i = 0; i < MOST_STEPS; i++) {
            Observation observation = cluster.observe(desired);
            Decision own = Planner.next(observation);
            Decision decision = own instanceof Decision.Wait
                    ? BackupPlanner.next(observation)
                            .filter(it -> it.action() instanceof Action.RequestBackup backup
                                    && !backup.upgradeTo().isEmpty())
                            .map(Decision.class::cast)
                            .orElse(own)
                    : own;
            if (decision instanceof Decision.Wait && !waited) {
                cluster.settle();
                waited = true;
                continue;
            }
            waited = false;
            if (!(decision instanceof Step step)) {
                if (decision instanceof Decision.Wait || decision == Decision.Rest.PAUSED) {
                    steps.add(planned(decision, false));
                }
                return steps;
            }
            boolean hadQuorum = cluster.hasQuorum();
            cluster.take(step);
            if (!(step.action() instanceof Action.RecordOnly
                    || step.action() instanceof Action.RelabelPod
                    || step.action() instanceof Action.ReleaseLock
                    || step.action() instanceof Action.DeleteJob)) {
                steps.add(planned(step, hadQuorum && !cluster.hasQuorum()));
            }
            if (step.action() instanceof Action.RequestBackup) {
                steps.add(planned(
                        new Decision.Wait("Back up to %s, and read the backup back".formatted(storeOf(desired.spec()))),
                        false));
            }
            if (step.action() instanceof Action.RemoveFinalizer) {
                return steps;
            }
        }
        throw new IllegalStateException("the planner does not come to rest for " + name);
    }

    private String storeOf(ClusterSpec spec) {
        return spec.backup().locationOf("", name, "") instanceof BackupLocation.InS3 object
                ? "the bucket " + object.bucket().name()
                : "the claim " + BackupSettings.claimOf(name);
    }

    private PlannedStep planned(Decision decision, boolean outage) {
        Action action = decision instanceof Step step ? step.action() : null;
        if (action instanceof Action.FinishOperation end
                && end.outcome().phase().equals("Failed")) {
            return new PlannedStep(
                    "Operation %s fails: %s".formatted(end.request().name(), end.message()),
                    cluster.votersUp().size(),
                    voters().size(),
                    outage);
        }
        if (action instanceof Action.CallEngine call && call.call() == EngineCall.DEFRAGMENT) {
            int serving = cluster.votersUp().size() - 1;
            return new PlannedStep(
                    decision.describe(), serving, voters().size(), serving < Quorum.majority(voters().size()));
        }
        return new PlannedStep(
                IdealJobs.withoutUnknowns(decision.describe()),
                cluster.votersUp().size(),
                voters().size(),
                outage);
    }
}
