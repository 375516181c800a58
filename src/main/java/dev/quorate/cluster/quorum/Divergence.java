package dev.quorate.cluster.quorum;

import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.facts.DataGroups;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.state.ClaimState;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.MemberRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Members that hold other data than the rest. What a comparison finds is written on the claims, so that it outlasts the
 * pods and the operator. No copy is removed unasked, since the few may be the ones that are right.
 */
public final class Divergence {
    private Divergence() {}

    public static Stream<Decision> next(ClusterFacts cluster) {
        List<Decision> steps = new ArrayList<>();
        List<Decision> regroupings = new ArrayList<>();
        for (MemberRecord member : cluster.members()) {
            String name = member.name();
            cluster.claim(member).ifPresent(claim -> {
                if (!claim.diverged() && cluster.hasDiverged(name)) {
                    steps.add(Step.acting(
                            "Mark the data of %s as diverged".formatted(name), new Action.MarkDiverged(name)));
                } else {
                    regroup(cluster.groups(), name, claim).ifPresent(regroupings::add);
                }
            });
        }
        // These come second, since the groups are the only proof against a member until it is marked as diverged.
        steps.addAll(regroupings);
        cluster.leader()
                .filter(cluster::hasDiverged)
                .flatMap(leader -> EngineSteps.handOver(cluster, leader, cluster.members()))
                .ifPresent(steps::add);
        return steps.stream();
    }

    private static Optional<Decision> regroup(DataGroups groups, String member, ClaimState claim) {
        String group = groups.isDisputed()
                ? groups.all().stream()
                        .filter(it -> it.contains(member))
                        .map(it -> it.get(0))
                        .findFirst()
                        .orElse(claim.group())
                : "";
        String description = group.isEmpty()
                ? "The data of " + member + " is no longer in dispute"
                : "Note which members hold the same data as " + member;
        return group.equals(claim.group())
                ? Optional.empty()
                : Optional.of(Step.acting(description, new Action.MarkDataGroup(member, group)));
    }

    /** A joiner copies the leader's data, and a member that does not answer the operator may still lead. */
    public static Optional<String> objectionToJoining(ClusterFacts cluster) {
        boolean soundLeader =
                cluster.leader().filter(it -> !cluster.hasDiverged(it)).isPresent();
        return cluster.voters().stream()
                .filter(it -> !soundLeader && cluster.hasDiverged(it))
                .max(Comparator.comparing(cluster::leads))
                .map(it -> "%s %s, and its data has diverged".formatted(it, cluster.leads(it) ? "leads" : "may lead"))
                .or(() -> doubt(cluster));
    }

    /** A smaller size does not say which of several different copies to give up. */
    public static Optional<String> objectionToShrinking(ClusterFacts cluster) {
        return unreplaced(cluster).or(() -> doubt(cluster));
    }

    public static Optional<String> unreplaced(ClusterFacts cluster) {
        return cluster.voters().stream()
                .filter(cluster::hasDiverged)
                .findFirst()
                .map("the data of %s has diverged, so replace it first"::formatted);
    }

    private static Optional<String> doubt(ClusterFacts cluster) {
        if (cluster.groups().isDisputed()) {
            return Optional.of("the members hold different data");
        }
        return cluster.observation().agreement() instanceof DataAgreement.Unknown unknown
                ? Optional.of("the members' data could not be compared, since " + unknown.reason())
                : Optional.empty();
    }

    public static Optional<Decision> awaitComparison(ClusterFacts cluster) {
        return cluster.observation().agreement() instanceof DataAgreement.Unknown unknown
                ? Optional.of(new Decision.Wait("Waiting to compare the members' data: " + unknown.reason()))
                : Optional.empty();
    }
}
