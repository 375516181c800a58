package dev.quorate.operator.reconcile;

import static dev.quorate.operator.reconcile.Invariants.require;

import dev.quorate.cluster.spec.BackupLocation;
import dev.quorate.cluster.state.BackupState;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.cluster.state.MemberRecord;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.operator.api.Labels;
import dev.quorate.operator.backup.BackupResources;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What a QuorumBackup promises, what retention may delete, and what an upgrade must wait for. */
final class BackupInvariants {
    private record Began(int generation, long acknowledged) {}

    private final World world;
    private final SimulatedEngine engine;
    private final Map<String, Began> began = new HashMap<>();

    /** The releases that a backup has been taken ahead of. */
    private final Set<String> prepared = new HashSet<>();

    int succeeded;
    int pruned;

    BackupInvariants(World world) {
        this.world = world;
        this.engine = world.engine;
    }

    void reports(QuorumBackup resource) {
        BackupState backup = BackupResources.stateOf(resource);
        if (backup.is(BackupState.Phase.RUNNING)) {
            began.putIfAbsent(backup.uid(), new Began(engine.generations.current(), engine.acknowledged));
        } else if (isOffered(backup)) {
            succeeded++;
            Began then = began.get(backup.uid());
            BackupStore.Copy copy = world.store.at(locationOf(backup)).orElse(null);
            require(
                    copy != null
                            && copy.sha256()
                                    .equals(backup.status()
                                            .contents()
                                            .orElseThrow()
                                            .sha256()),
                    backup.name() + " has succeeded, and the store does not hold it");
            require(
                    copy.generation() > then.generation() || copy.writes() >= then.acknowledged(),
                    backup.name() + " lacks writes from before it began");
            prepared.add(backup.upgradeTo());
        }
    }

    void losesData(BackupLocation location) {
        pruned++;
        Map<Boolean, List<BackupState>> there = world.backups().stream()
                .filter(it -> it.is(BackupState.Phase.SUCCEEDED))
                .collect(Collectors.partitioningBy(it -> locationOf(it).equals(location)));
        for (BackupState backup : there.get(true)) {
            require(began.containsKey(backup.uid()), "deletes " + backup.name() + ", which is of an earlier cluster");
            require(!isOffered(backup), "deletes the data of " + backup.name() + ", which is listed as good");
            require(
                    there.get(false).stream()
                            .anyMatch(it -> isOffered(it)
                                    && began.containsKey(it.uid())
                                    && !it.started().isBefore(backup.started())),
                    "deletes " + backup.name() + ", the last good backup");
        }
    }

    void deletes(QuorumBackup resource) {
        BackupState backup = BackupResources.stateOf(resource);
        require(
                backup.is(BackupState.Phase.SUCCEEDED)
                        ? world.store.at(locationOf(backup)).isEmpty()
                        : backup.automatic() && !backup.isUnfinished(),
                "deletes the QuorumBackup " + backup.name() + ", which is still needed");
    }

    void records(ClusterRecord before, ClusterRecord after, boolean quorumAnswers) {
        if (!quorumAnswers
                || !before.founded()
                || before.isRecovering()
                || !after.accepted().backup().isSet()) {
            return;
        }
        Set<String> versions = versionsIn(after);
        versions.removeAll(versionsIn(before));
        // A restart that was recorded and never happened is taken back, and its pod has run that version all along.
        versions.removeIf(version -> after.members().stream()
                .filter(it -> it.isMember() && after.valuesOf(it).version().equals(version))
                .allMatch(it -> world.api
                        .find(Pod.class, it.name())
                        .filter(pod -> Labels.label(pod, Labels.REVISION).equals(it.revision()))
                        .isPresent()));
        if (before.isAdopting()) {
            // The old members run it already.
            versions.remove(before.accepted().pods().version());
        }
        versions.retainAll(Set.of(after.accepted().pods().version()));
        require(prepared.containsAll(versions), "gives a member " + versions + " before a backup");
    }

    private static Set<String> versionsIn(ClusterRecord record) {
        return record.members().stream()
                .filter(MemberRecord::isMember)
                .map(it -> record.valuesOf(it).version())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** With nothing in its status to warn whoever would restore it. */
    static boolean isOffered(BackupState backup) {
        return backup.is(BackupState.Phase.SUCCEEDED)
                && backup.status().message().isEmpty();
    }

    private static BackupLocation locationOf(BackupState backup) {
        return backup.status().start().orElseThrow().location();
    }
}
