package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.spec.EngineTraits;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Faults of members, and a user who keeps changing their mind. */
final class Storm {
    private static final int STORM_TICKS = 90;

    private final World world;
    private final User user;
    private final SimulatedEngine engine;
    private final DataStorm dataStorm;
    private final AdoptionStorm adoptionStorm;
    private boolean lostADisk;

    Storm(World world, DataStorm dataStorm, AdoptionStorm adoptionStorm) {
        this.adoptionStorm = adoptionStorm;
        this.world = world;
        this.user = world.user;
        this.engine = world.engine;
        this.dataStorm = dataStorm;
    }

    boolean hasLostADisk() {
        return lostADisk || dataStorm.lostADisk;
    }

    void run() {
        double faults = world.oneOf(List.of(0.02, 0.08, 0.2));
        double changes = world.oneOf(List.of(0.03, 0.06, 0.15));
        world.stormy = true;
        world.meanwhile = () -> {
            if (world.chance(0.3)) {
                disturb(faults, changes);
            }
        };
        for (int tick = 0; tick < STORM_TICKS; tick++) {
            disturb(faults, changes);
            engine.partitioned.removeIf(member -> world.chance(0.08));
            engine.hiddenFromOperator.removeIf(member -> world.chance(0.08));
            if (world.cluster().isEmpty() && world.chance(0.3)) {
                user.create();
            }
            world.tick();
        }
        world.stormy = false;
    }

    private void disturb(double faults, double changes) {
        if (world.chance(faults) && !world.pods().isEmpty()) {
            fail(world.oneOf(world.pods()));
        }
        if (world.chance(changes)) {
            change();
        }
        dataStorm.disturb();
        adoptionStorm.disturb();
    }

    private void fail(String member) {
        String fault = world.oneOf(List.of(
                "crash",
                "delete",
                "end",
                "partition",
                "partition",
                "hide",
                "evict",
                "evict",
                "wipe",
                "unclaim",
                "fill",
                "grow",
                "blind",
                "diverge"));
        boolean loses = fault.equals("wipe") || fault.equals("unclaim");
        if (loses && (hasLostADisk() || engine.voters().size() < 3) && world.chance(0.9)) {
            return;
        }
        lostADisk |= loses;
        world.trace("fault: " + fault + " " + member);
        switch (fault) {
            case "crash" -> world.kubelet.crash(member);
            case "delete" -> world.api.find(Pod.class, member).ifPresent(world.api::remove);
            case "end" -> world.kubelet.end(member);
            case "partition" -> engine.partitioned.add(member);
            case "hide" -> engine.hiddenFromOperator.add(member);
            case "evict" -> world.evictions.grant(member);
            case "fill" -> world.kubelet.fill(member);
            case "grow" ->
                engine.data.grow(
                        world.oneOf(List.of(100L, 800L, SimulatedData.QUOTA)), world.oneOf(List.of(0L, 50L, 90L)));
            case "blind" -> engine.data.comparable = !engine.data.comparable;
            case "diverge" -> world.kubelet.disk(member).ifPresent(disk -> disk.diverged = true);
            case "wipe" -> world.kubelet.wipe(member);
            default ->
                world.api
                        .find(PersistentVolumeClaim.class, ClusterNames.claim(member))
                        .ifPresent(world.api::remove);
        }
    }

    private void change() {
        String member = world.pods().isEmpty() ? "demo-0" : world.oneOf(world.pods());
        world.oneOf(List.<Runnable>of(
                        () -> user.set("replicas", size(List.of(1, 2, 3, 4, 5))),
                        () -> user.set("replicas", size(List.of(1, 3, 5))),
                        () -> user.set(
                                "resources",
                                User.memory(world.oneOf(List.of("512Mi", "1Gi", "2Gi", Kubelet.TINY_MEMORY)))),
                        () -> user.set(
                                "config",
                                Map.of(world.oneOf(List.of("log-level", "log-outputs", Kubelet.FATAL_SETTING)), "x")),
                        () -> user.set("image", world.chance(0.4) ? Kubelet.MISSING_IMAGE : null),
                        () -> user.set(
                                "version",
                                world.oneOf(List.of(engine.flavour.older, engine.flavour.newer, engine.flavour.newer))),
                        () -> Optional.of("26.2")
                                .filter(it -> engine.traits().has(EngineTraits.Trait.FINALIZES_UPGRADES))
                                .ifPresent(it -> user.set("finalizeVersion", it)),
                        () -> user.set("offlineMembers", List.of(member)),
                        () -> user.set("stopped", !user.spec().stopped() && world.chance(0.5)),
                        () -> user.set("paused", !user.spec().paused() && world.chance(0.2)),
                        () -> user.set(
                                "storage",
                                Map.of(
                                        "size",
                                        world.oneOf(List.of("1Gi", "2Gi")),
                                        "storageClassName",
                                        world.chance(0.3) ? Kubelet.MISSING_CLASS : "standard")),
                        () -> user.ask(
                                world.oneOf(List.of("Restart", "Switchover")),
                                world.chance(0.5) ? member : null,
                                world.oneOf(List.of(10, 100))),
                        () -> user.ask("ReplaceMember", member, world.oneOf(List.of(10, 100))),
                        () -> user.cancel("op-00" + world.oneOf(List.of(1, 2))),
                        () -> world.cluster().filter(it -> world.chance(0.3)).ifPresent(it -> user.delete())))
                .run();
    }

    int size(List<Integer> choices) {
        return Math.max(engine.traits().voting().fewestVoters(), world.oneOf(choices));
    }
}
