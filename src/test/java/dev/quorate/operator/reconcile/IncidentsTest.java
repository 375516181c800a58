package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The five founding incidents, each of which hung or crashed another operator. */
class IncidentsTest {
    @ParameterizedTest
    @EnumSource(Flavour.class)
    void aMemberThatComesBackEmptyDuringAResizeIsReplacedUnderANewIdentity(Flavour flavour) {
        World world = World.running(flavour, 3);
        world.user.set("resources", User.memory("1Gi"));
        world.runUntil("one is stopped", () -> world.engine.running.size() == 2);
        String emptied = world.engine.voters().stream()
                .filter(it -> !world.engine.running.containsKey(it))
                .findFirst()
                .orElseThrow();
        world.kubelet.wipe(emptied);
        world.settle();
        assertThat(world.engine.voters()).hasSize(3).contains("demo-3").doesNotContain(emptied);
        assertThat(world.api.all(Pod.class)).extracting(Kubelet::memory).containsOnly("1Gi");
    }

    @Test
    void anOperationThatCannotFinishFailsAtItsDeadlineWithTheReason() {
        World world = World.running(Flavour.LIKE_ETCD, 3);
        world.engine.partitioned.addAll(List.of("demo-1", "demo-2"));
        QuorumOperation.Status end = world.outcomeOf(world.user.ask("Restart", null, 20));
        assertThat(end.phase()).isEqualTo("Failed");
        assertThat(end.reason()).isEqualTo("DeadlineExceeded");
        assertThat(end.progress()).isEqualTo("0/3");
        assertThat(end.message()).contains("20 s", "quorum is 2");
    }

    @ParameterizedTest
    @EnumSource(Flavour.class)
    void memoryWithoutAUnitStopsAtTheFirstMemberAndHealsOnceCorrected(Flavour flavour) {
        World world = World.running(flavour, 3);
        world.user.waive("implausible-resources").set("resources", User.memory(Kubelet.TINY_MEMORY));
        String alarm = world.awaitDegraded("Stalled");
        world.run(100);
        List<String> broken = world.api.all(Pod.class).stream()
                .filter(pod -> !Kubelet.canRun(pod))
                .map(SimulatedApi::name)
                .toList();
        assertThat(broken).hasSize(1);
        assertThat(alarm).contains(broken.get(0), "ContainerCreating");
        assertThat(world.engine.hasQuorum()).isTrue();

        world.user.set("resources", User.memory("600Mi"));
        world.settle();
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-1", "demo-2");
        assertThat(world.api.all(Pod.class)).extracting(Kubelet::memory).containsOnly("600Mi");
    }

    @Test
    void aLeavingLeaderHandsOverOnceToAMemberThatStays() {
        World world = World.running(Flavour.LIKE_ETCD, 5);
        world.engine.leader = "demo-4";
        world.user.set("replicas", 3);
        world.settle();
        assertThat(world.engine.requests).containsExactly("REMOVE demo-3", "HAND_OVER demo-0", "REMOVE demo-4");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LEADERLESS")
    void aWaiverHoldsForTheChangeThatItNamesUntilThatIsDone(Flavour flavour) {
        World world = World.running(flavour, 3);
        world.user.waive("scale-in-below-quorum", "voters-5-to-1").set("replicas", 1);
        assertThat(world.awaitDegraded("SpecRefused")).endsWith("This one is voters-3-to-1");

        world.user.waive("scale-in-below-quorum", "voters-3-to-1");
        world.settle();
        assertThat(world.engine.voters()).containsExactly("demo-0");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LEADERLESS")
    void aWaivedThreeToOneFinishesAndServesWhoeverLeads(Flavour flavour) {
        for (String leader : List.of("demo-0", "demo-1", "demo-2")) {
            World world = World.running(flavour, 3);
            world.engine.leader = leader;
            world.user.set("replicas", 1);
            assertThat(world.awaitDegraded("SpecRefused")).contains("scale-in-below-quorum");
            assertThat(world.engine.voters()).hasSize(3);

            world.user.waive("scale-in-below-quorum");
            world.settle();
            long before = world.engine.acknowledged;
            world.run(3);
            assertThat(world.pods()).containsExactly("demo-0").isEqualTo(world.engine.voters());
            assertThat(world.engine.acknowledged).isGreaterThan(before);
        }
    }

    @ParameterizedTest
    @EnumSource(Flavour.class)
    void anUpgradeAndAScaleInTakeTurnsDespiteConflicts(Flavour flavour) {
        World world = World.running(flavour, 5);
        world.admission = (verb, object) -> {
            if (verb.equals("create") && object instanceof Pod) {
                assertThat(world.engine.membership)
                        .as("members when a pod is upgraded")
                        .hasSize(3);
            }
        };
        world.stormy = true;
        world.user.set("replicas", 3).set("version", flavour.newer);
        world.settle();
        assertThat(world.status().members())
                .extracting(ClusterStatus.Member::version)
                .containsExactly(flavour.newer, flavour.newer, flavour.newer);
    }

    @Test
    void anUpgradeFinishesThoughTheSpecAndTheRecordAreEditedInEveryPass() {
        World world = World.running(Flavour.LIKE_ETCD, 3);
        world.user.set("version", "3.5.33");
        world.beforeEachPass = () -> world.user.set("progressDeadlineSeconds", 100 + world.writes);
        world.engine.whileAsked = () -> world.api.edit(
                ConfigMap.class,
                "demo-record",
                it -> it.getMetadata().getLabels().put("edit", "" + world.writes));
        world.runUntil(
                "upgraded",
                () -> world.status().members().stream()
                        .allMatch(it -> it.version().equals("3.5.33")));
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-1", "demo-2");
    }

    @Test
    void aRestartThatIsCalledOffGivesAnEvictionItsLeaseBack() {
        World world = World.running(SimulatedEngine.Flavour.LIKE_ETCD, 3);
        DisruptionLock.LockHolder eviction = new DisruptionLock.LockHolder(
                "demo-2",
                world.api.find(Pod.class, "demo-2").orElseThrow().getMetadata().getUid(),
                world.now());
        world.api.put(world.api.state(""), Optional.of(eviction));
        world.admission = (verb, object) -> {
            if (verb.equals("try delete")) {
                world.admission = (anyVerb, anyObject) -> {};
                world.kubelet.crash("demo-0");
            }
        };
        world.user.set("resources", User.memory("768Mi"));
        world.run(1);
        assertThat(world.api.events).noneMatch(it -> it.startsWith("Restart"));
        assertThat(world.api.state("").holder()).contains(eviction);
    }
}
