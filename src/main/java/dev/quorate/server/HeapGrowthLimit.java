package dev.quorate.server;

import java.util.function.LongSupplier;

/**
 * Keeps a server's heap in proportion to what it needs. Java 25's serial collector grows the heap to its limit before it collects old garbage,
 * so any server would in time sit just below its container's.
 */
public final class HeapGrowthLimit {
    /** More than the young generation, which empties by itself. */
    private static final long SLACK_BYTES = 48L << 20;

    private final LongSupplier usedBytes;
    private final Runnable collect;
    private long liveBytes;

    HeapGrowthLimit(LongSupplier usedBytes, Runnable collect) {
        this.usedBytes = usedBytes;
        this.collect = collect;
    }

    public static HeapGrowthLimit ofThisProcess() {
        Runtime jvm = Runtime.getRuntime();
        return new HeapGrowthLimit(() -> jvm.totalMemory() - jvm.freeMemory(), jvm::gc);
    }

    /** Collects once the heap holds a quarter more than the last collection left, and the slack. */
    public void enforce() {
        long used = usedBytes.getAsLong();
        liveBytes = Math.min(liveBytes, used);
        if (used > liveBytes + liveBytes / 4 + SLACK_BYTES) {
            collect.run();
            liveBytes = usedBytes.getAsLong();
        }
    }
}
