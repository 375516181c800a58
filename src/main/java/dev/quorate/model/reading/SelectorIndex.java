package dev.quorate.model.reading;

import dev.quorate.manifest.Manifest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the objects whose required labels a pod has, at a cost that does not grow with the size of its namespace. */
public final class SelectorIndex {
    private final RelatedKind kind;

    /** By namespace, the names of the labels that they require, those labels' values, and their own name. */
    private final Map<String, Map<List<String>, Map<List<String>, Map<String, Manifest>>>> filed = new HashMap<>();

    public SelectorIndex(RelatedKind kind) {
        this.kind = kind;
    }

    /** Either may be missing. */
    public synchronized void replace(@Nullable Manifest old, @Nullable Manifest object) {
        if (old != null) {
            Map<String, String> required = requiredBy(old);
            var byNames = filed.getOrDefault(old.id().namespace(), new HashMap<>());
            var byValues = byNames.getOrDefault(List.copyOf(required.keySet()), new HashMap<>());
            byValues.computeIfPresent(List.copyOf(required.values()), (values, objects) -> {
                objects.remove(old.id().name());
                return objects.isEmpty() ? null : objects;
            });
            byNames.remove(List.copyOf(required.keySet()), Map.of());
            filed.remove(old.id().namespace(), Map.of());
        }
        if (object != null) {
            Map<String, String> required = requiredBy(object);
            filed.computeIfAbsent(object.id().namespace(), key -> new HashMap<>())
                    .computeIfAbsent(List.copyOf(required.keySet()), key -> new HashMap<>())
                    .computeIfAbsent(List.copyOf(required.values()), key -> new HashMap<>())
                    .put(object.id().name(), object);
        }
    }

    /** One for each name, in order. Their expressions may still rule the pod out. */
    public synchronized List<Manifest> matching(String namespace, Map<String, String> podLabels) {
        Map<String, Manifest> found = new TreeMap<>();
        filed.getOrDefault(namespace, Map.of())
                .forEach((names, byValues) -> found.putAll(byValues.getOrDefault(
                        names.stream()
                                .map(name -> podLabels.getOrDefault(name, ""))
                                .toList(),
                        Map.of())));
        return List.copyOf(found.values());
    }

    /** One for each name, in order. */
    public synchronized List<Manifest> all(String namespace) {
        Map<String, Manifest> found = new TreeMap<>();
        filed.getOrDefault(namespace, Map.of())
                .values()
                .forEach(byValues -> byValues.values().forEach(found::putAll));
        return List.copyOf(found.values());
    }

    private Map<String, String> requiredBy(Manifest object) {
        return new TreeMap<>(kind.selectorOf(object).required());
    }
}
