package dev.quorate.kube;

import dev.quorate.kube.Holds.Hold;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reader.Role;
import dev.quorate.reader.Readers;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The real cluster, through fabric8. */
public final class Kubernetes implements Backend, AutoCloseable {
    private static final int DISCOVERY_SECONDS = 5;
    private static final int SWEEP_SECONDS = 3_600;

    private final Reads reads;
    private final Watches watches;
    private final Leases leases;
    private final Events events;
    private final Consumer<String> log;
    private final ScheduledExecutorService chores = Executors.newSingleThreadScheduledExecutor();

    /**
     * Starts to watch what the readers use.
     *
     * @param namespace Quorate's own
     */
    public Kubernetes(KubernetesClient client, Readers readers, String namespace, Consumer<String> log) {
        KubernetesClient quick = client.newClient(
                        new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                                .withRequestTimeout((int) Callers.LONGEST_CALL.toMillis())
                                .withRequestRetryBackoffLimit(0)
                                .build())
                .adapt(KubernetesClient.class);
        this.log = log;
        this.reads = new Reads(quick);
        this.watches = new Watches(client, reads.discovery(), watched(readers), kind -> needsSpec(kind, readers), log);
        this.leases = new Leases(quick, namespace);
        this.events = new Events(quick, log);
        repeat("looking for CRDs", 0, DISCOVERY_SECONDS, watches::align);
        repeat("deleting idle Leases", SWEEP_SECONDS, SWEEP_SECONDS, () -> leases.sweep(Instant.now()));
    }

    /** ConfigMaps are many and large, and few are an ensemble's, so they are read on demand. */
    public static Set<Kind> watched(Readers readers) {
        Set<Kind> kinds = new HashSet<>(readers.kinds());
        // An autoscaler bears on no verdict but its own.
        kinds.removeAll(readers.kinds(Role.STEERS));
        kinds.addAll(readers.consultedKinds());
        kinds.remove(Kind.CONFIG_MAP);
        return kinds;
    }

    /** An ensemble is read afresh to be judged, so its whole spec is kept only if an edit to a definition can reach it. */
    private static boolean needsSpec(Kind kind, Readers readers) {
        return !readers.kinds(Role.DECLARES).contains(kind)
                || readers.kinds(Role.DEFINES).stream()
                        .anyMatch(definition ->
                                readers.kindsThatConsult(definition).contains(kind));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures.
    private void repeat(String what, int delay, int period, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (RuntimeException e) {
                log.accept(what + " failed, and will be tried again: " + e);
            }
        };
        chores.scheduleWithFixedDelay(guarded, delay, period, TimeUnit.SECONDS);
    }

    @Override
    public boolean isReady() {
        return watches.areFilled();
    }

    @Override
    public Optional<Manifest> cached(ObjectId id) {
        return watches.cache(Kind.of(id)).flatMap(cache -> cache.manifest(id.namespace(), id.name()));
    }

    /** A kind that was installed a moment ago has no cache yet, and is read instead. */
    @Override
    public List<Manifest> cached(Kind kind, String namespace) {
        return watches.cache(kind)
                .map(cache -> cache.manifests(namespace))
                .orElseGet(() -> watches.expects(kind) ? read(kind, namespace, Map.of()) : List.of());
    }

    @Override
    public boolean isCached(Kind kind) {
        return watches.cache(kind).isPresent() || !watches.expects(kind);
    }

    @Override
    public boolean wasInstalled(Kind kind) {
        return !watches.foundAbsent(kind);
    }

    @Override
    public List<Manifest> budgets(String namespace, Map<String, String> podLabels) {
        return watches.cache(Kind.BUDGET)
                .map(cache -> cache.budgets().matching(namespace, podLabels))
                .orElseGet(() -> cached(Kind.BUDGET, namespace));
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return reads.read(id);
    }

    @Override
    public List<Manifest> read(Kind kind, String namespace, Map<String, String> labels) {
        return reads.read(kind, namespace, labels);
    }

    @Override
    public Slot slot(String ensemble) {
        return leases.slot(ensemble);
    }

    @Override
    public Optional<Slot> put(Slot expected, Optional<Hold> hold) {
        return leases.put(expected, hold);
    }

    @Override
    public void record(Manifest object, String reason, String message) {
        events.record(object, reason, message);
    }

    @Override
    public void close() {
        chores.shutdownNow();
        watches.close();
        events.close();
    }
}
