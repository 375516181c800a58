package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.SimulatedEngine.Flavour.LIKE_ETCD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumBackup;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestoreTest {
    private final World world = new World(1, LIKE_ETCD);
    private final BackupStore.Copy good = world.store.sample(40);

    @Test
    void theClusterIsFoundedOnTheBackupAndGrows() {
        world.store.inherit("good", good);
        restore("good").create();
        world.settle();

        assertThat(world.invariants.recovery.restores).isOne();
        assertThat(world.engine.voters()).containsExactly("demo-0", "demo-1", "demo-2");
        assertThat(world.kubelet.disk("demo-2").orElseThrow().applied).isGreaterThan(40);
        assertThat(world.api.all(Job.class)).isEmpty();
    }

    @Test
    void theObjectAloneWillDo() {
        world.store.inherit("good", good);
        QuorumBackup backup = world.api.find(QuorumBackup.class, "good").orElseThrow();
        world.api.remove(backup);
        world.user.set("restore", Map.of("s3", backup.getStatus().s3())).create();
        world.settle();

        assertThat(world.invariants.recovery.restores).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            absent    | There is no QuorumBackup absent in this namespace
            failed    | The QuorumBackup failed has failed, and holds nothing
            truncated | is unfit: it ends too soon
            foreign   | The backup is of zookeeper, and this cluster is of etcd
            too-new   | cannot read a backup of 3.5.33
            """)
    void anUnfitBackupMakesNoClaimOrPodUntilAnotherIsNamed(String backup, String cause) {
        world.store.inherit("good", good);
        world.store.inherit("truncated", good.truncated());
        world.store.inherit("foreign", new BackupStore.Copy("zookeeper", "3.8.4", 0, 40, true));
        world.store.inherit("too-new", new BackupStore.Copy("etcd", "3.5.33", 0, 40, true));
        world.store.inherit("failed", good);
        world.api.edit(
                QuorumBackup.class,
                "failed",
                it -> it.setStatus(new QuorumBackup.Status(
                        QuorumBackup.FAILED,
                        "No space",
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null)));
        restore(backup).create();

        assertThat(world.awaitDegraded("RestoreFailed")).contains(cause);
        world.run(20);
        assertThat(world.claimedMembers()).isEmpty();
        assertThat(world.pods()).isEmpty();

        restore("good");
        world.settle();
        assertThat(world.invariants.recovery.restores).isOne();
    }

    @Test
    void aStoreThatDoesNotAnswerIsTriedAgain() {
        world.store.inherit("good", good);
        world.store.trouble = BackupStore.Trouble.UNREACHABLE;
        restore("good").create();

        assertThat(world.awaitDegraded("RestoreFailed")).contains("the store does not answer");
        assertThat(world.claimedMembers()).isEmpty();
        world.store.trouble = BackupStore.Trouble.NONE;
        world.settle();
    }

    @Test
    void aCopyThatFailsIsMadeAgainOnTheSameClaimUntilALargerOneIsAskedFor() {
        world.store.inherit("good", good);
        world.jobs.failing =
                order -> order instanceof JobOrder.Seed seed && seed.founder().equals("demo-0");
        restore("good").create();

        assertThat(world.awaitDegraded("RestoreFailed")).contains("it ran out of memory");
        world.run(150);
        assertThat(world.api.events)
                .filteredOn(it -> it.startsWith("Copy the data"))
                .hasSizeGreaterThan(1);
        assertThat(world.claimedMembers()).containsExactly("demo-0");

        world.user.set("storage", Map.of("size", "2Gi"));
        world.settle();
        assertThat(world.claimedMembers()).containsExactly("demo-1", "demo-2", "demo-3");
        assertThat(world.status().condition(ClusterStatus.RESTORE_IGNORED)).isEmpty();
    }

    @Test
    void anotherBackupThatIsNamedMidwayIsNotTakenForTheFirst() {
        world.store.inherit("good", good);
        restore("good").create();
        world.runUntil(
                "seeding",
                () -> world.record().flatMap(ClusterRecord::pendingFounder).isPresent());
        world.beforeEachPass = () -> {
            if (world.jobs.carriedOut.stream().anyMatch(JobOrder.Seed.class::isInstance)) {
                restore("absent");
            }
        };

        assertThat(world.awaitDegraded("RestoreFailed")).contains("There is no QuorumBackup absent");
        assertThat(world.pods()).isEmpty();
    }

    @Test
    void aFoundedClusterIgnoresIt() {
        world.store.inherit("good", good);
        world.user.create();
        world.settle();
        restore("good");
        world.settle();

        assertThat(world.api.events)
                .contains("Accept the spec but for its restore, since the cluster has data already");
        assertThat(world.status()
                        .condition(ClusterStatus.RESTORE_IGNORED)
                        .orElseThrow()
                        .getMessage())
                .contains("good is not restored");
        assertThat(world.jobs.carriedOut).isEmpty();
        assertThat(world.pods()).containsExactly("demo-0", "demo-1", "demo-2");
    }

    private User restore(String backup) {
        return world.user.set("restore", Map.of("backup", backup));
    }
}
