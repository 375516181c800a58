package dev.quorate.operator.reconcile;

import dev.quorate.cluster.driver.Driver;
import dev.quorate.cluster.state.DataAgreement;
import dev.quorate.cluster.state.StorageHealth;
import dev.quorate.cluster.state.StorageHealth.Space;
import dev.quorate.cluster.state.StorageHealth.Usage;
import dev.quorate.operator.reconcile.SimulatedEngine.Disk;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the simulated engine holds: its size against a quota, an alarm that lasts until it is cleared, and members that differ. */
final class SimulatedData {
    static final String QUOTA_SETTING = "quota-backend-bytes";
    static final long QUOTA = 1000;

    private final World world;
    private final SimulatedEngine engine;
    long size = 100;

    /** How much of the size a defragmentation gives back. */
    private long reclaimable;

    private final Set<String> defragmented = new HashSet<>();
    private final Map<String, Instant> defragmentingUntil = new HashMap<>();
    boolean alarm;
    Optional<String> unread = Optional.empty();
    boolean comparable = true;
    boolean busy;
    int comparisons;
    int defragmentations;
    Duration defragmentationTakes = Duration.ZERO;

    SimulatedData(World world, SimulatedEngine engine) {
        this.world = world;
        this.engine = engine;
    }

    void grow(long newSize, long free) {
        size = newSize;
        reclaimable = free;
        defragmented.clear();
    }

    void tick() {
        alarm |= engine.running.keySet().stream().anyMatch(it -> sizeOf(it) >= QUOTA && sizeOf(it) >= quotaOf(it));
    }

    StorageHealth health(Collection<String> answering) {
        Map<String, Space> space = new TreeMap<>();
        answering.forEach(it ->
                space.put(it, new Space(new Usage(sizeOf(it), 0), Optional.of(new Usage(sizeOf(it), quotaOf(it))))));
        return new StorageHealth(
                alarm
                        ? List.of(new StorageHealth.WriteBlock(StorageHealth.Cause.QUOTA, "", "Raise the quota"))
                        : List.of(),
                space,
                unread);
    }

    DataAgreement compare(Collection<String> answering) {
        comparisons++;
        if (!comparable) {
            return new DataAgreement.Unknown("no revision is common to all");
        }
        if (busy) {
            return new DataAgreement.Unavailable("it is busy");
        }
        Map<Boolean, Set<String>> groups = answering.stream()
                .collect(Collectors.groupingBy(it -> engine.running.get(it).diverged, Collectors.toSet()));
        return groups.size() > 1 ? new DataAgreement.Differ(List.copyOf(groups.values())) : DataAgreement.SAME;
    }

    /** A member with nothing copies the leader. */
    void catchesUp(Disk disk) {
        if (disk.applied == 0 && engine.running.containsKey(engine.leader)) {
            disk.diverged = engine.running.get(engine.leader).diverged;
        }
    }

    /** One that outlasts its call goes on, and serves nothing until it is done. */
    Driver.Answer defragment(String member) {
        defragmented.add(member);
        defragmentations++;
        Duration time = world.mishap(0.4) ? Duration.ofSeconds(world.oneOf(List.of(1, 5, 15))) : defragmentationTakes;
        if (time.isZero()) {
            return new Driver.Answer.Taken();
        }
        defragmentingUntil.put(member, world.now().plus(time));
        return new Driver.Answer.Unknown("timed out");
    }

    boolean isDefragmenting(String member) {
        return !defragmentingUntil.isEmpty()
                && world.now().isBefore(defragmentingUntil.getOrDefault(member, Instant.MIN));
    }

    private long sizeOf(String member) {
        return defragmented.contains(member) ? size - reclaimable : size;
    }

    private long quotaOf(String member) {
        boolean raised = world.api
                .find(Pod.class, member)
                .filter(pod -> !OldStatefulSet.has(member)
                        && pod.getSpec().getContainers().get(0).getArgs().get(0).contains(QUOTA_SETTING))
                .isPresent();
        return raised ? 4 * QUOTA : QUOTA;
    }
}
