package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A lone founder whose claim is deleted before the cluster has served. */
class FoundingTest {
    @ParameterizedTest
    @EnumSource
    void oneThatCannotRunMakesWayForAnother(Flavour flavour) {
        World world = new World(1, flavour);
        world.user
                .set("replicas", flavour.traits.voting().fewestVoters())
                .set("config", Map.of(Kubelet.FATAL_SETTING, "x"))
                .create();
        world.awaitDegraded("MemberFailed");
        deleteClaim(world);
        world.user.set("config", null);
        world.settle();
        assertThat(world.engine.voters()).contains("demo-1").doesNotContain("demo-0");
    }

    @Test
    void oneThatRunsIsInitialisedAndThenReplaced() {
        World world = new World(1, Flavour.LEADERLESS);
        world.user.set("replicas", 3).create();
        world.runUntil("started", () -> world.hasLivePod("demo-0"));
        world.user.set("paused", true);
        world.runUntil("running", () -> world.engine.running.containsKey("demo-0"));
        world.run(3);
        assertThat(world.engine.requests).isEmpty();
        deleteClaim(world);
        world.user.set("paused", false);
        world.settle();
        assertThat(world.engine.requests).startsWith("INITIATE demo-0");
        assertThat(world.engine.voters()).containsExactly("demo-1", "demo-2", "demo-3");
    }

    private static void deleteClaim(World world) {
        world.api.remove(world.api
                .find(PersistentVolumeClaim.class, ClusterNames.claim("demo-0"))
                .orElseThrow());
    }

    @Test
    void aFounderThatHangsBesideAQuorumIsRestartedAndStillReported() {
        World world = new World(1, SimulatedEngine.Flavour.LIKE_ETCD);
        world.engine.partitioned.addAll(List.of("demo-3", "demo-4"));
        world.user.set("replicas", 5).create();

        world.runUntil("restarted", () -> world.api.events.contains("Restart demo-3, which has not come up"));
        assertThat(world.awaitDegraded("Stalled")).contains("demo-4");
        assertThat(world.api.events).noneMatch(it -> it.matches("Restart demo-[012].*"));
        world.engine.partitioned.clear();
        world.settle();
    }
}
