package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.state.ClusterRecord;
import dev.quorate.kube.crd.QuorumOperation;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The part of a storm that only an engine with backups meets: disasters, and all that is done against them. */
final class DataStorm {
    static final List<String> INHERITED = List.of("earlier", "truncated");

    private final World world;
    private final User user;
    private final SimulatedEngine engine;
    private final double disasters;
    private final double chores;
    boolean lostADisk;

    DataStorm(World world) {
        this.world = world;
        this.user = world.user;
        this.engine = world.engine;
        boolean backsUp = engine.profile().managed().orElseThrow().backsUp();
        this.disasters = backsUp ? world.oneOf(List.of(0.0, 0.015, 0.04)) : 0;
        this.chores = backsUp ? world.oneOf(List.of(0.0, 0.04, 0.12)) : 0;
    }

    /** Returns whether the cluster can be founded as it is declared. */
    boolean prepare() {
        if (chores == 0) {
            return true;
        }
        world.store.inherit("earlier", world.store.sample(40));
        world.store.inherit("truncated", world.store.sample(50).truncated());
        if (world.chance(0.6)) {
            setUpBackups();
        }
        return !world.chance(0.3) || nameABackup();
    }

    void disturb() {
        if (disasters + chores == 0) {
            return;
        }
        if (world.chance(disasters) && !engine.voters().isEmpty()) {
            strike();
        }
        if (world.chance(chores)) {
            chore();
        }
        if (disasters > 0) {
            meddle();
        }
        List<Job> jobs = world.api.all(Job.class);
        if (!jobs.isEmpty() && world.chance(0.06)) {
            Job job = world.oneOf(jobs);
            boolean whole = world.chance(0.5);
            world.trace("fault: " + (whole ? "delete " : "evict ") + SimulatedApi.name(job));
            if (whole) {
                world.api.remove(job);
            } else {
                world.jobs.evict(job);
            }
        }
    }

    /** At a majority, or at every voter. */
    private void strike() {
        List<String> struck = engine.voters();
        for (int spared = world.chance(0.15) ? 0 : (struck.size() - 1) / 2; spared > 0; spared--) {
            struck.remove(world.oneOf(struck));
        }
        String fault = world.oneOf(List.of("wipe", "wipe", "unclaim", "unplug", "partition", "hide", "unplug one"));
        boolean loses = fault.equals("wipe") || fault.equals("unclaim");
        if (loses && (lostADisk || struck.size() == engine.voters().size()) && world.chance(0.95)) {
            return;
        }
        world.trace("disaster: " + fault + " " + struck);
        switch (fault) {
            case "wipe" -> struck.forEach(world.kubelet::wipe);
            case "unclaim" ->
                struck.forEach(member -> {
                    world.api
                            .find(PersistentVolumeClaim.class, ClusterNames.claim(member))
                            .ifPresent(world.api::remove);
                    world.api.find(Pod.class, member).ifPresent(world.api::remove);
                });
            case "unplug" -> struck.forEach(world.kubelet::unplug);
            case "partition" -> engine.partitioned.addAll(struck);
            case "hide" -> engine.hiddenFromOperator.addAll(engine.voters());
            default -> world.kubelet.unplug(world.oneOf(struck));
        }
        lostADisk |= loses;
        if (world.chance(0.7)) {
            askToRecover();
        }
    }

    private void meddle() {
        for (String member : List.copyOf(world.kubelet.unplugged.keySet())) {
            if (world.chance(0.15)) {
                world.kubelet.forceDeletion(member);
            } else if (world.chance(0.015)) {
                world.kubelet.plugIn(member);
            }
        }
        boolean lost = !engine.hasQuorum()
                && world.api.all(QuorumOperation.class).stream().noneMatch(QuorumOperation::unfinished);
        if (world.chance(lost ? 0.1 : 0.005)) {
            askToRecover();
        }
        ClusterRecord record = world.record().orElse(null);
        if (record == null) {
            return;
        }
        List<String> old = record.isRecovering() ? engine.voters() : List.copyOf(world.invariants.recovery.fenced);
        if (!old.isEmpty() && world.chance(0.04)) {
            old.stream().filter(it -> world.chance(0.7)).forEach(world.kubelet::makePodByHand);
        }
        if (record.isRecovering() && world.chance(0.01)) {
            String member = world.oneOf(record.members()).name();
            world.trace("fault: wipe " + member);
            world.kubelet.wipe(member);
            lostADisk = true;
        }
        if (record.operation() != null && world.chance(0.015)) {
            world.api.all(QuorumOperation.class).stream()
                    .filter(QuorumOperation::unfinished)
                    .findFirst()
                    .map(SimulatedApi::name)
                    .ifPresent(user::cancel);
        }
    }

