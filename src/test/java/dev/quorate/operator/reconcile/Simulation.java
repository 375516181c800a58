package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.model.value.Version;
import dev.quorate.operator.reconcile.SimulatedEngine.Flavour;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** One seed: a storm of faults and changes of mind, then calm, convergence, silence and deletion. */
final class Simulation {
    enum Outcome {
        CONVERGED,
        /** An adoption was withdrawn, and the StatefulSet is as it was. */
        WITHDRAWN,
        /** So many disks were lost that no quorum can return, and the operator says so. */
        BEYOND_REPAIR
    }

    private static final int IDLE_TICKS = 10;
    private static final double ADOPTING = Double.parseDouble(System.getProperty("adopting", "0.3"));
    private static final String WAIVERS = "scale-in-below-quorum,implausible-resources,storage-change";

    final World world;
    private final User user;
    private final SimulatedEngine engine;
    private final DataStorm dataStorm;
    private final AdoptionStorm adoptionStorm;
    private final Storm storm;
    private int idleTicks;
    private int writesSeen;

    Simulation(long seed, Flavour flavour) {
        world = new World(seed, flavour);
        user = world.user;
        engine = world.engine;
        dataStorm = new DataStorm(world);
        adoptionStorm = new AdoptionStorm(world);
        storm = new Storm(world, dataStorm, adoptionStorm);
    }

    Outcome run() {
        world.volumesGrow = world.chance(0.7);
        user.set("replicas", storm.size(List.of(1, 3, 3, 3, 5, 5)));
        if (engine.profile().managed().orElseThrow().backsUp() && world.chance(ADOPTING)) {
            adoptionStorm.prepare();
        }
        boolean foundable = dataStorm.prepare();
        user.create();
        if (world.chance(0.7)) {
            user.waive(WAIVERS);
        }
        if (adoptionStorm.isActive()) {
            world.run(world.oneOf(List.of(0, 10, 20, 30, 45, 60)));
        } else if (foundable && world.chance(0.7)) {
            world.runUntil("founded", () -> world.is(ClusterStatus.READY));
        }
        storm.run();
        Outcome outcome = calm();
        if (outcome == Outcome.CONVERGED) {
            adoptionStorm.finish();
        }
        if (outcome == Outcome.CONVERGED || !adoptionStorm.isActive()) {
            silence();
            end();
        }
        return outcome;
    }

    private Outcome calm() {
        world.trace("calm");
        engine.partitioned.clear();
        engine.hiddenFromOperator.clear();
        engine.data.size = 100;
        engine.data.comparable = true;
        dataStorm.calm();
        world.kubelet.mendDisks();
        // It would otherwise mark the members again from its last comparison.
        world.restartOperator();
        adoptionStorm.calm();
        if (world.record().filter(ClusterRecord::isAdopting).isPresent()) {
            // A deletion waits for the adoption, and so for a spec that works.
            correctSpec();
        }
        if (!awaitDeletion()) {
            // A retired member that is let back, or a pod that holds on to its claim, may yet bring the quorum back.
            world.run(60);
            awaitDeletion();
        }
        if (adoptionStorm.canWithdraw() && world.chance(0.4)) {
            return withdraw();
        }
        correctSpec();
        if (world.cluster().isEmpty()) {
            user.create();
        }
        awaitRest();
        if (isSettled() ? !areBackupsInOrder() : !isBeyondRepair()) {
            // A pod that was about to start held on to a claim that is being deleted.
            awaitRest();
        }
        // Founders that never started have no disk yet, which only looks like a loss.
        if (!isSettled()) {
            assertThat(world.status()
                            .condition(ClusterStatus.DEGRADED)
                            .orElseThrow()
                            .getReason())
                    .isIn(
                            "QuorumLost",
                            "MemberFailed",
                            world.cluster().orElseThrow().isMarkedForDeletion() ? "DeletionBlocked" : "QuorumLost");
            if (!dataStorm.recover()) {
                return Outcome.BEYOND_REPAIR;
            }
            awaitRest();
        }
        assertConverged();
        return Outcome.CONVERGED;
    }

