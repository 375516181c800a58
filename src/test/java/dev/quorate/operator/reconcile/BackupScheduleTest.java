package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.SimulatedEngine.Flavour.LIKE_ETCD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.state.BackupState;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.operator.backup.BackupResources;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** When backups are taken, what is said of them, and which are kept. */
class BackupScheduleTest {
    private final World world = World.running(LIKE_ETCD, 3);

    @Test
    void aBackupNeedsNoSettingsAndOutlivesItsCluster() {
        BackupState backup = backUp();

        assertThat(backup.status().start().orElseThrow().location().url()).startsWith("pvc://demo-backups/backup-001-");
        assertThat(world.status().lastBackup().name()).isEqualTo(backup.name());
        assertThat(condition().getReason()).isEqualTo("BackedUp");
        assertThat(metric("last_backup_seconds"))
                .isEqualTo((double) backup.started().getEpochSecond());
        assertThat(metric("backup_failing")).isZero();

        world.user.set("terminationPolicy", "Delete").delete();
        world.runUntil("deleted", () -> world.cluster().isEmpty());
        assertThat(listed()).containsExactly(backup.name());
        assertThat(world.api.all(PersistentVolumeClaim.class))
                .extracting(SimulatedApi::name)
                .containsExactly("demo-backups");
    }

    @Test
    void aBackupThatComesWithNewSettingsGoesWhereTheySay() {
        world.user.set("backup", Map.of("s3", BackupStore.BUCKET));

        assertThat(backUp().status().start().orElseThrow().location().url()).startsWith("s3://");
    }

    @Test
    void aFullStoreFailsTheBackupAndLeavesTheClusterReady() {
        world.store.trouble = BackupStore.Trouble.FULL;

        assertThat(backUp().status().message()).isEqualTo("No space is left");
        assertThat(condition().getReason()).isEqualTo("BackupFailed");
        assertThat(metric("backup_failing")).isOne();
        assertThat(world.is(ClusterStatus.READY)).isTrue();

        world.store.trouble = BackupStore.Trouble.NONE;
        backUp();
        assertThat(world.is(ClusterStatus.BACKUP_FAILING)).isFalse();
    }

    @Test
    void aClaimThatNeverGotAVolumeIsMadeAnewOnceItsClassIsCorrected() {
        world.user.set("backup", Map.of("storage", Map.of("storageClassName", Kubelet.MISSING_CLASS)));
        world.user.backUp();
        pass(Duration.ofSeconds(1));
        pass(Duration.ofMinutes(10));
        assertThat(condition().getMessage()).contains("Its Job has not started: its pod cannot be scheduled");

        world.user.set("backup", Map.of("storage", Map.of("storageClassName", "standard")));
        assertThat(backUp().status().message()).contains("never got a volume");
        assertThat(backUp().status().phase()).isEqualTo(BackupState.Phase.SUCCEEDED);
    }

    @Test
    void timesThatWereMissedMakeOneBackup() {
        schedule();
        assertThat(listed()).hasSize(1);
        pass(Duration.ofMinutes(30));
        assertThat(listed()).hasSize(1);
        pass(Duration.ofMinutes(30));
        assertThat(listed()).hasSize(2);
        pass(Duration.ofHours(5));
        assertThat(world.backups()).hasSize(3).allMatch(BackupInvariants::isOffered);
    }

    @Test
    void failuresAreTriedAgainAfterGrowingPausesAndOnlyThreeStayListed() {
        world.store.trouble = BackupStore.Trouble.UNREACHABLE;
        schedule();
        assertThat(listed()).hasSize(1);
        pass(Duration.ofMinutes(1));
        pass(Duration.ofMinutes(2));
        assertThat(listed()).hasSize(2);
        pass(Duration.ofMinutes(2));
        String first = listed().get(0);
        pass(Duration.ofMinutes(9));
        assertThat(listed()).hasSize(3).doesNotContain(first);
    }

    @Test
    void aBackupThatCannotBeAskedForIsLate() {
        schedule();
        world.engine.partitioned.addAll(world.pods());
        pass(Duration.ofHours(1));

        assertThat(condition().getReason()).isEqualTo("BackupLate");
        assertThat(metric("backup_failing")).isOne();
        world.engine.partitioned.clear();
        pass(Duration.ofSeconds(1));
        assertThat(condition().getReason()).isEqualTo("BackedUp");
    }

