package dev.quorate.operator.reconcile;

import dev.quorate.operator.api.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The objects of the simulated API server at one moment. It never changes, so a cache can keep an old one. */
final class Store {
    static final Store EMPTY = new Store(Map.of());

    private final Map<Class<?>, Map<String, HasMetadata>> byType;

    private Store(Map<Class<?>, Map<String, HasMetadata>> byType) {
        this.byType = byType;
    }

    <T extends HasMetadata> Optional<T> find(Class<T> type, String name) {
        return Optional.ofNullable(type.cast(byType.getOrDefault(type, Map.of()).get(name)));
    }

    <T extends HasMetadata> List<T> all(Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Map<String, HasMetadata> objects :
                type == HasMetadata.class ? byType.values() : List.of(byType.getOrDefault(type, Map.of()))) {
            for (HasMetadata object : objects.values()) {
                found.add(type.cast(object));
            }
        }
        return found;
    }

    <T extends HasMetadata> List<T> ofCluster(Class<T> type, String cluster) {
        List<T> found = all(type);
        found.removeIf(it -> !Labels.clusterOf(it).equals(cluster));
        return found;
    }

    Store with(HasMetadata object) {
        return changing(object, objects -> objects.put(SimulatedApi.name(object), object));
    }

    Store without(HasMetadata object) {
        return changing(object, objects -> objects.remove(SimulatedApi.name(object)));
    }

    private Store changing(HasMetadata object, Consumer<Map<String, HasMetadata>> change) {
        Map<String, HasMetadata> objects = new TreeMap<>(byType.getOrDefault(object.getClass(), Map.of()));
        change.accept(objects);
        Map<Class<?>, Map<String, HasMetadata>> types = new LinkedHashMap<>(byType);
        types.put(object.getClass(), objects);
        return new Store(types);
    }
}
