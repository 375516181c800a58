package dev.quorate.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cluster.state.Adoption;
import dev.quorate.cluster.state.ClusterRecord;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Map;

/** The part of a storm that only an adoption meets: faults of the old members, and tools that still hold their manifests. */
final class AdoptionStorm {
    private final World world;
    private final OldStatefulSet old;
    private final SimulatedEngine engine;
    private double faults;

    AdoptionStorm(World world) {
        this.world = world;
        this.old = world.old;
        this.engine = world.engine;
    }

    boolean isActive() {
        return !old.members.isEmpty();
    }

    void prepare() {
        faults = world.oneOf(List.of(0.02, 0.08, 0.2));
        old.start(world.oneOf(List.of(1, 2, 3, 3, 3, 3, 4, 5)));
        world.user.set("adopt", Map.of("statefulSet", OldStatefulSet.NAME)).set("replicas", old.members.size());
    }

    void disturb() {
        if (!isActive() || !world.chance(faults)) {
            return;
        }
        String member = world.oneOf(old.members);
        String fault = world.oneOf(List.of(
                "crash",
                "delete",
                "delete",
                "partition",
                "hide",
                "consent",
                "consent",
                "scale down",
                "scale up",
                "heal",
                "heal",
                "uninstall",
                "hook"));
        world.trace("fault: " + fault + " " + member);
        switch (fault) {
            case "crash" -> world.kubelet.crash(member);

            case "delete" -> world.api.find(Pod.class, member).ifPresent(world.api::remove);

            case "partition" -> engine.partitioned.add(member);
            case "hide" -> engine.hiddenFromOperator.add(member);
            case "consent" -> old.consent(world.chance(0.6));
            case "scale down" -> old.scale(old.members.indexOf(member));
            case "scale up" -> {
                if (!canWithdraw()) {
                    old.scale(old.members.size() + 1);
                }
            }
            case "heal" -> {
                if (exists()) {
                    old.apply();
                }
            }
            case "uninstall" -> {
                if (isComplete()) {
                    old.uninstall();
                }
            }
            default -> removeANewMember();
        }
    }

    /** As Bitnami's pre-upgrade Job does, where etcd lets it. */
    private void removeANewMember() {
        List<String> up = engine.caughtUp();
        if (engine.traits().hasLearners()
                && world.record().filter(ClusterRecord::isAdopting).isPresent()
                && up.size() == engine.membership.size()
                && engine.queued.isEmpty()
                && !world.isInPass()
                && world.chance(0.3)) {
            up.stream()
                    .filter(it -> !OldStatefulSet.has(it) && up.size() > 3)
                    .findFirst()
                    .ifPresent(engine.membership::remove);
        }
    }

    private boolean exists() {
        return world.api.find(StatefulSet.class, OldStatefulSet.NAME).isPresent();
    }

    boolean isComplete() {
        return world.record()
                .filter(it -> it.adoption() != null && !it.isAdopting())
                .isPresent();
    }

    void calm() {
        if (!isActive()) {
            return;
        }
        if (exists()) {
            old.apply();
            old.consent(true);
        }
        if (!isComplete()) {
            world.user.set(
                    "replicas", Math.max(old.members.size(), world.user.spec().replicas()));
        }
    }

    boolean canWithdraw() {
        return isActive() && !world.invariants.adoption.hasRetiredAny;
    }

    void assertAsItWas() {
        assertThat(engine.membership.keySet()).containsExactlyElementsOf(old.members);
        assertThat(world.pods()).isEmpty();
        assertThat(world.claimedMembers()).isEmpty();
        assertThat(world.api
                        .find(Service.class, OldStatefulSet.NAME)
                        .orElseThrow()
                        .getMetadata()
                        .getAnnotations())
                .isEmpty();
        world.runUntil("serving", () -> old.members.stream().allMatch(world::hasClients));
    }

    /** Removes the old manifests, and then spec.adopt. */
    void finish() {
        if (!isActive()) {
            return;
        }
        assertThat(world.status().adoption().phase()).isEqualTo("Complete");
        old.uninstall();
        world.runUntil(
                "unpinned",
                () -> world.api.find(Service.class, OldStatefulSet.NAME).isPresent()
                        && world.api.all(Pod.class).stream()
                                .allMatch(it -> it.getFinalizers().isEmpty()));
        world.user.set("adopt", null);
        world.runUntil(
                "closed",
                () -> world.record().orElseThrow().adoption().stage() == Adoption.Stage.CLOSED
                        && world.api.all(Pod.class).size() == world.pods().size());
        assertThat(world.api
                        .find(Service.class, OldStatefulSet.NAME)
                        .orElseThrow()
                        .getSpec()
                        .getClusterIP())
                .isEqualTo("10.0.0.1");
        assertThat(world.memberPods()).allMatch(OldStatefulSet::isSelected);
    }
}
