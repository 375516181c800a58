package dev.quorate.cluster.seed;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.MemberNames;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Clears away what a restore or a recovery no longer needs, and keeps fenced members down. */
public final class SeedLeftovers {
    private SeedLeftovers() {}

    public static Stream<Decision.Step> of(ClusterFacts cluster) {
        return Stream.of(fencedPods(cluster), abandoned(cluster), jobs(cluster)).flatMap(Function.identity());
    }

    private static Stream<Decision.Step> fencedPods(ClusterFacts cluster) {
        return cluster.observation().pods().entrySet().stream()
                .filter(it -> MemberNames.isFenced(cluster, it.getKey())
                        && !it.getValue().isTerminating())
                .map(it -> Decision.Step.acting(
                        "Stop %s, which is from before the recovery".formatted(it.getKey()),
                        new Action.DeletePods(List.of(it.getKey()))));
    }

    private static Stream<Decision.Step> abandoned(ClusterFacts cluster) {
        ClusterRecord record = cluster.record();
        return record
                .pendingFounder()
                .filter(founder -> !record.isRecovering() && Restore.of(cluster).isEmpty())
                .map(founder -> Decision.Step.recordOnly("Give up " + founder.name(), record.withSeeding(null)))
                .stream();
    }

    private static Stream<Decision.Step> jobs(ClusterFacts cluster) {
        return cluster.observation().jobs().keySet().stream()
                .filter(id -> JobOrder.Kind.READ.isOf(id) || JobOrder.Kind.SEED.isOf(id))
                .filter(id -> Stream.concat(
                                Recovery.of(cluster).stream().flatMap(Recovery::orders),
                                Restore.of(cluster).stream().flatMap(Restore::orders))
                        .map(JobOrder::id)
                        .noneMatch(id::equals))
                .map(id -> Decision.Step.acting("", new Action.DeleteJob(id)));
    }
}
