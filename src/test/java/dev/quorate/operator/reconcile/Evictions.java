package dev.quorate.operator.reconcile;

import dev.quorate.kube.lease.DisruptionLock;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Optional;

/** Drains of members' nodes, one at a time. */
final class Evictions {
    private final World world;
    private LockHolder eviction;

    Evictions(World world) {
        this.world = world;
    }

    /** As the webhook grants one: it takes the Lease, and the pod goes some time later. */
    void grant(String member) {
        DisruptionLock.LockState lock = world.api.state("");
        boolean free = lock.holder()
                .filter(hold -> world.engine.membership.containsKey(hold.member())
                        && world.now().isBefore(hold.since().plus(DisruptionLock.LONGEST)))
                .filter(hold -> !world.isReady(hold.member())
                        || world.api
                                .find(Pod.class, hold.member())
                                .orElseThrow()
                                .getMetadata()
                                .getUid()
                                .equals(hold.podUid()))
                .isEmpty();
        if (free
                && eviction == null
                && world.engine.voters().contains(member)
                && world.engine.voters().stream().allMatch(world::isReady)) {
            eviction = new LockHolder(
                    member,
                    world.api
                            .find(Pod.class, member)
                            .orElseThrow()
                            .getMetadata()
                            .getUid(),
                    world.now());
            world.api.put(lock, Optional.of(eviction));
            world.trace("the eviction of " + member + " is granted");
        }
    }

    Optional<String> pending() {
        return Optional.ofNullable(eviction)
                .filter(hold -> world.api
                        .find(Pod.class, hold.member())
                        .filter(pod -> pod.getMetadata().getUid().equals(hold.podUid()))
                        .isPresent())
                .map(LockHolder::member);
    }

    void tick() {
        if (eviction != null && world.chance(0.4)) {
            pending().flatMap(member -> world.api.find(Pod.class, member)).ifPresent(world.api::remove);
            eviction = null;
        }
    }
}
