package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** What the operator says, and leaves alone, when it cannot go on. */
class TroubleTest {
    private final World world = World.running(Flavour.LIKE_ETCD, 3);

    @Test
    void anImpossibleSpecIsReportedWhileMembersAreStillRepaired() {
        Map<String, Object> impossible = Map.of(
                "engine",
                "zookeeper",
                "version",
                "3.6.5",
                "storage",
                Map.of("size", "512Mi"),
                "tls",
                Map.of("enabled", true),
                "config",
                Map.of("data-dir", "/tmp"),
                "replicas",
                0);
        new TreeMap<>(impossible).forEach((field, value) -> {
            Object before = world.user.spec().values().get(field);
            String bystander = uidOf("demo-0");
            world.user.set(field, value);
            world.awaitDegraded("SpecRefused");
            world.api.remove(pod("demo-1"));
            world.runUntil("repaired", () -> world.isReady("demo-1"));
            world.user.set(field, before);
            world.settle();
            assertThat(uidOf("demo-0")).as(field).isEqualTo(bystander);
        });
        assertThat(world.engine.requests).isEmpty();
    }

    @Test
    void withQuorumLostItDestroysNothingAndSaysWhatToDo() {
        world.kubelet.wipe("demo-0");
        world.kubelet.wipe("demo-1");
        world.user.set("resources", User.memory("1Gi"));
        assertThat(world.awaitDegraded("QuorumLost"))
                .contains(
                        "demo-0: its volume is empty",
                        "Too few members have data (demo-2)",
                        "run quorate recover demo");
        world.admission = (verb, object) -> assertThat(verb).isNotEqualTo("delete");
        world.run(200);
        assertThat(world.engine.requests).isEmpty();
    }

    @Test
    void anEngineWithoutRecoveryIsToldToRestoreVolumes() {
        World keeper = World.running(SimulatedEngine.Flavour.ASYNCHRONOUS, 3);
        keeper.kubelet.wipe("demo-0");
        keeper.kubelet.wipe("demo-1");
        assertThat(keeper.awaitDegraded("QuorumLost"))
                .contains("restore 1 of the lost volumes and no more", Labels.RESTORED)
                .doesNotContain("quorate recover");
    }

    @Test
    void anUnreachableMemberIsNeverTakenForAnAbsentOne() {
        world.engine.partitioned.add("demo-1");
        assertThat(world.awaitDegraded("Stalled")).contains("demo-1: it does not answer");
        world.skip(Duration.ofDays(1));
        world.run(20);
        assertThat(world.engine.requests).isEmpty();
        assertThat(world.status().survives()).isZero();

        assertThat(world.outcomeOf(world.user.ask("ReplaceMember", "demo-1", 100))
                        .phase())
                .isEqualTo("Succeeded");
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-2", "demo-3");
    }

    @Test
    void claimsWithoutARecordFoundNothing() {
        ConfigMap record = world.api.find(ConfigMap.class, "demo-record").orElseThrow();
        world.api.remove(record);
        world.restartOperator();
        assertThat(world.awaitDegraded("RecordMissing")).contains("demo-0, demo-1, demo-2", "demo-record");
        world.run(50);
        assertThat(world.record()).isEmpty();
        world.api.add(record);
        world.settle();
    }

    @Test
    void aRecordOfALaterFormatIsLeftAsItIs() {
        world.api.edit(ConfigMap.class, "demo-record", it -> it.getData().put("format", "999"));
        world.admission = (verb, object) -> assertThat(verb).isEqualTo("status");
        world.user.set("replicas", 5);
        assertThat(world.awaitDegraded("RecordMissing")).contains("needs a newer operator");
    }

    @Test
    void noPodIsDeletedIfItsSuccessorWouldBeRefused() {
        world.admission = (verb, object) -> {
            assertThat(verb).isNotEqualTo("delete");
            if (object instanceof Pod) {
                throw SimulatedApi.failure(403, "exceeded quota: memory");
            }
        };
        world.user.set("resources", User.memory("4Gi"));
        assertThat(world.awaitDegraded("Refused")).contains("exceeded quota");
        assertThat(world.engine.running).hasSize(3);
    }

    @Test
    void aDeletionThatIsRefusedIsReportedWithoutWritingInALoop() {
        world.admission = (verb, object) -> {
            if (verb.endsWith("delete")) {
                throw SimulatedApi.failure(403, "a policy forbids it");
            }
        };
        world.user.set("resources", User.memory("1Gi"));
        assertThat(world.awaitDegraded("Refused")).contains("a policy forbids it");
        Optional<String> version = recordVersion();
        world.run(30);
        assertThat(recordVersion()).isEqualTo(version);
        assertThat(world.status().readyReplicas()).isEqualTo(3);
        world.admission = (verb, object) -> {};
        world.settle();
    }

    @Test
    void aClassThatCannotExpandIsNamedAndTheGrowthCanBeTakenBack() {
        world.volumesGrow = false;
        world.user.set("storage", Map.of("size", "2Gi"));
        assertThat(world.awaitDegraded("Refused")).contains("demo-0 cannot grow to 2Gi", "go back to 1Gi");
        world.user.set("storage", Map.of("size", "1Gi"));
        world.settle();
        world.volumesGrow = true;
        world.user.set("storage", Map.of("size", "3Gi"));
        world.settle();
        assertThat(world.status().members())
                .extracting(ClusterStatus.Member::storage)
                .containsOnly("3Gi");
    }

    @Test
    void anothersServiceIsNotTakenOver() {
        world.api.edit(Service.class, "demo", it -> it.getMetadata().setLabels(Map.of()));
        assertThat(world.awaitDegraded("Refused")).contains("The Service demo exists and is not this cluster's");
    }

    @Test
    void aMemberThatSomebodyElseAddedStopsChanges() {
        world.engine.membership.put("guest", false);
        world.user.set("replicas", 5);
        assertThat(world.awaitDegraded("UnknownMember")).contains("guest");
        world.run(20);
        assertThat(world.engine.requests).isEmpty();
    }

    @Test
    void aReplacementWithNoRoomStartsOnceItsPredecessorHasLeft() {
        world.room = 3;
        assertThat(world.outcomeOf(world.user.ask("ReplaceMember", "demo-1", 300))
                        .phase())
                .isEqualTo("Succeeded");
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-2", "demo-3");
    }

    private Optional<String> recordVersion() {
        return world.api
                .find(ConfigMap.class, "demo-record")
                .map(it -> it.getMetadata().getResourceVersion());
    }

    private Pod pod(String member) {
        return world.api.find(Pod.class, member).orElseThrow();
    }

    private String uidOf(String member) {
        return pod(member).getMetadata().getUid();
    }
}
