package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Writes Events from a short queue, so that a slow API server delays no review. The log has every one regardless. */
final class Events implements AutoCloseable {
    private static final int QUEUED = 256;
    private static final int LONGEST_MESSAGE = 1024;

    private final KubernetesClient client;
    private final Consumer<String> log;
    private final ThreadPoolExecutor writer = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(QUEUED), new ThreadPoolExecutor.DiscardPolicy());

    Events(KubernetesClient client, Consumer<String> log) {
        this.client = client;
        this.log = log;
    }

    void record(Manifest object, String reason, String message) {
        ObjectId id = object.id();
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Event event = new EventBuilder()
                .withNewMetadata()
                .withGenerateName("quorate-")
                .withNamespace(id.namespace().isEmpty() ? "default" : id.namespace())
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(object.apiVersion())
                .withKind(id.kind())
                .withNamespace(id.namespace())
                .withName(id.name())
                .withUid(object.read().get("metadata", "uid").scalar().orElse(null))
                .endInvolvedObject()
                .withType("Warning")
                .withReason(reason)
                .withMessage(message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)))
                .withNewSource("quorate", null)
                .withFirstTimestamp(now)
                .withLastTimestamp(now)
                .withCount(1)
                .build();
        writer.execute(() -> {
            try {
                client.resource(event).create();
            } catch (KubernetesClientException e) {
                log.accept("cannot write an Event for " + id + ": " + e.getMessage());
            }
        });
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
