package dev.quorate.kube;

import dev.quorate.model.Reader.Kind;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Keeps one informer for each wanted kind that the cluster has, as CRDs are installed, upgraded and removed. */
final class Watches implements AutoCloseable {
    private static final long PAGE_SIZE = 200;
    /** Listing everything again is itself a load on an API server that is struggling. */
    private static final Duration BETWEEN_RESTARTS = Duration.ofMinutes(1);

    private record Watch(String version, SharedIndexInformer<GenericKubernetesResource> informer, KindCache cache) {}

    private final KubernetesClient client;
    private final Discovery discovery;
    private final Set<Kind> kinds;
    private final Predicate<Kind> needsSpec;
    private final Consumer<String> log;
    private final Map<Kind, Watch> watches = new ConcurrentHashMap<>();
    private final Set<Kind> unlistable = ConcurrentHashMap.newKeySet();
    private final Set<Kind> absent = ConcurrentHashMap.newKeySet();
    private volatile boolean aligned;
    private volatile boolean filled;
    private boolean inDoubt;
    private long nextRestart = System.nanoTime();

    Watches(
            KubernetesClient client,
            Discovery discovery,
            Set<Kind> kinds,
            Predicate<Kind> needsSpec,
            Consumer<String> log) {
        this.needsSpec = needsSpec;
        this.client = client;
        this.discovery = discovery;
        this.kinds = kinds;
        this.log = log;
    }

    /** One group that cannot be asked does not hold up the others. */
    synchronized void align() {
        List<String> groups = kinds.stream().map(Kind::group).distinct().toList();
        int reached = 0;
        for (String group : groups) {
            try {
                discovery.refresh(group);
                kinds.stream().filter(kind -> kind.group().equals(group)).forEach(this::align);
                reached++;
            } catch (RuntimeException e) {
                log.accept("cannot tell which kinds %s has, and will ask again: %s".formatted(group, e));
                inDoubt |= e instanceof KubernetesClientException failure && failure.getCode() <= 0;
            }
        }
        aligned |= reached > 0;
        if (inDoubt && reached == groups.size() && System.nanoTime() - nextRestart > 0) {
            restart();
        }
    }

    /** A watch whose server went away without a word would stay silent for up to ten minutes. */
    private void restart() {
        inDoubt = false;
        nextRestart = System.nanoTime() + BETWEEN_RESTARTS.toNanos();
        log.accept("the API server was out of reach, so the watches start afresh");
        watches.replaceAll((kind, watch) -> {
            watch.informer.close();
            return start(kind, watch.version);
        });
    }

    private void align(Kind kind) {
        Optional<String> version = discovery.version(kind);
        if (version.isPresent()) {
            absent.remove(kind);
        } else {
            absent.add(kind);
        }
        Watch watch = watches.get(kind);
        if (watch != null && !(version.equals(Optional.of(watch.version)) && watch.informer.isRunning())) {
            watches.remove(kind);
            watch.informer.close();
        }
        if (version.isPresent() && !watches.containsKey(kind)) {
            watches.put(kind, start(kind, version.get()));
        }
    }

    /** Nothing while the kind is absent, or its cache is still filling. */
    Optional<KindCache> cache(Kind kind) {
        return Optional.ofNullable(watches.get(kind))
                .filter(watch -> watch.informer.hasSynced())
                .map(Watch::cache);
    }

    boolean foundAbsent(Kind kind) {
        return absent.contains(kind);
    }

    /** Whether it is watched and can be listed. A CRD whose conversion webhook is down cannot. */
    boolean expects(Kind kind) {
        return kinds.contains(kind) && !unlistable.contains(kind);
    }

    /** Once true it stays so: a CRD that arrives later, or is broken, must not take every replica out of service. */
    boolean areFilled() {
        if (!filled && aligned) {
            filled = watches.entrySet().stream()
                    .allMatch(watch -> watch.getValue().informer.hasSynced() || unlistable.contains(watch.getKey()));
        }
        return filled;
    }

    private Watch start(Kind kind, String version) {
        unlistable.remove(kind);
        // Across all namespaces, the path of a cluster-scoped kind is the same as that of any other.
        ResourceDefinitionContext definition = new ResourceDefinitionContext.Builder()
                .withGroup(kind.group())
                .withVersion(version)
                .withKind(kind.kind())
                .withPlural(kind.resource())
                .withNamespaced(true)
                .build();
        KindCache cache = new KindCache(
                client.getKubernetesSerialization(), kind.group() + "/" + version, kind.kind(), needsSpec.test(kind));
        SharedIndexInformer<GenericKubernetesResource> informer = client.genericKubernetesResources(definition)
                .inAnyNamespace()
                .withLimit(PAGE_SIZE)
                .runnableInformer(0)
                .removeNamespaceIndex()
                .itemStore(cache)
                .exceptionHandler((started, failure) -> {
                    // Only a custom resource's group has a dot.
                    if (!started && kind.group().contains(".")) {
                        unlistable.add(kind);
                    }
                    log.accept("watching %s.%s failed, and will be tried again: %s"
                            .formatted(kind.resource(), kind.group(), failure));
                    return true;
                });
        informer.start();
        return new Watch(version, informer, cache);
    }

    @Override
    public synchronized void close() {
        watches.values().forEach(watch -> watch.informer.close());
    }
}
