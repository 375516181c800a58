package dev.quorate.model.ensemble;

import dev.quorate.manifest.Field;
import java.util.Optional;

/**
 * A disruption budget, resolved to how many pods may be evicted together when all are healthy.
 *
 * @param allowingOne the value of the field that allows one eviction
 * @param rival a second budget that selects the same pods
 */
public record EvictionBudget(int evictions, Field field, int allowingOne, Optional<EvictionBudget> rival) {
    public static EvictionBudget maxUnavailable(int evictions, Field field) {
        return new EvictionBudget(evictions, field, 1, Optional.empty());
    }

    /** Of all the pods that it selects, whether or not they vote. */
    public static EvictionBudget minAvailable(int kept, int pods, Field field) {
        return new EvictionBudget(Math.max(0, pods - kept), field, pods - 1, Optional.empty());
    }

    public EvictionBudget beside(EvictionBudget other) {
        return new EvictionBudget(evictions, field, allowingOne, Optional.of(other));
    }
}
