package dev.quorate.standin;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** Daemon threads that end together. */
public final class Workers implements AutoCloseable {
    public interface Task {
        void run() throws IOException, InterruptedException;
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "stand-in");
        thread.setDaemon(true);
        return thread;
    });

    public void start(Task task) {
        try {
            threads.execute(() -> {
                try {
                    task.run();
                } catch (IOException e) {
                    // Peers and clients come and go.
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
        } catch (RejectedExecutionException e) {
            // The server is stopping.
        }
    }

    /** Runs the task now and after every pause, whether or not it fails. */
    public void repeat(long pauseMillis, Task task) {
        start(() -> {
            while (!threads.isShutdown()) {
                try {
                    task.run();
                } catch (IOException e) {
                    // The next turn tries again.
                }
                Thread.sleep(pauseMillis);
            }
        });
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
