package dev.quorate.kube;

import dev.quorate.check.reader.Readers;
import dev.quorate.kube.cache.KindCache;
import dev.quorate.kube.cache.KindInformers;
import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.kube.client.UncachedReads;
import dev.quorate.kube.lease.DisruptionLock.LockHolder;
import dev.quorate.kube.lease.LeaseLock;
import dev.quorate.kube.live.Dependents;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.server.BackgroundTasks;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The real cluster, through fabric8. */
public final class KubernetesBackend implements WebhookBackend, AutoCloseable {
    private static final Duration DISCOVER_EVERY = Duration.ofSeconds(5);
    private static final Duration SWEEP_EVERY = Duration.ofHours(1);

    private final UncachedReads reads;
    private final KindInformers watches;
    private final LeaseLock leases;
    private final EventQueue events;
    private final BackgroundTasks chores;
    private final Supplier<Readers> readers;
    private volatile Set<GroupKind> readable;

    /**
     * Starts to watch what the readers use, which a new policy may add to.
     *
     * @param namespace Quorate's own
     */
    public KubernetesBackend(
            KubernetesClient client, Supplier<Readers> readers, String namespace, Consumer<String> log) {
        KubernetesClient quick = KubernetesClients.withoutRetries(client, ApiCallLimiter.LONGEST_CALL);
        this.chores = new BackgroundTasks(1, log);
        this.readers = readers;
        this.readable = readable(readers.get());
        this.reads = new UncachedReads(quick);
        this.watches = new KindInformers(
                client, reads.discovery(), () -> watched(readers.get()), kind -> needsSpec(kind, readers.get()), log);
        this.leases = new LeaseLock(quick, namespace);
        this.events = new EventQueue(quick, log);
        chores.repeat("looking for CRDs", Duration.ZERO, DISCOVER_EVERY, this::align);
        chores.repeat("deleting idle Leases", SWEEP_EVERY, SWEEP_EVERY, () -> leases.sweep(Instant.now()));
    }

    private void align() {
        readable = readable(readers.get());
        watches.align();
    }

    /** The kinds that the webhook has the right to get. */
    public static Set<GroupKind> readable(Readers readers) {
        Set<GroupKind> kinds = new HashSet<>(watched(readers));
        kinds.addAll(consulted(readers, RelatedKind.Access.ON_DEMAND));
        kinds.addAll(Set.of(LiveLookup.POD, LiveLookup.CLAIM, NAMESPACE, NODE, GroupKind.QUORUM_BACKUP));
        return kinds;
    }

    public static Set<GroupKind> watched(Readers readers) {
        Set<GroupKind> kinds = new HashSet<>(readers.kinds());
        // An autoscaler bears on no verdict but its own.
        kinds.removeAll(readers.kinds(Role.AUTOSCALES));
        kinds.addAll(consulted(readers, RelatedKind.Access.WATCHED));
        return kinds;
    }

    private static List<GroupKind> consulted(Readers readers, RelatedKind.Access access) {
        return readers.consultedKinds().stream()
                .filter(kind -> RelatedKind.accessTo(kind) == access)
                .toList();
    }

    /** An ensemble is read afresh to be judged, so its whole spec is kept only if an edit to a definition can reach it. */
    private static boolean needsSpec(GroupKind kind, Readers readers) {
        return !readers.kinds(Role.DECLARES).contains(kind) || Dependents.usesDefinitions(kind, readers);
    }

    @Override
    public boolean isReady() {
        return watches.areFilled();
    }

    @Override
    public Optional<Manifest> cached(ObjectId id) {
        return watches.cache(GroupKind.of(id)).flatMap(cache -> cache.manifest(id.namespace(), id.name()));
    }

    /** A kind that was installed a moment ago has no cache yet, and is read instead. */
    @Override
    public List<Manifest> cached(GroupKind kind, String namespace) {
        return watches.cache(kind)
                .map(cache -> cache.manifests(namespace))
                .orElseGet(() -> watches.expects(kind) ? read(kind, namespace, Map.of()) : List.of());
    }

    @Override
    public boolean isCached(GroupKind kind) {
        return watches.cache(kind).isPresent() || !watches.expects(kind);
    }

    @Override
    public boolean wasInstalled(GroupKind kind) {
        return !watches.foundAbsent(kind);
    }

    @Override
    public List<Manifest> maySelect(RelatedKind kind, String namespace, Map<String, String> podLabels) {
        return watches.cache(kind.kind())
                .flatMap(KindCache::selectors)
                .map(index -> index.matching(namespace, podLabels))
                .orElseGet(() -> cached(kind.kind(), namespace));
    }

    /** An owner reference may name any kind, and one that the webhook may not read is of no operator that it knows. */
    @Override
    public Optional<Manifest> read(ObjectId id) {
        return readable.contains(GroupKind.of(id)) ? reads.read(id) : Optional.empty();
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return reads.read(kind, namespace, labels);
    }

    @Override
    public boolean isWhole() {
        return true;
    }

    @Override
    public boolean lacks(ObjectId id) {
        return reads.lacks(id);
    }

    @Override
    public boolean lacksNode(String selector) {
        return reads.lacksNode(selector);
    }

    @Override
    public boolean mayServe(GroupKind kind) {
        return reads.mayServe(kind);
    }

    @Override
    public LockState state(String ensemble) {
        return leases.state(ensemble);
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        return leases.put(expected, hold);
    }

    @Override
    public void record(Manifest object, String reason, String message) {
        events.record(object, reason, message);
    }

    @Override
    public void close() {
        chores.close();
        watches.close();
        events.close();
    }
}
