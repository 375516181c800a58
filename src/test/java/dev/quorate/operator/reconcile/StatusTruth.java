package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.Invariants.require;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges a status by the world's true state: each one that is written, and the one that stands after each pass that met no
 * fault. A claim is untrue only if it was so for the whole pass.
 */
final class StatusTruth {
    private static final Duration TIME_TO_COMPARE = Duration.ofSeconds(45);

    private final World world;
    private final SimulatedEngine engine;
    private final Set<String> upAtSomePoint;
    private final Set<String> readyThroughout;
    private final Set<String> leaders = new HashSet<>();
    private final Set<String> doomedThroughout = new HashSet<>();
    private boolean alarmThroughout;
    private Optional<ConfigMap> recordAtFirst = Optional.empty();
    private Instant lastAgreed = Instant.MIN;

    StatusTruth(World world, Set<String> upAtSomePoint, Set<String> readyThroughout) {
        this.world = world;
        this.engine = world.engine;
        this.upAtSomePoint = upAtSomePoint;
        this.readyThroughout = readyThroughout;
    }

    void passBegins() {
        recordAtFirst = world.api.find(ConfigMap.class, ClusterNames.recordOf(World.NAME));
        alarmThroughout = true;
        leaders.clear();
        doomedThroughout.clear();
        for (String member : engine.membership.keySet()) {
            if (!OldStatefulSet.has(member)
                    && claim(member).filter(it -> !it.isMarkedForDeletion()).isEmpty()) {
                doomedThroughout.add(member);
            }
        }
    }

    void look(List<String> caughtUp) {
        alarmThroughout &= engine.data.alarm;
        leaders.add(engine.leader);
        int diverged = 0;
        for (String member : caughtUp) {
            diverged += engine.running.get(member).diverged ? 1 : 0;
        }
        boolean allAnswer = caughtUp.size() == engine.membership.size()
                && Collections.disjoint(caughtUp, engine.hiddenFromOperator);
        if (!allAnswer || !engine.data.comparable || diverged == 0 || diverged == caughtUp.size()) {
            lastAgreed = world.now();
        }
    }

    void check(QuorumCluster cluster) {
        ClusterStatus status = cluster.getStatus();
        if (status == null) {
            return;
        }
        checkMembers(status);
        checkTrouble(status);
        if (status.is(ClusterStatus.READY)) {
            checkReady(cluster, status);
        }
        require(
                !"Stopped".equals(status.phase())
                        || engine.running.keySet().stream()
                                .allMatch(it -> OldStatefulSet.has(it) || world.kubelet.unplugged.containsKey(it)),
                "is Stopped while members run");
    }

    private void checkMembers(ClusterStatus status) {
        long lasting = upAtSomePoint.stream()
                .filter(it -> !doomedThroughout.contains(it))
                .count();
        require(
                status.survives() == 0 || 2 * (lasting - status.survives()) > status.replicas(),
                "promises to survive more failures than it would");
        require(status.readyReplicas() <= upAtSomePoint.size(), "counts more healthy voters than are up");
        for (ClusterStatus.Member member : status.members()) {
            require(
                    !member.healthy() || upAtSomePoint.contains(member.name()),
                    "calls a member healthy that is not up");
        }
        require(status.leader() == null || leaders.contains(status.leader()), "names a leader that does not lead");
    }

    private void checkTrouble(ClusterStatus status) {
        String reason = status.condition(ClusterStatus.DEGRADED).orElseThrow().getReason();
        List<String> voters = engine.voters();
        boolean serving = 2 * voters.stream().filter(readyThroughout::contains).count() > voters.size();
        // Until an adoption begins, the members that serve are not the cluster's.
        boolean meantToRun = (world.old.members.isEmpty()
                        || Stream.of(recordAtFirst.map(world::recordIn), world.record())
                                .allMatch(
                                        it -> it.filter(ClusterRecord::founded).isPresent()))
                && world.cluster().filter(it -> !it.isMarkedForDeletion()).isPresent()
                && !"Stopped".equals(status.phase())
                && !Objects.equals(world.cluster().orElseThrow().getSpec().get("stopped"), true);
        require(
                !serving || !meantToRun || !reason.equals(DegradedReason.QUORUM_LOST),
                "says that a quorum is lost that serves");
        require(
                !serving || !meantToRun || !alarmThroughout || status.is(ClusterStatus.DEGRADED) || isStopping(),
                "is not Degraded while writes are refused");
    }

    /** At either end of the pass. */
    private boolean isStopping() {
        return Stream.concat(recordAtFirst.map(world::recordIn).stream(), world.record().stream())
                .anyMatch(it -> it.accepted().stopped());
    }

    private void checkReady(QuorumCluster cluster, ClusterStatus status) {
        require(!alarmThroughout, "is Ready while writes are refused");
        require(
                lastAgreed.plus(TIME_TO_COMPARE).isAfter(world.now()),
                "is Ready though the members have long differed");
        require(
                Collections.disjoint(doomedThroughout, engine.membership.keySet()),
                "is Ready while a member's claim is being deleted");
        if (status.observedGeneration() == cluster.getMetadata().getGeneration()) {
            ClusterSpec declared = ClusterSpec.of(cluster.getSpec());
            require(
                    engine.voters().size() == declared.replicas()
                            && upAtSomePoint.containsAll(engine.membership.keySet()),
                    "is Ready before its members are");
            require(
                    world.memberPods().stream()
                            .filter(pod -> !world.invariants.recovery.fenced.contains(SimulatedApi.name(pod)))
                            .allMatch(pod -> Kubelet.memory(pod)
                                    .equals(declared.pods().limits().get("memory"))),
                    "is Ready with pods that are not as declared");
        }
    }

    private Optional<PersistentVolumeClaim> claim(String member) {
        return world.api.find(PersistentVolumeClaim.class, ClusterNames.claim(member));
    }
}
