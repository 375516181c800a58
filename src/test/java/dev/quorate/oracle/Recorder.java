package dev.quorate.oracle;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs trials side by side, and appends each outcome to a file once it can be trusted. */
final class Recorder {
    private static final Duration PATIENCE = Duration.ofSeconds(50);
    private static final int ATTEMPTS = 3;

    private final Map<String, Base> bases;
    private final Path file;
    private final ExecutorService trials;
    private final ExecutorService writers = Executors.newCachedThreadPool();

    Recorder(Map<String, Base> bases, Path file, int atOnce) {
        this.trials = Executors.newFixedThreadPool(atOnce);
        this.bases = bases;
        this.file = file;
    }

    /** Whether every edit got an outcome, and every control was fine. */
    boolean record(List<Edit> edits) throws IOException, InterruptedException, ExecutionException {

        var lab = new Lab();
        // A hook, so that an interrupted run cleans up too.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            trials.shutdownNow();
            lab.close();
        }));
        boolean sound = true;
        for (Future<Boolean> done : trials.invokeAll(edits.stream()
                .<Callable<Boolean>>map(edit -> () -> record(lab, edit))
                .toList())) {
            sound &= done.get();
        }
        return sound;
    }

    private boolean record(Lab lab, Edit edit) throws InterruptedException {
        Instant start = Instant.now();
        boolean timedOut = false;
        for (int attempt = 0; attempt < ATTEMPTS && !trials.isShutdown(); attempt++) {
            try {
                Duration patience = timedOut ? PATIENCE.multipliedBy(3).dividedBy(2) : PATIENCE;
                Trial.Result result = new Trial(lab, bases.get(edit.base()), edit, patience, writers).run();
                if (result.proven() || timedOut || edit.steps().isEmpty()) {
                    append(result.observation(), Duration.between(start, Instant.now()));
                    return !edit.steps().isEmpty() || result.observation().outcome() == Outcome.FINE;
                }
                timedOut = true;
                System.out.println("again, as only a deadline says: "
                        + result.observation().text());
            } catch (IOException | KubernetesClientException e) {
                System.out.println("no outcome for " + edit.text() + "\n    " + e.getMessage());
            }
        }
        return false;
    }

    private synchronized void append(Observation observation, Duration time) throws IOException {
        observation.appendTo(file);
        System.out.printf("%3d s %s%n", time.toSeconds(), observation.text());
    }
}
