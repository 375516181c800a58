package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.SimulatedEngine.Flavour.LIKE_ETCD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.job.JobOrder;
import dev.quorate.kube.crd.QuorumOperation;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecoverOperationTest {
    private World world = World.running(LIKE_ETCD, 3);

    @ParameterizedTest
    @EnumSource(names = {"LIKE_ETCD", "LIKE_ZOOKEEPER"})
    void nothingHappensWithoutConsentAndThenAllThatTheSurvivorHadIsKept(SimulatedEngine.Flavour flavour) {
        world = World.running(flavour, 3);
        wipe("demo-0", "demo-2");
        long held = disk("demo-1").applied;

        assertThat(world.awaitDegraded("QuorumLost")).contains("run quorate recover demo");
        assertThat(world.outcomeOf(world.user.recover(null, false, 300)).reason())
                .isEqualTo("NoConsent");
        assertThat(world.engine.running).containsOnlyKeys("demo-1");
        assertThat(world.jobs.carriedOut).isEmpty();

        assertThat(recover(null).message())
                .isEqualTo(
                        "Recovered from demo-1 at write %d. The claims of demo-1 stay as they were, until you delete them",
                        held);
        world.settle();
        assertThat(world.engine.voters()).containsExactly("demo-3", "demo-4", "demo-5");
        assertThat(world.claimedMembers()).containsExactly("demo-1", "demo-3", "demo-4", "demo-5");
        assertThat(disk("demo-1").applied).isEqualTo(held);
        assertThat(world.api.all(Job.class)).isEmpty();
    }

    @Test
    void aQuorumThatAnswersIsLeftAlone() {
        assertThat(recover(null).reason()).isEqualTo("QuorumAnswers");
        assertThat(world.engine.running).hasSize(3);
    }

    @Test
    void soIsOneThatOnlyTheOperatorCannotReach() {
        world.engine.hiddenFromOperator.addAll(world.pods());

        assertThat(recover(null).message()).contains("clients may have a quorum that the operator cannot reach");
        assertThat(world.engine.running).hasSize(3);
    }

    @Test
    void consentDoesNotOutlastAShortOutage() {
        world.engine.partitioned.addAll(world.pods());
        world.run(3);
        String operation = world.user.recover(null, true, 300);
        world.run(5);
        world.engine.partitioned.clear();

        assertThat(world.outcomeOf(operation).reason()).isEqualTo("QuorumAnswers");
    }

    @Test
    void aPausedClusterIsNotTouched() {
        wipe("demo-0", "demo-2");
        world.user.set("paused", true);

        assertThat(recover(null).message()).contains("paused");
        assertThat(world.record().orElseThrow().isRecovering()).isFalse();
    }

    @Test
    void theNewestSurvivorIsChosen() {
        leaveTwoOfFiveWithTheFirstBehind();

        assertThat(recover(null).message())
                .startsWith("Recovered from demo-1 ")
                .contains("The claims of demo-0, demo-1 stay");
    }

    @Test
    void aNamedMemberIsChosenThoughItIsBehind() {
        leaveTwoOfFiveWithTheFirstBehind();

        assertThat(recover("demo-9").reason()).isEqualTo("NoSuchMember");
        assertThat(recover("demo-2").message())
                .startsWith("demo-2 has no data to start from (demo-2: its volume is empty)");
        assertThat(recover("demo-0").message()).startsWith("Recovered from demo-0 ");
    }

    @Test
    void aDamagedVolumeIsPassedOverAndKept() {
        leaveTwoOfFiveWithTheFirstBehind();
        world.kubelet.damage("demo-1");

        assertThat(recover(null).message())
                .startsWith("Recovered from demo-0 ")
                .contains("The claims of demo-0, demo-1 stay");
    }

    @Test
    void withOnlyEmptyVolumesItPointsToABackup() {
        wipe("demo-0", "demo-1", "demo-2");
        QuorumOperation.Status outcome = recover(null);

        assertThat(outcome.reason()).isEqualTo("NoSurvivor");
        assertThat(outcome.message()).contains("demo-1: its volume is empty", "Restore a backup");
        assertThat(world.claimedMembers()).hasSize(3);
    }

    @Test
    void aReadingThatBreaksDownIsNotTakenForAnEmptyVolume() {
        leaveTwoOfFiveWithTheFirstBehind();
        world.jobs.failing = order ->
                order instanceof JobOrder.Read read && read.source().describe().equals("demo-1");

        assertThat(recover(null).message()).startsWith("The data of demo-1 could not be read: it ran out of memory");
    }

    @Test
    void aVolumeThatNoNodeReachesIsGivenUpOnlyByNamingAnotherMember() {
        world.kubelet.unplug("demo-0");
        world.kubelet.unplug("demo-1");
        world.engine.partitioned.add("demo-2");
        world.engine.hiddenFromOperator.addAll(List.of("demo-0", "demo-1"));
        world.run(5);
        String operation = world.user.recover(null, true, 500);
        world.runUntil("stuck", () -> String.valueOf(world.status().step()).contains("force the pod's deletion"));
        world.kubelet.forceDeletion("demo-0");
        world.kubelet.forceDeletion("demo-1");
        world.run(25);

        assertThat(world.status().step()).startsWith("Reading demo-0: its pod cannot be scheduled");
        assertThat(world.outcomeOf(operation).message())
                .contains("cannot be reached, and may be the newest", "ask again with the member demo-2");
        assertThat(world.record().orElseThrow().fencedBelow()).isZero();
        assertThat(world.outcomeOf(world.user.recover("demo-2", true, 500)).message())
                .startsWith("Recovered from demo-2 ");
        assertThat(world.engine.generations.passesProbe("demo-0"))
                .as("the old quorum lives on")
                .isTrue();
        assertThat(world.pods()).containsExactly("demo-3", "demo-4", "demo-5");
    }

    @Test
    void theLastCopyUnderAClaimThatIsBeingDeletedIsNotStopped() {
        wipe("demo-0", "demo-2");
        world.api.remove(
                world.api.find(PersistentVolumeClaim.class, "data-demo-1").orElseThrow());

        assertThat(recover(null).message()).startsWith("The claim of demo-1 is being deleted");
        assertThat(world.hasLivePod("demo-1")).isTrue();
    }

    @Test
    void itSupersedesAnOperationThatWaitsForAQuorum() {
        wipe("demo-0", "demo-2");
        String restart = world.user.ask("Restart", null, 3_000);
        world.run(5);

        assertThat(recover(null).phase()).isEqualTo("Succeeded");
        assertThat(world.outcomeOf(restart).reason()).isEqualTo("Superseded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Cancelled", "DeadlineExceeded", "RecoveryFailed"})
    void untilThePointOfNoReturnTheOldMembersCanComeBack(String reason) {
        world.engine.partitioned.addAll(world.pods());
        world.jobs.endless = order -> order instanceof JobOrder.Seed && !reason.equals("RecoveryFailed");
        world.jobs.failing = JobOrder.Seed.class::isInstance;
        String operation = world.user.recover(null, true, 60);
        world.runUntil("copying", () -> String.valueOf(world.status().step()).startsWith("Copying"));
        world.engine.partitioned.clear();
        if (reason.equals("Cancelled")) {
            world.user.cancel(operation);
        }

        assertThat(world.outcomeOf(operation).reason()).isEqualTo(reason);
        world.settle();
        assertThat(world.engine.generations.current()).isZero();
        assertThat(world.claimedMembers()).containsExactly("demo-0", "demo-1", "demo-2");
    }

    @Test
    void afterItACancelledRecoveryStillGrowsAndOldMembersStayDown() {
        world.engine.partitioned.addAll(world.pods());
        String operation = world.user.recover(null, true, 300);
        world.runUntil("founded anew", () -> world.engine.generations.current() == 1);
        world.user.cancel(operation);
        world.engine.partitioned.clear();
        world.user.set("paused", true);
        List.of("demo-0", "demo-1", "demo-2").forEach(world.kubelet::makePodByHand);
        world.run(20);

        assertThat(world.pods())
                .contains("demo-0")
                .filteredOn(world.engine.generations::runs)
                .containsExactly("demo-3");
        world.user.set("paused", null);
        world.settle();
        assertThat(world.pods()).containsExactly("demo-3", "demo-4", "demo-5");
    }

    @Test
    void aSecondRecoveryStartsFromAKeptClaimOnlyIfThatIsNamed() {
        wipe("demo-0", "demo-2");
        recover(null);
        wipe("demo-3", "demo-4", "demo-5");

        assertThat(recover(null).message()).contains("or name one of demo-1");
        assertThat(recover("demo-1").message()).startsWith("Recovered from demo-1 ");
        assertThat(world.engine.voters()).containsExactly("demo-6", "demo-7", "demo-8");
    }

    @Test
    void anOperatorThatRemembersNothingFinishesIt() {
        wipe("demo-0", "demo-2");
        world.beforeEachPass = world::restartOperator;

        assertThat(recover(null).phase()).isEqualTo("Succeeded");
    }

    private void leaveTwoOfFiveWithTheFirstBehind() {
        world = World.running(LIKE_ETCD, 5);
        world.engine.partitioned.add("demo-0");
        world.run(5);
        wipe("demo-2", "demo-3", "demo-4");
        assertThat(disk("demo-0").applied).isLessThan(disk("demo-1").applied);
    }

    private void wipe(String... members) {
        Stream.of(members).forEach(world.kubelet::wipe);
    }

    private SimulatedEngine.Disk disk(String member) {
        return world.kubelet.disk(member).orElseThrow();
    }

    private QuorumOperation.Status recover(String member) {
        return world.outcomeOf(world.user.recover(member, true, 300));
    }
}
