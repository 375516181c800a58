package dev.quorate.cluster.plan;

import dev.quorate.cluster.adoption.AdoptionLeftovers;
import dev.quorate.cluster.adoption.AdoptionStart;
import dev.quorate.cluster.adoption.Retirement;
import dev.quorate.cluster.facts.ClusterFacts;
import dev.quorate.cluster.quorum.Divergence;
import dev.quorate.cluster.quorum.QuorumSafety;
import dev.quorate.cluster.seed.Recovery;
import dev.quorate.cluster.seed.Restore;
import dev.quorate.cluster.seed.SeedLeftovers;
import dev.quorate.cluster.spec.DesiredCluster;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.Decision;
import dev.quorate.cluster.state.Decision.Step;
import dev.quorate.cluster.state.Decision.Wait;
import dev.quorate.cluster.state.InFlightStep;
import dev.quorate.cluster.state.Observation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Chooses the next step from one observation, and remembers nothing.
 *
 * <p>First the record is made to agree with what was seen. Then come repair, membership and rolling replacement, in that
 * order. Each offers steps and waits; the first step that Kubernetes has not refused is taken, so what waits never blocks
 * what can be done. A step that could cost quorum has passed {@link QuorumSafety}.
 */
public final class Planner {
    private Planner() {}

    public static Decision next(Observation observation) {
        if (observation.desired().isTerminating()) {
            return unlessRefused(observation, Shutdown.delete(observation));
        }
        Decision decision = observation
                .record()
                .map(record -> next(new ClusterFacts(observation, record)))
                .orElseGet(() -> withoutRecord(observation));
        return unlessRefused(observation, decision);
    }

    /** Claims without a record hold somebody's data, and founding beside them would hide it. */
    private static Decision withoutRecord(Observation observation) {
        DesiredCluster desired = observation.desired();
        Optional<Decision> operation = OperationQueue.withoutCluster(observation.requests(), observation.now())
                .map(ClusterOperation::finish);
        if (operation.isPresent() || desired.spec().paused()) {
            return operation.orElse(Decision.Rest.PAUSED);
        }
        if (desired.refusal().isPresent()
                || !observation.claims().isEmpty()
                || !observation.pods().isEmpty()) {
            return new Wait("Nothing is made until this is put right");
        }
        return Step.recordOnly(
                "Accept the spec", ClusterRecord.initial(desired.uid(), desired.spec(), observation.now()));
    }

    private static Decision next(ClusterFacts cluster) {
        if (cluster.observation().desired().spec().paused()) {
            return OperationQueue.next(cluster, Decision.Rest.PAUSED::describe).orElse(Decision.Rest.PAUSED);
        }
        return accept(cluster)
                .or(() -> RecordUpdates.next(cluster))
                .or(() -> Bootstrap.next(cluster))
                .or(() -> OperationQueue.next(cluster, () -> converge(cluster).describe()))
                .or(() -> Stream.concat(AdoptionLeftovers.of(cluster), SeedLeftovers.of(cluster))
                        .filter(step -> !cluster.observation().refusals().containsKey(step.action()))
                        .findFirst())
                .or(() -> Shutdown.stop(cluster))
                .orElseGet(() -> converge(cluster));
    }

    private static Optional<Decision> accept(ClusterFacts cluster) {
        DesiredCluster desired = cluster.observation().desired();
        boolean known = desired.spec().equals(cluster.spec())
                && desired.uid().equals(cluster.record().owner());
        return known || desired.refusal().isPresent()
                ? Optional.empty()
                : Optional.of(Step.recordOnly(
                        ignoresRestore(cluster, desired)
                                ? "Accept the spec but for its restore, since the cluster has data already"
                                : "Accept the spec",
                        cluster.record().accepting(desired.uid(), desired.spec())));
    }

    private static boolean ignoresRestore(ClusterFacts cluster, DesiredCluster desired) {
        return cluster.record().founded()
                && desired.spec().restore().isPresent()
                && !(desired.spec().restore().equals(cluster.spec().restore())
                        && desired.uid().equals(cluster.record().owner()));
    }

    private static Decision converge(ClusterFacts cluster) {
        Optional<Recovery> recovery = Recovery.of(cluster);
        if (recovery.isPresent()) {
            return unlessRefused(cluster.observation(), recovery.get().next());
        }
        Optional<Decision> spent = Retirement.of(cluster).flatMap(Retirement::ofSpent);
        Stream<Stream<Decision>> repair = Stream.of(
                Restore.of(cluster).map(Restore::next).stream(),
                AdoptionStart.next(cluster).stream(),
                spent.stream(),
                Divergence.next(cluster),
                RollingRestart.ofBroken(cluster),
                PodAndClaimUpkeep.ofMembers(cluster),
                PodAndClaimUpkeep.ofLeftovers(cluster));
        Stream<Decision> change =
                spent.isPresent() ? Stream.empty() : cluster.record().isAdopting() ? adopt(cluster) : change(cluster);
        return Stream.concat(repair.flatMap(Function.identity()), change)
                .map(option -> unlessRefused(cluster.observation(), option))
                .min(Comparator.comparing(option -> !(option instanceof Step)))
                .orElseGet(() ->
                        isSettled(cluster) ? Decision.Rest.SETTLED : new Wait("Waiting for the last step to end"));
    }

    private static Stream<Decision> change(ClusterFacts cluster) {
        return Stream.of(
                        Bootstrap.initiate(cluster).stream(),
                        UpgradeFinalization.next(cluster).stream(),
                        QuotaAlarm.clear(cluster).stream(),
                        ClusterOperation.running(cluster).flatMap(ClusterOperation::step).stream(),
                        Resizing.next(cluster),
                        PodAndClaimUpkeep.ofSizes(cluster),
                        RollingRestart.ofHealthy(cluster).stream(),
                        cluster.members().stream()
                                .filter(it -> !cluster.isHealthy(it.name()))
                                .<Decision>map(cluster::waitFor),
                        Divergence.awaitComparison(cluster).stream())
                .flatMap(Function.identity());
    }

    /** Every other change waits until the old members are out. */
    private static Stream<Decision> adopt(ClusterFacts cluster) {
        List<Decision> resizing = Resizing.next(cluster).toList();
        boolean grown = resizing.isEmpty()
                && MemberSelection.of(cluster).isComplete(cluster.record().wantedMembers());
        return Stream.of(
                        resizing.stream(),
                        PodAndClaimUpkeep.ofSizes(cluster),
                        QuotaAlarm.clear(cluster).stream(),
                        Stream.of(
                                grown
                                        ? Retirement.of(cluster).orElseThrow().ofHealthy()
                                        : new Wait(
                                                cluster.hasMembership()
                                                        ? "Waiting for the last step to end"
                                                        : "Waiting for a quorum to answer")))
                .flatMap(Function.identity());
    }

    private static boolean isSettled(ClusterFacts cluster) {
        return cluster.inFlight().filter(InFlightStep::isOpen).isEmpty()
                && MemberSelection.of(cluster).isComplete(cluster.spec().replicas());
    }

    private static Decision unlessRefused(Observation observation, Decision decision) {
        return decision instanceof Step step && observation.refusals().containsKey(step.action())
                ? new Wait(observation.refusals().getOrDefault(step.action(), ""))
                : decision;
    }
}