    @Test
    void retentionSparesTheNewestTheKeptAndThoseOfAnEarlierCluster() {
        world.store.inherit("earlier", world.store.sample(40));
        world.user.keep(backUp().name(), true);
        IntStream.range(0, 3).forEach(i -> backUp());
        assertThat(listed()).as("without spec.backup").hasSize(5);

        keep(2);
        assertThat(listed()).containsExactlyInAnyOrder("earlier", "backup-001", "backup-003", "backup-004");
        assertThat(world.invariants.backups.pruned).isOne();
    }

    @Test
    void failuresNeverDisplaceTheLastGoodBackup() {
        keep(1);
        backUp();
        world.store.trouble = BackupStore.Trouble.FULL;
        backUp();
        backUp();

        assertThat(world.status().lastBackup().name()).isEqualTo("backup-001");
        assertThat(world.invariants.backups.pruned).isZero();
    }

    @Test
    void aDeletionThatFailsIsToldAndTriedAgain() {
        backUp();
        backUp();
        world.store.trouble = BackupStore.Trouble.UNREACHABLE;
        keep(1);

        assertThat(condition().getReason()).isEqualTo("RetentionFailed");
        world.store.trouble = BackupStore.Trouble.NONE;
        pass(Duration.ofMinutes(10));
        assertThat(listed()).containsExactly("backup-002");
    }

    @Test
    void aBackupWhoseDataMayBeGoneNeverCountsAgain() {
        backUp();
        backUp();
        world.user.set("backup", Map.of("keep", 1));
        // The Job goes before the operator has seen its end.
        world.beforeEachPass = () -> world.api.all(Job.class).stream()
                .filter(job -> world.invariants.backups.pruned == 1)
                .forEach(world.api::remove);
        world.runUntil("pruned", () -> world.invariants.backups.pruned == 1);
        world.beforeEachPass = () -> {};
        world.api.all(Job.class).forEach(world.api::remove);
        keep(5);

        assertThat(listed()).containsExactly("backup-002");
    }

    @Test
    void anUpgradeWaitsForABackup() {
        world.store.trouble = BackupStore.Trouble.FULL;
        world.user.set("backup", Map.of("keep", 3)).set("version", LIKE_ETCD.newer);

        assertThat(world.awaitDegraded("Stalled"))
                .contains("the backup before the change of version has failed (No space is left)");
        assertThat(world.status().members()).allMatch(it -> it.version().equals(LIKE_ETCD.older));
        world.store.trouble = BackupStore.Trouble.NONE;
        world.settle();
        assertThat(world.status().members()).allMatch(it -> it.version().equals(LIKE_ETCD.newer));
        assertThat(world.backups())
                .filteredOn(BackupInvariants::isOffered)
                .singleElement()
                .satisfies(it -> assertThat(it.status().contents().orElseThrow().engineVersion())
                        .isEqualTo(LIKE_ETCD.older));
    }

    @Test
    void withoutSettingsAnUpgradeTakesNone() {
        world.user.set("version", LIKE_ETCD.newer);
        world.settle();

        assertThat(listed()).isEmpty();
        assertThat(world.status().condition(ClusterStatus.BACKUP_FAILING)).isEmpty();
    }

    private void schedule() {
        world.user.set("backup", Map.of("schedule", "0 * * * *", "s3", BackupStore.BUCKET));
        pass(Duration.ZERO);
    }

    private void keep(int count) {
        world.user.set("backup", Map.of("keep", count));
        pass(Duration.ZERO);
    }

    /** And then enough for a Job. */
    private void pass(Duration time) {
        world.skip(time);
        world.run(20);
    }

    private BackupState backUp() {
        String name = world.user.backUp();
        pass(Duration.ZERO);
        return BackupResources.stateOf(world.api.find(QuorumBackup.class, name).orElseThrow());
    }

    private List<String> listed() {
        return world.backups().stream().map(BackupState::name).toList();
    }

    private Condition condition() {
        return world.status().condition(ClusterStatus.BACKUP_FAILING).orElseThrow();
    }

    private double metric(String name) {
        return world.metrics
                .scrape()
                .lines()
                .filter(line -> line.startsWith("quorate_cluster_" + name + "{"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }
}
