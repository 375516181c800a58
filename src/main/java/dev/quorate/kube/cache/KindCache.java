package dev.quorate.kube.cache;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.reading.SelectorIndex;
import dev.quorate.model.value.GroupKind;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** An informer's store that keeps each object as a trimmed manifest, and gives the informer back only what identifies it. */
public final class KindCache extends BasicItemStore<GenericKubernetesResource> {
    private static final Set<String> STATUS_IN_USE =
            Set.of("phase", "state", "adoption", "currentRevision", "updateRevision");

    private final ConcurrentNavigableMap<String, Manifest> manifests = new ConcurrentSkipListMap<>();
    private final Optional<SelectorIndex> selectors;
    private final KubernetesSerialization serialization;
    private final String apiVersion;
    private final String kind;
    private final boolean keepsSpec;

    KindCache(KubernetesSerialization serialization, GroupKind kind, String version, boolean keepsSpec) {
        super(Cache::metaNamespaceKeyFunc);
        this.serialization = serialization;
        this.apiVersion = kind.group() + "/" + version;
        this.kind = kind.kind();
        this.keepsSpec = keepsSpec;
        this.selectors = RelatedKind.of(kind).filter(RelatedKind::selectsPods).map(SelectorIndex::new);
    }

    public Optional<Manifest> manifest(String namespace, String name) {
        return Optional.ofNullable(manifests.get(Cache.namespaceKeyFunc(namespace, name)));
    }

    /** Keys are {@code namespace/name}, and {@code 0} is the character after the slash. */
    public List<Manifest> manifests(String namespace) {
        return List.copyOf(
                (namespace.isEmpty() ? manifests : manifests.subMap(namespace + "/", namespace + "0")).values());
    }

    @Override
    public @Nullable GenericKubernetesResource put(String key, GenericKubernetesResource object) {
        List<Manifest> parsed = ManifestParser.parseReply(trimmed(object)).manifests();
        if (parsed.isEmpty()) {
            return remove(key);
        }
        Manifest old = manifests.put(key, parsed.get(0));
        selectors.ifPresent(index -> index.replace(old, parsed.get(0)));
        ObjectMeta metadata = object.getMetadata();
        GenericKubernetesResource stub = new GenericKubernetesResource();
        stub.setMetadata(new ObjectMetaBuilder()
                .withNamespace(metadata.getNamespace())
                .withName(metadata.getName())
                .withUid(metadata.getUid())
                .withResourceVersion(metadata.getResourceVersion())
                .build());
        return super.put(key, stub);
    }

    @Override
    public @Nullable GenericKubernetesResource remove(String key) {
        Manifest old = manifests.remove(key);
        selectors.ifPresent(index -> index.replace(old, null));
        return super.remove(key);
    }

    /** Nothing unless its kind selects pods. */
    public Optional<SelectorIndex> selectors() {
        return selectors;
    }

    private String trimmed(GenericKubernetesResource object) {
        ObjectMeta metadata = new ObjectMetaBuilder(object.getMetadata())
                .withManagedFields(List.of())
                .build();
        metadata.getAnnotations().remove("kubectl.kubernetes.io/last-applied-configuration");
        Map<Object, Object> status = new HashMap<>();
        if (object.getAdditionalProperties().get("status") instanceof Map<?, ?> whole) {
            status.putAll(whole);
            status.keySet().retainAll(STATUS_IN_USE);
        }
        Object spec = keepsSpec ? object.getAdditionalProperties().getOrDefault("spec", Map.of()) : programsOf(object);
        return serialization.asJson(
                Map.of("apiVersion", apiVersion, "kind", kind, "metadata", metadata, "spec", spec, "status", status));
    }

    /** Enough of a StatefulSet to tell that it runs no engine. */
    private static Map<String, Object> programsOf(GenericKubernetesResource object) {
        List<Map<Object, Object>> programs = new ArrayList<>();
        if (object.get("spec", "template", "spec", "containers") instanceof List<?> containers) {
            for (Object container : containers) {
                Map<Object, Object> program = new HashMap<>(container instanceof Map<?, ?> whole ? whole : Map.of());
                program.keySet().retainAll(Set.of("image", "command", "args"));
                programs.add(program);
            }
        }
        return programs.isEmpty() ? Map.of() : Map.of("template", Map.of("spec", Map.of("containers", programs)));
    }

    @Override
    public boolean isFullState() {
        return false;
    }
}
