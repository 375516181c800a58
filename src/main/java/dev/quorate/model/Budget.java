package dev.quorate.model;

import dev.quorate.manifest.Field;

/**
 * A disruption budget, resolved to how many pods may be evicted together when all are healthy.
 *
 * @param allowingOne the value of the field that allows one eviction
 */
public record Budget(int evictions, Field field, int allowingOne) {
    public static Budget maxUnavailable(int evictions, Field field) {
        return new Budget(evictions, field, 1);
    }

    /** Of all the pods that it selects, whether or not they vote. */
    public static Budget minAvailable(int kept, int pods, Field field) {
        return new Budget(Math.max(0, pods - kept), field, pods - 1);
    }
}
