package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.SimulatedEngine.Flavour.LIKE_ETCD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.kube.crd.QuorumOperation;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DefragmentTest {
    private final World world = World.running(LIKE_ETCD, 3);

    @Test
    void eachMemberTakesItsTurnUnderTheLeaseAndTheLeaderHandsOverLast() {
        String leader = world.engine.leader;
        Set<String> holders = new HashSet<>();
        world.beforeEachPass = () -> world.api.state("").holder().ifPresent(it -> holders.add(it.member()));

        assertThat(defragment().phase()).isEqualTo("Succeeded");
        assertThat(world.engine.requests).hasSize(4).doesNotHaveDuplicates().endsWith("DEFRAGMENT " + leader);
        assertThat(world.engine.requests.get(2)).startsWith("HAND_OVER");
        assertThat(holders).containsExactlyInAnyOrderElementsOf(world.pods());
        assertThat(world.api.state("").holder()).isEmpty();
    }

    @Test
    void aMemberThatOutlastsItsCallCountsAsDown() {
        world.engine.data.defragmentationTakes = Duration.ofSeconds(40);
        String operation = world.user.ask("Defragment", null, 500);
        world.run(35);

        assertThat(world.engine.requests).hasSize(1);
        assertThat(world.status().survives()).isZero();
        world.engine.data.defragmentationTakes = Duration.ZERO;
        assertThat(world.outcomeOf(operation).phase()).isEqualTo("Succeeded");
    }

    @Test
    void itWaitsForABackupThatIsRunning() {
        world.jobs.endless = order -> true;
        world.user.backUp();
        world.run(5);
        String operation = world.user.ask("Defragment", null, 300);
        world.run(10);

        assertThat(world.engine.requests).isEmpty();
        world.jobs.endless = order -> false;
        assertThat(world.outcomeOf(operation).phase()).isEqualTo("Succeeded");
    }

    @Test
    void itIsTheWayOutOfAFullQuota() {
        world.engine.data.grow(SimulatedData.QUOTA, 600);
        world.awaitDegraded("QuotaExceeded");

        assertThat(defragment().phase()).isEqualTo("Succeeded");
        assertThat(world.engine.data.alarm).isFalse();
    }

    @Test
    void itFailsIfTheKeysAloneFillTheQuota() {
        world.engine.data.grow(SimulatedData.QUOTA, 10);
        world.awaitDegraded("QuotaExceeded");

        assertThat(defragment().reason()).isEqualTo("QuotaExceeded");
        assertThat(world.engine.data.alarm).isTrue();
    }

    private QuorumOperation.Status defragment() {
        return world.outcomeOf(world.user.ask("Defragment", null, 300));
    }
}
