package dev.quorate.server;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Keeps a server's heap in proportion to what it needs. Java 25's serial collector grows the heap to its limit before it collects old garbage,
 * so any server would in time sit just below its container's.
 */
public final class HeapGrowthLimit {
    /** More than the young generation, which empties by itself. */
    private static final long SLACK_BYTES = 48L << 20;

    private static final Duration CHECK_EVERY = Duration.ofMillis(100);

    private final LongSupplier usedBytes;
    private final Runnable collect;
    private long liveBytes;

    HeapGrowthLimit(LongSupplier usedBytes, Runnable collect) {
        this.usedBytes = usedBytes;
        this.collect = collect;
    }

    /** Never returns. */
    public static void enforceOnThisProcess() throws InterruptedException {
        Runtime jvm = Runtime.getRuntime();
        HeapGrowthLimit limit = new HeapGrowthLimit(() -> jvm.totalMemory() - jvm.freeMemory(), jvm::gc);
        while (true) {
            Thread.sleep(CHECK_EVERY.toMillis());
            limit.enforce();
        }
    }

    /** Collects once the heap holds a quarter more than the last collection left, and the slack. */
    void enforce() {
        long used = usedBytes.getAsLong();
        liveBytes = Math.min(liveBytes, used);
        if (used > liveBytes + liveBytes / 4 + SLACK_BYTES) {
            collect.run();
            liveBytes = usedBytes.getAsLong();
        }
    }
}
