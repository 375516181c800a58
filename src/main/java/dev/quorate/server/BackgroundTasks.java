package dev.quorate.server;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Repeats background work, also after a run that fails. */
public final class BackgroundTasks implements AutoCloseable {
    private final ScheduledExecutorService threads;
    private final Consumer<String> log;

    public BackgroundTasks(int threadCount, Consumer<String> log) {
        this.threads = Executors.newScheduledThreadPool(threadCount);
        this.log = log;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    public void repeat(String what, Duration delay, Duration pause, Runnable task) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | StackOverflowError e) {
                log.accept(what + " failed, and will be tried again: " + e);
            }
        };
        threads.scheduleWithFixedDelay(guarded, delay.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    public void once(Runnable task) {
        threads.execute(task);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
