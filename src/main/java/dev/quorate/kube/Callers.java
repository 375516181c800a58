package dev.quorate.kube;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.UnavailableException;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The few threads that reviews call the API server on, so that a slow one holds up neither all reviews nor any for long. */
public final class Callers implements AutoCloseable {
    static final int AT_ONCE = 16;

    private static final long TURN_NANOSECONDS = Duration.ofMillis(250).toNanos();
    /** Too many requests, and what a gateway says for a server that is away. */
    private static final Set<Integer> PASSING_TROUBLE = Set.of(429, 502, 503, 504);

    private final Semaphore turns = new Semaphore(AT_ONCE, true);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /**
     * The cluster for one review. Its calls end by the deadline, or throw {@link UnavailableException}.
     *
     * @param deadline on the scale of {@link System#nanoTime}
     */
    public Backend until(long deadline, Backend cluster) {
        return cluster == Backend.OFFLINE ? cluster : new Backend() {
            @Override
            public Optional<Manifest> cached(ObjectId id) {
                return cluster.cached(id);
            }

            @Override
            public List<Manifest> cached(Kind kind, String namespace) {
                return cluster.isCached(kind)
                        ? cluster.cached(kind, namespace)
                        : call(deadline, () -> cluster.cached(kind, namespace));
            }

            @Override
            public boolean wasInstalled(Kind kind) {
                return cluster.wasInstalled(kind);
            }

            @Override
            public List<Manifest> budgets(String namespace, Map<String, String> podLabels) {
                return cluster.isCached(Kind.BUDGET)
                        ? cluster.budgets(namespace, podLabels)
                        : cached(Kind.BUDGET, namespace);
            }

            @Override
            public Optional<Manifest> read(ObjectId id) {
                return call(deadline, () -> cluster.read(id));
            }

            @Override
            public List<Manifest> read(Kind kind, String namespace, Map<String, String> labels) {
                return call(deadline, () -> cluster.read(kind, namespace, labels));
            }

            @Override
            public Slot slot(String ensemble) {
                return call(deadline, () -> cluster.slot(ensemble));
            }

            @Override
            public Optional<Slot> put(Slot expected, Optional<Hold> hold) {
                return call(deadline, () -> cluster.put(expected, hold));
            }

            @Override
            public void record(Manifest object, String reason, String message) {
                cluster.record(object, reason, message);
            }
        };
    }

    private <T> T call(long deadline, Supplier<T> request) {
        try {
            long left = deadline - System.nanoTime();
            if (left <= 0 || !turns.tryAcquire(Math.min(TURN_NANOSECONDS, left), NANOSECONDS)) {
                throw new UnavailableException("the API server is slow");
            }
            try {
                return await(threads.submit(request::get), deadline);
            } finally {
                turns.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("it is shutting down");
        }
    }

    private static <T> T await(Future<T> reply, long deadline) throws InterruptedException {
        try {
            return reply.get(deadline - System.nanoTime(), NANOSECONDS);
        } catch (TimeoutException e) {
            throw new UnavailableException("the API server is slow");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof KubernetesClientException failure
                    && (failure.getCode() <= 0 || PASSING_TROUBLE.contains(failure.getCode()))) {
                throw new UnavailableException("the API server does not answer");
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } finally {
            reply.cancel(true);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