    private void askToRecover() {
        List<String> members = world.claimedMembers();
        user.recover(
                members.isEmpty() || world.chance(0.75) ? null : world.oneOf(members),
                world.chance(0.9),
                world.oneOf(List.of(10, 60, 150, 150)));
    }

    private void chore() {
        world.oneOf(List.<Runnable>of(
                        this::setUpBackups,
                        () -> user.set("backup", null),
                        user::backUp,
                        user::backUp,
                        user::backUp,
                        () -> Optional.of(world.backups())
                                .map(world::oneOf)
                                .ifPresent(it -> user.keep(it.name(), !it.kept())),
                        () -> world.store.trouble = world.oneOf(List.of(BackupStore.Trouble.values())),
                        () -> world.store.trouble = BackupStore.Trouble.NONE,
                        () -> user.set("version", engine.flavour.newer),
                        this::nameABackup,
                        () -> user.ask(
                                "Defragment",
                                world.pods().isEmpty() || world.chance(0.7) ? null : world.oneOf(world.pods()),
                                world.oneOf(List.of(10, 100)))))
                .run();
    }

    private void setUpBackups() {
        Map<String, Object> settings = new TreeMap<>(Map.of("keep", world.oneOf(List.of(1, 1, 2))));
        if (world.chance(0.5)) {
            settings.put("schedule", "* * * * *");
        }
        if (world.chance(0.5)) {
            settings.put("s3", BackupStore.BUCKET);
        }
        user.set("backup", settings);
    }

    /** Returns whether it is fit. */
    private boolean nameABackup() {
        if (!world.old.members.isEmpty()) {
            return true;
        }

        String name = world.oneOf(List.of("earlier", "earlier", "earlier", "truncated", "absent", ""));
        user.set("restore", name.isEmpty() ? null : Map.of("backup", name));
        return name.isEmpty() || name.equals("earlier");
    }

    void calm() {
        List.copyOf(world.kubelet.unplugged.keySet()).forEach(world.kubelet::plugIn);
        world.store.trouble = BackupStore.Trouble.NONE;
        if (user.spec().restore().isPresent()) {
            user.set("restore", Map.of("backup", "earlier"));
        }
    }

    /** As a person would who reads the status. Returns whether anything is left to recover from. */
    boolean recover() {
        if (!engine.profile().managed().orElseThrow().backsUp()
                || world.record().filter(it -> it.founded() && !it.isAdopting()).isEmpty()) {
            return false;
        }
        List<String> survivors = world.claimedMembers().stream()
                .filter(it -> world.kubelet
                        .lastingDisk(it)
                        .filter(disk -> disk.formatted)
                        .isPresent())
                .filter(it -> engine.voters().contains(it)
                        || world.record().orElseThrow().member(it).isEmpty())
                .sorted(Comparator.comparing(it -> !engine.voters().contains(it)))
                .toList();
        if (survivors.isEmpty()) {
            return false;
        }
        boolean lastCopyRuns = engine.running.keySet().stream()
                .anyMatch(it -> world.kubelet.lastingDisk(it).isEmpty());
        String named = lastCopyRuns || !engine.voters().contains(survivors.get(0)) ? survivors.get(0) : null;
        QuorumOperation.Status outcome = world.outcomeOf(user.recover(named, true, 500));
        assertThat(outcome.phase()).as("%s", outcome).isEqualTo("Succeeded");
        return true;
    }
}
