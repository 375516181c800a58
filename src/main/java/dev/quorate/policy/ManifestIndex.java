package dev.quorate.policy;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Context;
import dev.quorate.model.Ensemble;
import dev.quorate.model.Health;
import dev.quorate.model.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The context of one side of a change. The nearest copy of an object is in the same file, or the closest folder. */
final class ManifestIndex implements Context {
    /** A budget is filed under one label that it requires, or under none. */
    private record BudgetKey(String namespace, String label, String value) {}

    private final Map<ObjectId, List<Manifest>> byId = new HashMap<>();
    private final Map<Reader.Kind, Set<String>> clusterScoped = new HashMap<>();
    private final Map<BudgetKey, Set<ObjectId>> budgets = new HashMap<>();
    private final Map<ObjectId, Map<String, List<Manifest>>> byFolder = new ConcurrentHashMap<>();
    private final Map<Object, Object> remembered = new ConcurrentHashMap<>();
    private final @Nullable Context fallback;

    /**
     * Indexes the manifests.
     *
     * @param fallback asked for what is not among them, since a baseline may show more of a cluster than the change does
     */
    ManifestIndex(List<Manifest> manifests, @Nullable Context fallback) {
        this.fallback = fallback;
        for (Manifest manifest : manifests) {
            ObjectId id = manifest.id();
            byId.computeIfAbsent(id, key -> new ArrayList<>(1)).add(manifest);
            if (id.namespace().isEmpty()) {
                clusterScoped
                        .computeIfAbsent(Reader.Kind.of(id), key -> new TreeSet<>())
                        .add(id.name());
            } else if (Reader.Kind.of(id).equals(Reader.Kind.BUDGET)) {
                budgets.computeIfAbsent(keyOf(manifest), key -> new LinkedHashSet<>())
                        .add(id);
            }
        }
    }

    /** Every copy on this side itself. */
    List<Manifest> own(ObjectId id) {
        return byId.getOrDefault(id, List.of());
    }

    @Override
    public List<Manifest> find(ObjectId id, Manifest asker) {
        List<Manifest> copies = byId.getOrDefault(id, List.of());
        if (copies.isEmpty() && fallback != null) {
            return fallback.find(id, asker);
        }
        if (copies.size() <= 1) {
            return copies;
        }
        Map<String, List<Manifest>> folders = byFolder.computeIfAbsent(id, key -> fileUnderFolders(copies));
        for (String place : placesOf(asker)) {
            List<Manifest> near = folders.get(place);
            if (near != null) {
                return near;
            }
        }
        return copies;
    }

    @Override
    public List<String> names(Reader.Kind kind, Predicate<String> wanted) {
        Set<String> names = new TreeSet<>(fallback == null ? List.of() : fallback.names(kind, wanted));
        clusterScoped.getOrDefault(kind, Set.of()).stream().filter(wanted).forEach(names::add);
        return List.copyOf(names);
    }

    @Override
    public Optional<Health> health(Ensemble ensemble) {
        return fallback == null ? Optional.empty() : fallback.health(ensemble);
    }

    @Override
    public List<Manifest> budgets(Map<String, String> podLabels, Manifest asker) {
        String namespace = asker.id().namespace();
        Set<ObjectId> ids = new LinkedHashSet<>(budgets.getOrDefault(new BudgetKey(namespace, "", ""), Set.of()));
        podLabels.forEach(
                (label, value) -> ids.addAll(budgets.getOrDefault(new BudgetKey(namespace, label, value), Set.of())));
        return ids.isEmpty() && fallback != null
                ? fallback.budgets(podLabels, asker)
                : ids.stream().map(id -> find(id, asker).get(0)).toList();
    }

    @Override
    public <T> T once(Object key, Class<T> type, Supplier<T> work) {
        return type.cast(remembered.computeIfAbsent(key, it -> work.get()));
    }

    /** The label that names one instance narrows the search the most. */
    private static BudgetKey keyOf(Manifest budget) {
        List<Field> labels =
                budget.read().get("spec", "selector", "matchLabels").entries();
        return labels.stream()
                .filter(label -> label.key().endsWith("instance") || label.key().equals("release"))
                .findFirst()
                .or(() -> labels.stream().findFirst())
                .map(label -> new BudgetKey(
                        budget.id().namespace(), label.key(), label.scalar().orElse("")))
                .orElse(new BudgetKey(budget.id().namespace(), "", ""));
    }

    private static Map<String, List<Manifest>> fileUnderFolders(List<Manifest> copies) {
        Map<String, List<Manifest>> folders = new HashMap<>();
        for (Manifest copy : copies) {
            placesOf(copy)
                    .forEach(place -> folders.computeIfAbsent(place, key -> new ArrayList<>())
                            .add(copy));
        }
        return folders;
    }

    /** Its file, and then each folder above it. */
    private static List<String> placesOf(Manifest manifest) {
        List<String> places = new ArrayList<>();
        String path = manifest.source().path();
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            places.add(path.substring(0, end));
        }
        return places;
    }
}
