package dev.quorate.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;

/** The lab's cluster, watched once for all trials. Each trial has a namespace, and volumes that go with it. */
final class Lab implements AutoCloseable {
    /** Unlike the lab's own host paths, a local volume belongs to root and follows fsGroup, as a cloud's disk does. */
    private static final String VOLUME = """
            apiVersion: v1
            kind: PersistentVolume
            metadata: {name: %1$s-%2$s}
            spec:
              storageClassName: standard
              accessModes: [ReadWriteOnce]
              capacity: {storage: 100Gi}
              claimRef: {namespace: %1$s, name: %2$s}
              local: {path: %3$s}
              nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: Exists}]}]}}
            """;

    private final KubernetesClient client;
    private final String prefix = "oracle-" + Long.toString(Instant.now().getEpochSecond() % 46_656, 36) + "-";
    private final AtomicInteger count = new AtomicInteger();
    private final Set<String> open = ConcurrentHashMap.newKeySet();
    private final Set<File> markers = ConcurrentHashMap.newKeySet();
    private final Path disks;
    private final SharedIndexInformer<Pod> pods;
    private final SharedIndexInformer<StatefulSet> sets;
    private final SharedIndexInformer<Event> warnings;
    private final SharedIndexInformer<PersistentVolume> volumes;

    Lab() throws IOException {
        Config config = Config.autoConfigure(null);
        if (config.getCurrentContext() == null
                || !config.getCurrentContext().getName().equals("lab")) {
            throw new IllegalArgumentException(
                    "the oracle wrecks ensembles, so it runs only in the lab: use ci/oracle");
        }
        config.setClientKeyAlgo("EC");
        client = new KubernetesClientBuilder().withConfig(config).build();
        disks = Files.createTempDirectory(Path.of("/var/tmp"), prefix);
        pods = client.pods().inAnyNamespace().inform();
        sets = client.apps().statefulSets().inAnyNamespace().inform();
        warnings = client.v1()
                .events()
                .inAnyNamespace()
                .withField("type", "Warning")
                .inform();
        volumes = client.persistentVolumes().inform();
        Path provisioned = config.getFile().toPath().resolveSibling("volumes");
        client.persistentVolumeClaims().inAnyNamespace().inform(new ResourceEventHandler<>() {
            @Override
            public void onAdd(PersistentVolumeClaim claim) {
                // The lab provisions no claim that has a folder. These have volumes, and would only hold up its queue.
                if (claim.getMetadata().getNamespace().startsWith(prefix)) {
                    File marker =
                            provisioned.resolve(claim.getMetadata().getUid()).toFile();
                    markers.add(marker);
                    marker.mkdir();
                }
            }

            @Override
            public void onUpdate(PersistentVolumeClaim old, PersistentVolumeClaim claim) {}

            @Override
            public void onDelete(PersistentVolumeClaim claim, boolean stateUnknown) {}
        });
    }

