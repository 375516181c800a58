package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The procedures of docs/recovery.md, and repairs that must not make things worse. */
class RecoveryTest {
    private final World world = World.running(Flavour.LIKE_ETCD, 3);

    @Test
    void aDeletedPodDoesNotReturnOnASpecThatHasCutAnotherOff() {
        world.user.set("podLabels", Map.of(Kubelet.ISOLATING_LABEL, "true"));
        world.awaitDegraded("Stalled");
        world.run(60);
        world.api.remove(world.api.find(Pod.class, world.engine.leader).orElseThrow());
        world.run(100);
        assertThat(world.engine.hasQuorum()).isTrue();
        world.user.set("podLabels", null);
        world.settle();
    }

    @Test
    void aStopWithoutQuorumDoesNotSpreadASpecThatIsFailing() {
        world.user.set("config", Map.of(Kubelet.FATAL_SETTING, "x"));
        world.awaitDegraded("MemberFailed");
        world.engine.partitioned.add(world.engine.leader);
        stop();
        world.engine.partitioned.clear();
        world.user.set("stopped", false);
        world.runUntil("serving", world.engine::hasQuorum);
        assertThat(world.api.all(Pod.class)).filteredOn(Kubelet::canRun).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void aJoinerThatWaitsForARepairDoesNotHoldItUp(Flavour flavour) {
        World mixed = World.running(flavour, 3);
        mixed.engine.leader = "demo-0";
        mixed.user.set("config", Map.of("log-level", "x"));
        mixed.runUntil("half way", () -> mixed.api.events.contains("Restart demo-1 with the new spec"));
        mixed.user.set("config", Map.of(Kubelet.FATAL_SETTING, "x"));
        mixed.awaitDegraded("MemberFailed");
        mixed.api.remove(mixed.api
                .find(PersistentVolumeClaim.class, ClusterNames.claim("demo-0"))
                .orElseThrow());
        mixed.run(20);

        mixed.user.set("config", null);
        mixed.settle();
        assertThat(mixed.engine.voters()).containsExactly("demo-1", "demo-2", "demo-3");
    }

    @Test
    void oneRestoredVolumeAndASurvivorBringTheClusterBackWithEveryWrite() {
        PersistentVolumeClaim backup = claim("demo-0");
        world.run(10);
        for (String lost : List.of("demo-0", "demo-1")) {
            world.kubelet.wipe(lost);
            world.api.remove(claim(lost));
        }
        assertThat(world.awaitDegraded("QuorumLost")).contains("Too few members have data (demo-2)");
        stop();
        world.runUntil(
                "released", () -> world.api.all(PersistentVolumeClaim.class).size() == 1);
        world.kubelet.restore(backup);
        world.user.set("stopped", false);
        world.settle();
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-2", "demo-3");
        assertThat(world.kubelet.disk("demo-0").orElseThrow().applied).isEqualTo(world.engine.acknowledged);
    }

    @Test
    void noVoterMakesWayForASuccessorThatCouldNeverStart() {
        world.user.set("storage", Map.of("size", "1Gi", "storageClassName", Kubelet.MISSING_CLASS));
        assertThat(world.outcomeOf(world.user.ask("ReplaceMember", "demo-1", 200))
                        .reason())
                .isEqualTo("DeadlineExceeded");
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-1", "demo-2");
    }

    @Test
    void aMemberOnADeadNodeIsReplacedAndItsPodIsExplained() {
        world.kubelet.stranded.add("demo-1");
        assertThat(world.outcomeOf(world.user.ask("ReplaceMember", "demo-1", 100))
                        .phase())
                .isEqualTo("Succeeded");
        assertThat(world.awaitDegraded("Stalled")).contains("If the node of demo-1 is gone");
    }

    @Test
    void aPodThatItsKubeletRejectsIsNotMadeAgainInALoop() {
        world.kubelet.rejected.add("demo-1");
        world.run(300);
        assertThat(world.api.events).filteredOn("Start demo-1"::equals).hasSizeBetween(5, 12);
        world.kubelet.rejected.clear();
        world.settle();
    }

    @Test
    void aDeletedRecordIsWrittenAgain() {
        ClusterRecord before = world.record().orElseThrow();
        world.api.remove(record());
        world.run(1);
        assertThat(world.record()).contains(before);
    }

    @Test
    void aRecordFromAnOlderBackupAdoptsNewerMembers() {
        ConfigMap backup = record();
        world.outcomeOf(world.user.ask("ReplaceMember", "demo-1", 100));
        world.settle();
        world.api.edit(ConfigMap.class, "demo-record", it -> it.setData(backup.getData()));
        world.engine.requests.clear();
        world.run(5);
        world.settle();
        assertThat(world.status().members())
                .extracting(ClusterStatus.Member::name)
                .containsExactly("demo-0", "demo-2", "demo-3");
        assertThat(world.engine.requests).isEmpty();
    }

    @Test
    void votersThatASpecHasCutOffAreRestartedOnceItIsCorrected() {
        stop();
        world.user.set("podLabels", Map.of(Kubelet.ISOLATING_LABEL, "true")).set("stopped", false);
        world.runUntil("all cut off", () -> {
            world.engine.partitioned.addAll(world.pods());
            return world.pods().size() == 3;
        });
        stop();
        world.engine.partitioned.clear();
        world.user.set("stopped", false);
        world.awaitDegraded("QuorumLost");
        assertThat(world.api.all(Pod.class))
                .hasSize(3)
                .allMatch(pod -> pod.getMetadata().getLabels().containsKey(Kubelet.ISOLATING_LABEL));
        world.user.set("podLabels", null);
        world.settle();
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-1", "demo-2");
    }

    @Test
    void aQuorumThatHasOnlyJustGoneIsNoReasonToRestartAVoter() {
        world.engine.partitioned.add("demo-2");
        world.run(400);
        world.engine.partitioned.add("demo-0");
        world.run(3);
        world.user.set("config", Map.of("log-level", "x"));
        world.run(5);
        assertThat(world.api.events).noneMatch(it -> it.startsWith("Restart"));
    }

    @Test
    void votersThatOnlyTheOperatorCannotReachAreLeftRunning() {
        world.engine.hiddenFromOperator.addAll(world.pods());
        world.awaitDegraded("QuorumLost");
        world.user.set("config", Map.of("log-level", "x"));
        world.run(400);
        assertThat(world.api.events).noneMatch(it -> it.startsWith("Restart"));
    }

    @Test
    void aClusterWhoseClaimsWereDeletedStartsAfreshInOneStep() {
        world.user.set("terminationPolicy", "Retain").delete();
        world.runUntil("deleted", () -> world.cluster().isEmpty());
        world.api.all(PersistentVolumeClaim.class).forEach(world.api::erase);
        world.user.create();
        assertThat(world.awaitDegraded("QuorumLost"))
                .contains("To start afresh with no data, delete the ConfigMap demo-record");
        world.engine.membership.clear();
        world.engine.acknowledged = 0;
        world.invariants.forgetMembers();
        world.api.remove(record());
        world.settle();
    }

    private void stop() {
        world.user.set("stopped", true);
        world.runUntil("stopped", () -> world.pods().isEmpty() && !world.is(ClusterStatus.PROGRESSING));
    }

    private ConfigMap record() {
        return world.api.find(ConfigMap.class, "demo-record").orElseThrow();
    }

    private PersistentVolumeClaim claim(String member) {
        return world.api
                .find(PersistentVolumeClaim.class, ClusterNames.claim(member))
                .orElseThrow();
    }

    @Test
    void aJoinerThatNeverGotAVolumeDoesNotHoldUpTheRepairOfTheOnlyVoter() {
        World single = World.running(Flavour.LIKE_ZOOKEEPER, 1);
        single.user.waive("storage-change");

        single.user
                .set("storage", Map.of("size", "1Gi", "storageClassName", Kubelet.MISSING_CLASS))
                .set("replicas", 3);
        single.runUntil("a joiner", () -> single.hasLivePod("demo-1"));
        single.kubelet.fill("demo-0");
        single.user.set("config", Map.of(Kubelet.FATAL_SETTING, "x"));
        single.run(60);
        single.user.set("config", null).set("storage", Map.of("size", "2Gi", "storageClassName", "standard"));
        single.settle();
        assertThat(single.engine.voters()).hasSize(3).doesNotContain("demo-1");
    }
}
