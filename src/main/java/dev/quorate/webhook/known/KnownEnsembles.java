package dev.quorate.webhook.known;

import dev.quorate.check.Checker;
import dev.quorate.check.reader.Readers;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/**
 * The dependencies of each object that may hold an ensemble. The caches say which objects there are and when they change,
 * but keep too little of them, so each is read afresh when it does. One thread refreshes it, and any may ask it.
 */
public final class KnownEnsembles {
    /** A pass is short, so that an ensemble which is created while thousands wait to be read goes first in the next. */
    private static final int MOST_READ_IN_A_PASS = 200;

    /** ConfigMaps are not watched, so an object is also read again when it has not changed for this long. */
    private static final Duration READ_AGAIN_AFTER = Duration.ofMinutes(10);

    /** So that thousands which were read together are no burst again. */
    private static final Duration BETWEEN_AGED = Duration.ofSeconds(1);

    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);

    /**
     * What is guarded.
     *
     * @param complete false until every object has been read once, so that what is missing may still be an ensemble's
     */
    public record Snapshot(Set<GuardedObject> guarded, boolean complete) {}

    /**
     * One object, as it was last read.
     *
     * @param cached what the cache held of it then
     * @param basis the policy and the definitions that it was read with
     * @param failed whether the API server gave no answer, so that the dependencies are those from before
     */
    private record Entry(
            Manifest cached, List<Object> basis, EnsembleDependencies dependencies, Instant due, boolean failed) {}

    private final WebhookBackend cluster;
    private final InstantSource clock;
    private final BiConsumer<ObjectId, RuntimeException> onFailure;
    private final Map<ObjectId, Entry> entries = new ConcurrentHashMap<>();
    private final Map<GroupKind, List<Object>> bases = new HashMap<>();
    private Instant nextAged = Instant.MIN;
    private volatile Snapshot snapshot = new Snapshot(Set.of(), false);

    public KnownEnsembles(
            WebhookBackend cluster, InstantSource clock, BiConsumer<ObjectId, RuntimeException> onFailure) {
        this.cluster = cluster;
        this.clock = clock;
        this.onFailure = onFailure;
    }

    /** The same instance for as long as nothing changes. */
    public Snapshot snapshot() {
        return snapshot;
    }

    /** False only if this very version of the cached object is known not to depend on the other. */
    public boolean mayDependOn(Manifest cached, ObjectId other) {
        Entry entry = entries.get(cached.id());
        return entry == null
                || entry.failed
                || hasChanged(entry, cached)
                || entry.dependencies.lacksConfigMap()
                || entry.dependencies.includes(other);
    }

    /** Reads some of the objects that have changed. */
    public void refresh(Checker checker) {
        Instant now = clock.instant();
        Set<ObjectId> gone = new HashSet<>(entries.keySet());
        List<Manifest> changed = new ArrayList<>();
        List<Manifest> aged = new ArrayList<>();
        boolean seenAll = true;
        for (GroupKind kind : checker.readers().kinds(Role.DECLARES)) {
            if (!cluster.wasInstalled(kind)) {
                continue;
            }
            if (!cluster.isCached(kind)) {
                seenAll = false;
                gone.removeIf(id -> GroupKind.of(id).equals(kind));
                continue;
            }
            List<Object> basis = basisOf(kind, checker);
            for (Manifest cached : cluster.cached(kind, ClusterView.EVERYWHERE)) {
                gone.remove(cached.id());
                Entry entry = entries.get(cached.id());
                if (entry == null || !entry.basis.equals(basis) || hasChanged(entry, cached)) {
                    changed.add(cached);
                } else if (now.isAfter(entry.due)) {
                    (entry.failed ? changed : aged).add(cached);
                } else if (entry.cached != cached) {
                    entries.put(cached.id(), new Entry(cached, basis, entry.dependencies, entry.due, entry.failed));
                }
            }
        }
        boolean news = entries.keySet().removeAll(gone);
        changed.sort(Comparator.comparing(it -> it.metadata("creationTimestamp").orEmpty(), Comparator.reverseOrder()));
        if (now.isAfter(nextAged)) {
            nextAged = now.plus(BETWEEN_AGED);
            aged.stream()
                    .min(Comparator.comparing(it -> Objects.requireNonNull(entries.get(it.id())).due))
                    .ifPresent(changed::add);
        }
        LiveLookup lookups = new LiveLookup(cluster, checker.readers(), RelatedKind.CONFIG_MAP::equals);
        for (Manifest cached : changed.subList(0, Math.min(changed.size(), MOST_READ_IN_A_PASS))) {
            news |= read(cached, checker, lookups);
        }
        boolean more = changed.size() > MOST_READ_IN_A_PASS;
        boolean complete = snapshot.complete
                || (seenAll && !more && entries.values().stream().noneMatch(Entry::failed));
        if (news || complete != snapshot.complete) {
            snapshot = new Snapshot(
                    entries.values().stream()
                            .flatMap(entry -> entry.dependencies.guarded().stream())
                            .collect(Collectors.toSet()),
                    complete);
        }
    }

    /** Returns whether its dependencies have changed. An object that cannot be read keeps those that it had. */
    private boolean read(Manifest cached, Checker checker, LiveLookup lookups) {
        Entry old = entries.get(cached.id());
        EnsembleDependencies before = old == null ? EnsembleDependencies.NONE : old.dependencies;
        List<Object> basis = bases.getOrDefault(GroupKind.of(cached.id()), List.of());
        try {
            EnsembleDependencies now = cluster.read(cached.id())
                    .map(object -> EnsembleDependencies.of(object, checker, lookups))
                    .orElse(EnsembleDependencies.NONE);
            entries.put(
                    cached.id(), new Entry(cached, basis, now, clock.instant().plus(READ_AGAIN_AFTER), false));
            return !now.guarded().equals(before.guarded());
        } catch (RuntimeException e) {
            if (old == null || !old.failed) {
                onFailure.accept(cached.id(), e);
            }
            // A fault in a reader would come again, and must not stop the names of deleted ensembles from being
            // dropped.
            boolean passing = e instanceof KubernetesClientException;
            Instant due = clock.instant().plus(passing ? RETRY_AFTER : READ_AGAIN_AFTER);
            entries.put(cached.id(), new Entry(cached, basis, before, due, passing));
            return false;
        }
    }

    /** The same instance while it is equal, which keeps comparing it for each object cheap. */
    private List<Object> basisOf(GroupKind kind, Checker checker) {
        Readers readers = checker.readers();
        List<Object> basis = new ArrayList<>(List.of(checker));
        readers.consultedKinds().stream()
                .filter(other -> RelatedKind.of(other).isEmpty())
                .filter(other -> !readers.kinds(Role.DECLARES).contains(other))
                .filter(other -> readers.kindsThatConsult(other).contains(kind))
                .filter(other -> cluster.wasInstalled(other) && cluster.isCached(other))
                .forEach(other -> basis.add(cluster.cached(other, ClusterView.EVERYWHERE).stream()
                        .map(KnownEnsembles::versionOf)
                        .collect(Collectors.toSet())));
        return bases.merge(kind, basis, (old, now) -> old.equals(now) ? old : now);
    }

    /**
     * A StatefulSet's status changes all through a rollout, and says nothing of its dependencies, unless its pods have
     * started because a missing ConfigMap came. An operator's status may name the members.
     */
    private static boolean hasChanged(Entry entry, Manifest cached) {
        return entry.cached != cached
                && (!GroupKind.STATEFUL_SET.isKindOf(cached)
                        || entry.dependencies.lacksConfigMap()
                        || !versionOf(entry.cached).equals(versionOf(cached)));
    }

    private static List<Object> versionOf(Manifest object) {
        Field metadata = object.read().get("metadata");
        return List.of(
                metadata.get("uid").scalar(),
                metadata.get("generation").scalar(),
                metadata.get("deletionTimestamp").scalar(),
                metadata.get("annotations").scalars(),
                metadata.get("ownerReferences").items().stream()
                        .map(Field::scalars)
                        .toList());
    }
}