    String createNamespace() {
        String name = prefix + count.incrementAndGet();
        open.add(name);
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .create();
        // No member calls the API, and the kubelet would keep refreshing a token for each.
        client.resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withName("default")
                        .withNamespace(name)
                        .endMetadata()
                        .withAutomountServiceAccountToken(false)
                        .build())
                .serverSideApply();
        return name;
    }

    /** Applies on the server, and prunes what only the earlier manifests had. */
    void apply(String namespace, List<JsonNode> earlier, List<JsonNode> objects) throws IOException {
        List<String> kept = objects.stream().map(Manifests::id).toList();
        earlier.stream()
                .filter(it -> !kept.contains(Manifests.id(it)))
                .forEach(it -> client.resource(it.toString()).delete());
        for (JsonNode object : objects.stream()
                .sorted(Comparator.comparing(it -> it.path("kind").asText().equals("StatefulSet")))
                .toList()) {
            provideVolumes(namespace, object);
            send(object, false);
        }
    }

    /** Why the API server would refuse these. */
    Optional<String> rejection(List<JsonNode> objects) {
        try {
            objects.forEach(object -> send(object, true));
            return Optional.empty();
        } catch (KubernetesClientException e) {
            String message =
                    e.getStatus() == null ? "" : String.valueOf(e.getStatus().getMessage());
            if (e.getCode() == 400 || e.getCode() == 422 || message.contains("typed patch")) {
                return Optional.of(message);
            }
            throw e;
        }
    }

    private void send(JsonNode object, boolean dryRun) {
        JsonNode copy = object.deepCopy();
        // The stock image starts etcd by default, and the lab's does not.
        if (copy.at("/spec/template/spec/containers/0") instanceof ObjectNode container
                && container.path("image").asText().contains("/etcd:")
                && container.path("command").isEmpty()
                && container.path("args").isEmpty()) {
            container.putArray("command").add("/usr/local/bin/etcd");
        }
        client.resource(copy.toString())
                .dryRun(dryRun)
                .fieldManager("oracle")
                .forceConflicts()
                .serverSideApply();
    }

    private void provideVolumes(String namespace, JsonNode set) throws IOException {
        int first = set.at("/spec/ordinals/start").asInt();
        for (JsonNode template : set.at("/spec/volumeClaimTemplates")) {
            for (int i = first; i < first + set.at("/spec/replicas").asInt(1); i++) {
                String claim = "%s-%s-%d"
                        .formatted(
                                template.at("/metadata/name").asText(),
                                set.at("/metadata/name").asText(),
                                i);
                Path disk = disks.resolve(namespace + "-" + claim);
                if (!Files.exists(disk)) {
                    client.resource(VOLUME.formatted(namespace, claim, Files.createDirectory(disk)))
                            .create();
                }
            }
        }
    }

    /** By name. */
    List<Pod> pods(String namespace) {
        return pods.getIndexer().byIndex(Cache.NAMESPACE_INDEX, namespace).stream()
                .sorted(Comparator.comparing(pod -> pod.getMetadata().getName()))
                .toList();
    }

    /** Straight from the API server. */
    StatefulSet currentSet(String namespace, String name) {
        return client.apps()
                .statefulSets()
                .inNamespace(namespace)
                .withName(name)
                .require();
    }

    /** As last watched, if its controller has seen this generation. */
    Optional<StatefulSet> observed(StatefulSet set) {
        return Optional.ofNullable(sets.getStore().get(set))
                .filter(it -> it.getStatus() != null
                        && set.getMetadata()
                                .getGeneration()
                                .equals(it.getStatus().getObservedGeneration()));
    }

    List<Event> warnings(String namespace) {
        return warnings.getIndexer().byIndex(Cache.NAMESPACE_INDEX, namespace);
    }

    /** The end of the log, or nothing if the kubelet has none. */
    List<String> log(Pod pod, String container, int lines) {
        try {
            return client.pods()
                    .resource(pod)
                    .inContainer(container)
                    .tailingLines(lines)
                    .getLog()
                    .lines()
                    .toList();
        } catch (KubernetesClientException e) {
            return List.of();
        }
    }

    /** Only if it is still the same pod. */
    void delete(Pod pod) {
        if (pods(pod.getMetadata().getNamespace()).stream()
                .anyMatch(
                        it -> it.getMetadata().getUid().equals(pod.getMetadata().getUid()))) {
            client.resource(pod).delete();
        }
    }

    /** Asks to evict each of these ready pods, once the budgets have counted them. Returns how many were let go. */
    long drain(String namespace, List<Pod> ready) throws InterruptedException {
        await(() -> client.policy().v1().podDisruptionBudget().inNamespace(namespace).list().getItems().stream()
                .allMatch(it ->
                        it.getMetadata().getGeneration().equals(it.getStatus().getObservedGeneration())
                                && it.getStatus().getCurrentHealthy()
                                        >= it.getStatus().getExpectedPods()));
        return ready.stream().filter(this::evict).count();
    }

    /** The client would repeat a refused request until an earlier pod is back, so none is sent while a budget allows nothing. */
    private boolean evict(Pod pod) {
        String namespace = pod.getMetadata().getNamespace();
        boolean held = client.policy().v1().podDisruptionBudget().inNamespace(namespace).list().getItems().stream()
                .anyMatch(it ->
                        it.getStatus().getExpectedPods() > 0 && it.getStatus().getDisruptionsAllowed() == 0);
        return !held && client.pods().resource(pod).evict();
    }

    /** Returns once its pods are gone, so that the next trial does not add to them. */
    void deleteNamespace(String namespace) throws InterruptedException {
        client.apps().statefulSets().inNamespace(namespace).delete();
        client.pods().inNamespace(namespace).withGracePeriod(1).delete();
        client.namespaces().withName(namespace).delete();
        await(() -> pods(namespace).isEmpty());
        open.remove(namespace);
        deleteUnusedVolumes();
    }

    /** The lab reclaims no volume. Returns whether this run has none left. */
    private synchronized boolean deleteUnusedVolumes() {
        List<PersistentVolume> ours = volumes.getStore().list().stream()
                .filter(it -> it.getSpec().getClaimRef() != null
                        && it.getSpec().getClaimRef().getNamespace().startsWith(prefix))
                .toList();
        for (PersistentVolume volume : ours) {
            var spec = volume.getSpec();
            String namespace = spec.getClaimRef().getNamespace();
            if (!open.contains(namespace)
                    && client.namespaces().withName(namespace).get() == null) {
                client.resource(volume).delete();
                if (spec.getLocal() != null) {
                    FileUtils.deleteQuietly(new File(spec.getLocal().getPath()));
                }
            }
        }
        return ours.isEmpty();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
        while (!condition.getAsBoolean() && Instant.now().isBefore(deadline)) {
            Thread.sleep(500);
        }
    }

    @Override
    public void close() {
        try (client) {
            open.forEach(namespace -> client.namespaces().withName(namespace).delete());
            open.clear();
            await(this::deleteUnusedVolumes);
            FileUtils.deleteQuietly(disks.toFile());
            markers.forEach(FileUtils::deleteQuietly);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