    /** Returns whether no deletion is left waiting. */
    private boolean awaitDeletion() {
        BooleanSupplier gone =
                () -> world.cluster().filter(HasMetadata::isMarkedForDeletion).isEmpty();
        world.runUntil("deleted", () -> {
            if (!gone.getAsBoolean()
                    && adoptionStorm.isComplete()
                    && world.api.find(StatefulSet.class, OldStatefulSet.NAME).isPresent()) {
                world.old.uninstall();
            }
            return gone.getAsBoolean()
                    || (world.record().filter(ClusterRecord::isAdopting).isPresent() && isBeyondRepair());
        });
        return gone.getAsBoolean();
    }

    private void correctSpec() {
        // With no member to say otherwise, the rules take the accepted release for the one that holds the data.
        boolean presumed = world.status().members().isEmpty()
                && world.record()
                        .filter(it -> it.accepted().pods().version().equals(engine.flavour.newer))
                        .isPresent();
        boolean upgraded = presumed
                || world.record().stream()
                        .flatMap(it -> it.members().stream())
                        .anyMatch(it -> it.version().equals(engine.flavour.newer))
                || engine.ranges.needs(
                        Version.parse(engine.flavour.newer).orElseThrow().series());
        user.waive(WAIVERS)
                .set(
                        "version",
                        world.record().filter(ClusterRecord::isAdopting).isPresent()
                                ? world.record().get().accepted().pods().version()
                                : upgraded
                                        ? engine.flavour.newer
                                        : user.spec().pods().version())
                .set("resources", User.memory(world.oneOf(List.of("512Mi", "768Mi"))))
                .set("storage", Map.of("size", world.volumesGrow ? "2Gi" : "1Gi", "storageClassName", "standard"));
        List.of("config", "image", "stopped", "paused").forEach(field -> user.set(field, null));
        // With the older release, it is refused.
        if (user.spec().finalizeVersion().isPresent()
                && !user.spec().pods().version().equals(engine.flavour.newer)) {
            user.set("finalizeVersion", null);
        }
    }

    private Outcome withdraw() {
        user.set("paused", null);
        if (world.chance(0.5)) {
            world.old.consent(false);
        } else {
            user.set("terminationPolicy", "Retain").delete();
        }
        world.runUntil(
                "withdrawn",
                () -> !adoptionStorm.canWithdraw()
                        || isBeyondRepair()
                        || (world.record().filter(ClusterRecord::founded).isEmpty()
                                && world.claimedMembers().isEmpty()));
        assertThat(adoptionStorm.canWithdraw())
                .as("nothing is retired after the withdrawal")
                .isTrue();
        if (isBeyondRepair()) {
            return Outcome.BEYOND_REPAIR;
        }
        adoptionStorm.assertAsItWas();
        return Outcome.WITHDRAWN;
    }

    private void awaitRest() {
        world.runUntil("at rest", () -> {
            skipPause();
            return (world.record().filter(ClusterRecord::isAdopting).isPresent()
                            || world.api.all(QuorumOperation.class).stream().noneMatch(QuorumOperation::unfinished))
                    && (isSettled() ? areBackupsInOrder() : isBeyondRepair());
        });
        if (!isSettled()) {
            world.run(40);
        }
    }

    /** A Job that cannot start is given up, and one that has failed is tried again, only after minutes. */
    private void skipPause() {
        int writes = world.writes - world.dryRuns;
        idleTicks = writes == writesSeen ? idleTicks + 1 : 0;
        writesSeen = writes;
        if (idleTicks % IDLE_TICKS == IDLE_TICKS - 1
                && world.backups().stream()
                        .anyMatch(it -> !it.is(BackupState.Phase.PENDING)
                                && !it.status().message().isEmpty())) {
            world.skip(Duration.ofMinutes(5));
        }
    }

    private boolean areBackupsInOrder() {
        List<BackupState> backups = world.backups();
        long counted = backups.stream()
                .filter(it ->
                        it.is(BackupState.Phase.SUCCEEDED) && !it.kept() && !DataStorm.INHERITED.contains(it.name()))
                .filter(it -> !adoptionStorm.isActive()
                        || it.status()
                                .start()
                                .orElseThrow()
                                .clusterId()
                                .equals(world.record().orElseThrow().origin().id()))
                .count();
        return world.api.all(Job.class).isEmpty()
                && backups.stream().noneMatch(BackupState::isUnfinished)
                && counted <= user.spec().backup().keep().orElse(Integer.MAX_VALUE);
    }

