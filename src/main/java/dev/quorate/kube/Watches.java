package dev.quorate.kube;

import dev.quorate.model.Reader.Kind;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Keeps one informer for each wanted kind that the cluster has, as CRDs are installed, upgraded and removed. */
final class Watches implements AutoCloseable {
    private static final long PAGE_SIZE = 200;

    private record Watch(String version, SharedIndexInformer<GenericKubernetesResource> informer, KindCache cache) {}

    private final KubernetesClient client;
    private final Discovery discovery;
    private final Set<Kind> kinds;
    private final Consumer<String> log;
    private final Map<Kind, Watch> watches = new ConcurrentHashMap<>();
    private volatile boolean aligned;
    private volatile boolean filled;

    Watches(KubernetesClient client, Discovery discovery, Set<Kind> kinds, Consumer<String> log) {
        this.client = client;
        this.discovery = discovery;
        this.kinds = kinds;
        this.log = log;
    }

    synchronized void align() {
        kinds.stream().map(Kind::group).distinct().forEach(discovery::refresh);
        for (Kind kind : kinds) {
            Optional<String> version = discovery.version(kind);
            Watch watch = watches.get(kind);
            if (watch != null && !(version.equals(Optional.of(watch.version)) && watch.informer.isRunning())) {
                watches.remove(kind);
                watch.informer.close();
            }
            if (version.isPresent() && !watches.containsKey(kind)) {
                watches.put(kind, start(kind, version.get()));
            }
        }
        aligned = true;
    }

    /** Nothing while the kind is absent, or its cache is still filling. */
    Optional<KindCache> cache(Kind kind) {
        return Optional.ofNullable(watches.get(kind))
                .filter(watch -> watch.informer.hasSynced())
                .map(Watch::cache);
    }

    boolean wants(Kind kind) {
        return kinds.contains(kind);
    }

    /** Once true it stays so: a CRD that arrives later must not take every replica out of service. */
    boolean areFilled() {
        if (!filled && aligned && watches.values().stream().allMatch(watch -> watch.informer.hasSynced())) {
            filled = true;
        }
        return filled;
    }

    private Watch start(Kind kind, String version) {
        // Across all namespaces, the path of a cluster-scoped kind is the same as that of any other.
        ResourceDefinitionContext definition = new ResourceDefinitionContext.Builder()
                .withGroup(kind.group())
                .withVersion(version)
                .withKind(kind.kind())
                .withPlural(kind.resource())
                .withNamespaced(true)
                .build();
        KindCache cache = new KindCache(client.getKubernetesSerialization(), kind.group() + "/" + version, kind.kind());
        SharedIndexInformer<GenericKubernetesResource> informer = client.genericKubernetesResources(definition)
                .inAnyNamespace()
                .withLimit(PAGE_SIZE)
                .runnableInformer(0)
                .removeNamespaceIndex()
                .itemStore(cache)
                .exceptionHandler((started, failure) -> {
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
