package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.ObjectReferenceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Writes Events from a short queue, so that a slow API server delays no review. The log has every one regardless. */
final class EventQueue implements AutoCloseable {
    private static final int CAPACITY = 256;
    private static final Duration REPEAT_AFTER = Duration.ofMinutes(1);

    private final KubernetesClient client;
    private final Consumer<String> log;
    private final ThreadPoolExecutor writer;
    private final Map<List<Object>, Instant> recent = new ConcurrentHashMap<>();

    EventQueue(KubernetesClient client, Consumer<String> log) {
        this.client = client;
        this.log = log;
        this.writer = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(CAPACITY),
                (dropped, pool) -> log.accept("too many Events are waiting, so one was dropped"));
    }

    void record(Manifest object, String reason, String message) {
        ObjectId id = object.id();
        ObjectReference about = new ObjectReferenceBuilder()
                .withApiVersion(object.apiVersion())
                .withKind(id.kind())
                .withNamespace(id.namespace())
                .withName(id.name())
                .withUid(object.metadata("uid").scalar().orElse(null))
                .build();
        if (isRepeat(List.of(id, Optional.ofNullable(about.getUid()), reason, message))) {
            return;
        }
        Event event = new EventFactory("quorate", "quorate", about).create(true, reason, message, Instant.now());
        writer.execute(() -> {
            try {
                client.resource(event).create();
            } catch (KubernetesClientException e) {
                log.accept("cannot write an Event for " + id + ": " + e.getMessage());
            }
        });
    }

    /** A drain asks again every five seconds. */
    private boolean isRepeat(List<Object> event) {
        Instant now = Instant.now();
        recent.values().removeIf(written -> written.plus(REPEAT_AFTER).isBefore(now));
        return recent.size() < CAPACITY && recent.putIfAbsent(event, now) != null;
    }

    @Override
    public void close() {
        writer.shutdown();
        try {
            writer.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