    private boolean isSettled() {
        return world.is(ClusterStatus.READY)
                && world.evictions.pending().isEmpty()
                && world.pods().stream().allMatch(world::isReady)
                && world.pods().size() == user.spec().replicas();
    }

    private boolean isBeyondRepair() {
        // It added itself while the StatefulSet was scaled up, and went with its vote when that was taken back.
        List<String> scaledAway = engine.voters().stream()
                .filter(it -> OldStatefulSet.has(it) && !world.old.members.contains(it) && !world.hasLivePod(it))
                .toList();
        long usable = engine.voters().stream()
                .filter(it -> !scaledAway.contains(it))
                .filter(it -> world.kubelet
                        .disk(it)
                        .filter(disk -> disk.formatted || !hasServed(it))
                        .isPresent())
                .filter(it -> !world.invariants.adoption.retired.containsKey(it))
                .filter(it -> engine.running.containsKey(it)
                        || OldStatefulSet.has(it)
                        || !world.api
                                .find(PersistentVolumeClaim.class, ClusterNames.claim(it))
                                .orElseThrow()
                                .isMarkedForDeletion())
                .count();
        boolean newestSurvives = engine.voters().stream()
                .filter(it -> !world.invariants.adoption.retired.containsKey(it))
                .anyMatch(it -> world.kubelet
                        .disk(it)
                        .filter(disk -> disk.applied == engine.acknowledged)
                        .isPresent());
        return (storm.hasLostADisk() || !scaledAway.isEmpty())
                && world.is(ClusterStatus.DEGRADED)
                && (2 * usable <= engine.voters().size() || !newestSurvives);
    }

    private boolean hasServed(String member) {
        return world.record()
                .flatMap(it -> it.member(member))
                .filter(MemberRecord::hasServed)
                .isPresent();
    }

    private void assertConverged() {
        ClusterSpec goal = user.spec();
        assertThat(engine.voters())
                .isEqualTo(world.pods())
                .hasSize(engine.membership.size())
                .noneMatch(goal::isOffline);
        assertThat(world.claimedMembers().stream()
                        .filter(it -> !world.invariants.recovery.fenced.contains(it))
                        .toList())
                .isEqualTo(world.pods());
        for (Pod pod : world.memberPods()) {
            assertThat(Kubelet.memory(pod)).isEqualTo(goal.pods().limits().get("memory"));
            assertThat(pod.getSpec().getContainers().get(0).getImage())
                    .endsWith(goal.pods().version());
            assertThat(world.hasClients(SimulatedApi.name(pod))).isTrue();
            assertThat(world.kubelet.disk(SimulatedApi.name(pod)).orElseThrow().applied)
                    .as("acknowledged writes")
                    .isEqualTo(engine.acknowledged);
        }
    }

    private void silence() {
        world.run(5);
        // A member that was given leave to go, and then stayed, counts again once that leave has lapsed.
        world.skip(DisruptionLock.LONGEST);
        world.run(12);
        boolean ready = world.is(ClusterStatus.READY);
        int before = world.writes + world.reads;
        world.skip(Duration.ofMinutes(10));
        world.run(5);
        assertThat(ready && user.spec().backup().schedule().isEmpty() && world.writes + world.reads != before)
                .as("a settled cluster causes API calls")
                .isFalse();
    }

    private void end() {
        boolean purge = world.chance(0.5);
        List<String> claims = world.api.list(PersistentVolumeClaim.class, "db", World.NAME).stream()
                .filter(it -> !it.isMarkedForDeletion())
                .map(SimulatedApi::name)
                .toList();
        user.set("terminationPolicy", purge ? "Delete" : "Retain").delete();
        world.meanwhile = () -> {};
        world.stormy = true;
        world.runUntil("deleted", () -> world.cluster().isEmpty());
        world.run(5);
        assertThat(world.pods()).isEmpty();
        assertThat(world.record().isPresent()).isEqualTo(!purge);
        assertThat(world.api.list(PersistentVolumeClaim.class, "db", World.NAME).stream()
                        .filter(it -> !it.isMarkedForDeletion())
                        .map(SimulatedApi::name)
                        .toList())
                .isEqualTo(purge ? List.of() : claims);
    }
}
