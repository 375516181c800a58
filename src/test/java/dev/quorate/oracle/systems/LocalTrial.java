package dev.quorate.oracle.systems;

import dev.quorate.oracle.Base;
import dev.quorate.oracle.Edit;
import dev.quorate.oracle.Observation;
import dev.quorate.oracle.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One edit to one running ensemble, under a writer. docs/oracle.md has the method. */
final class LocalTrial {
    static final Duration POLL = Duration.ofMillis(500);
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Base base;
    private final Edit edit;
    private final Path folder;
    private final Subnet subnet;
    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicInteger sent = new AtomicInteger();
    private final List<String> reasons = new ArrayList<>();
    private volatile String lastError = "";

    LocalTrial(Base base, Edit edit, Path folder, int number) {
        this.base = base;
        this.edit = edit;
        this.folder = folder;
        this.subnet = new Subnet(number);
    }

    Observation run() throws Exception {
        ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
        try (Server server = Server.of(base.tags().get(0), subnet);
                var set = new LocalSet(base.manifests(), folder, subnet, server)) {
            boolean founded = set.apply(base.manifests())
                    && await(() -> {
                        server.found(set.replicas());
                        return true;
                    });
            Future<?> writing = writer.scheduleWithFixedDelay(
                    () -> attempt(() -> write(server)), 0, POLL.toMillis(), TimeUnit.MILLISECONDS);
            if (!founded || assess(server, set, true) != Outcome.FINE) {
                throw new IllegalStateException("the base is not healthy: " + reasons + " " + lastError);
            }
            Outcome afterEdit = assess(server, set, set.apply(base.edited(edit.steps())));
            Outcome afterRestart = afterEdit.compareTo(Outcome.DOWN) < 0 ? drainThenReboot(server, set) : null;
            writing.cancel(false);
            return new Observation(
                    edit.base(),
                    edit.steps(),
                    afterEdit,
                    afterRestart,
                    String.join("; ", reasons.stream().distinct().toList()));
        } finally {
            writer.shutdown();
        }
    }

    /** The budget lets one pod go. Then the rest stop too, and all come back. */
    private Outcome drainThenReboot(Server server, LocalSet set) throws IOException, InterruptedException {
        set.stop(List.of(0));
        if (!writesGoOn()) {
            return because(Outcome.DOWN, "no write is acknowledged while one pod is drained");
        }
        set.stopAll();
        set.startMissing();
        return assess(server, set, set.awaitReady());
    }

    private Outcome assess(Server server, LocalSet set, boolean ready) throws InterruptedException {
        if (!writesGoOn()) {
            return because(Outcome.DOWN, "no write is acknowledged");
        }
        Set<String> missing = new HashSet<>(acknowledged);
        int all = missing.size();
        var reads = new AtomicInteger();
        boolean whole = await(() -> {
            missing.removeAll(server.keys());
            reads.incrementAndGet();
            return missing.isEmpty();
        });
        if (!whole) {
            return reads.get() == 0
                    ? because(Outcome.DOWN, "no read is answered")
                    : because(Outcome.DATA_LOST, "%d of %d acknowledged keys are gone".formatted(missing.size(), all));
        }
        if (!ready) {
            return because(Outcome.STUCK, "a pod does not become ready");
        }
        var voters = new AtomicInteger();
        boolean agree = await(() -> {
            voters.set(server.voters());
            return voters.get() == set.replicas();
        });
        return agree
                ? Outcome.FINE
                : because(Outcome.STUCK, "%d voters for %d pods".formatted(voters.get(), set.replicas()));
    }

    /** Several, since one may have been on its way. */
    private boolean writesGoOn() throws InterruptedException {
        int before = acknowledged.size();
        return await(() -> acknowledged.size() >= before + 5);
    }

    private boolean write(Server server) throws Exception {
        String key = "k" + sent.incrementAndGet();
        server.write(key);
        return acknowledged.add(key);
    }

    private Outcome because(Outcome outcome, String reason) {
        reasons.add(reason);
        return outcome;
    }

    private boolean await(Callable<Boolean> condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!attempt(condition)) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            Thread.sleep(POLL.toMillis());
        }
        return true;
    }

    private boolean attempt(Callable<Boolean> call) {
        try {
            return call.call();
        } catch (Exception e) {
            lastError = e.toString();
            return false;
        }
    }
}
