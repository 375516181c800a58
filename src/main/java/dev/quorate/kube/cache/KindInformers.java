package dev.quorate.kube.cache;

import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.kube.client.ApiDiscovery;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Keeps one informer for each wanted kind that the cluster has, as CRDs are installed, upgraded and removed. */
public final class KindInformers implements AutoCloseable {
    private static final long PAGE_SIZE = 200;
    /** Listing everything again is itself a load on an API server that is struggling. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(1);

    private record Watch(
            String version, SharedIndexInformer<GenericKubernetesResource> informer, KindCache cache, long started) {}

    private final KubernetesClient client;
    private final ApiDiscovery discovery;
    private final Supplier<Set<GroupKind>> wanted;
    private final Predicate<GroupKind> needsSpec;
    private final Consumer<String> log;
    private final Map<GroupKind, Watch> watches = new ConcurrentHashMap<>();
    private final Set<GroupKind> unlistable = ConcurrentHashMap.newKeySet();
    private final Set<GroupKind> absent = ConcurrentHashMap.newKeySet();
    private final Set<GroupKind> inDoubt = new HashSet<>();
    /** What answers while a new watch fills. */
    private final Map<GroupKind, KindCache> earlier = new ConcurrentHashMap<>();

    private volatile Set<GroupKind> kinds;
    private volatile boolean aligned;
    private volatile boolean filled;

    public KindInformers(
            KubernetesClient client,
            ApiDiscovery discovery,
            Supplier<Set<GroupKind>> wanted,
            Predicate<GroupKind> needsSpec,
            Consumer<String> log) {
        this.needsSpec = needsSpec;
        this.client = client;
        this.discovery = discovery;
        this.wanted = wanted;
        this.kinds = wanted.get();
        this.log = log;
    }

    /** One group that cannot be asked does not hold up the others. */
    public synchronized void align() {
        kinds = wanted.get();
        for (GroupKind kind : List.copyOf(watches.keySet())) {
            if (!kinds.contains(kind)) {
                Objects.requireNonNull(watches.remove(kind)).informer.close();
                earlier.remove(kind);
            }
        }
        boolean reached = false;
        for (String group : kinds.stream().map(GroupKind::group).distinct().toList()) {
            try {
                discovery.refresh(group);
                kinds.stream().filter(kind -> kind.group().equals(group)).forEach(this::align);
                reached = true;
            } catch (RuntimeException e) {
                log.accept("cannot tell which kinds %s has, and will ask again: %s"
                        .formatted(group, Objects.requireNonNullElse(e.getCause(), e)));
                // A watch whose server went away without a word would stay silent for up to ten minutes.
                if (e instanceof KubernetesClientException failure && failure.getCode() <= 0) {
                    inDoubt.addAll(watches.keySet());
                }
            }
        }
        aligned |= reached;
    }

    private void align(GroupKind kind) {
        Optional<String> version = discovery.version(kind);
        Watch watch = watches.get(kind);
        if (watch != null && watch.informer.hasSynced()) {
            earlier.remove(kind);
        }
        boolean doubted =
                watch != null && System.nanoTime() - watch.started > SHORTEST_LIFE.toNanos() && inDoubt.remove(kind);
        if (watch != null && (doubted || !version.equals(Optional.of(watch.version)) || !watch.informer.isRunning())) {
            cache(kind).ifPresent(cache -> earlier.put(kind, cache));
            watches.remove(kind);
            watch.informer.close();
        }
        if (version.isEmpty()) {
            absent.add(kind);
            earlier.remove(kind);
        } else if (!watches.containsKey(kind)) {
            absent.remove(kind);
            watches.put(kind, start(kind, version.get()));
        }
    }

    /** Nothing while the kind is absent, or its first cache is still filling. */
    public Optional<KindCache> cache(GroupKind kind) {
        return Optional.ofNullable(watches.get(kind))
                .filter(watch -> watch.informer.hasSynced())
                .map(Watch::cache)
                .or(() -> Optional.ofNullable(earlier.get(kind)));
    }

    public boolean foundAbsent(GroupKind kind) {
        return absent.contains(kind);
    }

    /** Whether it is watched and can be listed. A CRD whose conversion webhook is down cannot. */
    public boolean expects(GroupKind kind) {
        return kinds.contains(kind) && !unlistable.contains(kind);
    }

    /** Once true it stays so: a CRD that arrives later, or is broken, must not take every replica out of service. */
    public boolean areFilled() {
        if (!filled && aligned) {
            filled = watches.entrySet().stream()
                    .allMatch(watch -> watch.getValue().informer.hasSynced() || unlistable.contains(watch.getKey()));
        }
        return filled;
    }

    private Watch start(GroupKind kind, String version) {
        unlistable.remove(kind);
        // Across all namespaces, the path of a cluster-scoped kind is the same as that of any other.
        ResourceDefinitionContext definition = new ResourceDefinitionContext.Builder()
                .withGroup(kind.group())
                .withVersion(version)
                .withKind(kind.kind())
                .withPlural(kind.resource())
                .withNamespaced(true)
                .build();
        KindCache cache = new KindCache(client.getKubernetesSerialization(), kind, version, needsSpec.test(kind));
        SharedIndexInformer<GenericKubernetesResource> informer = client.genericKubernetesResources(definition)
                .inAnyNamespace()
                .withLimit(PAGE_SIZE)
                .runnableInformer(0)
                .removeNamespaceIndex()
                .itemStore(cache)
                .exceptionHandler((started, failure) -> {
                    // Only a custom resource's group has a dot.
                    if (!started && kind.group().contains(".") && isLasting(failure)) {
                        unlistable.add(kind);
                    }
                    log.accept("watching %s.%s failed, and will be tried again: %s"
                            .formatted(kind.resource(), kind.group(), failure));
                    return true;
                });
        informer.start();
        return new Watch(version, informer, cache, System.nanoTime());
    }

    /** A conversion webhook that is down gives a 500. */
    private static boolean isLasting(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof KubernetesClientException refusal && refusal.getCode() > 0) {
                return !ApiCallLimiter.isTransient(refusal)
                        || refusal.getCode() == HttpURLConnection.HTTP_INTERNAL_ERROR;
            }
        }
        return false;
    }

    @Override
    public synchronized void close() {
        watches.values().forEach(watch -> watch.informer.close());
    }
}
