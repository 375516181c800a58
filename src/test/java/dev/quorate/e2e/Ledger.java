package dev.quorate.e2e;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The acknowledged writes, and the longest time between two of them. */
final class Ledger {
    private final List<String> keys = new ArrayList<>();
    private final List<Instant> times = new ArrayList<>();
    private long lastNanos;
    private long longestNanos;

    synchronized void acknowledge(String key, long nanos) {
        if (!keys.isEmpty()) {
            longestNanos = Math.max(longestNanos, nanos - lastNanos);
        }
        lastNanos = nanos;
        keys.add(key);
        times.add(Instant.now());
        notifyAll();
    }

    synchronized List<String> keys() {
        return List.copyOf(keys);
    }

    synchronized Optional<Instant> firstAfter(Instant time) {
        return times.stream().filter(time::isBefore).findFirst();
    }

    /** Every key so far, once one more has been acknowledged. Empty if none was in time. */
    synchronized List<String> afterNextWrite(Duration patience) throws InterruptedException {
        int known = keys.size();
        long deadline = System.nanoTime() + patience.toNanos();
        while (keys.size() == known) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return List.of();
            }
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return List.copyOf(keys);
    }

    /** The longest stall since the last call. */
    synchronized Duration takeLongestStall() {
        Duration longest = Duration.ofNanos(longestNanos);
        longestNanos = 0;
        return longest;
    }
}
