package dev.quorate.check.lookup;

import dev.quorate.check.reader.AdoptionReader;
import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Membership;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.reading.SelectorIndex;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.LabelSelector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of one side of a change. An asker sees those of its own environment, and of those the nearest. */
public final class ManifestIndex {
    /** A budget is filed under one label that it requires, or under none. A workload is filed under all of its pods' and none. */
    private record Label(String namespace, String name, String value) {}

    private final List<Manifest> manifests;
    private final Environments environments;
    private final Map<ObjectId, List<Manifest>> byId = new HashMap<>();
    private final Map<GroupKind, Set<String>> clusterScoped = new HashMap<>();
    private final Map<RelatedKind, SelectorIndex> selectors = new EnumMap<>(RelatedKind.class);
    private final Map<ObjectId, Map<String, List<Manifest>>> byPlace = new ConcurrentHashMap<>();
    private final Map<ObjectId, Set<ObjectId>> inAnyNamespace = new HashMap<>();
    private final Map<List<Object>, List<Manifest>> nearest = new ConcurrentHashMap<>();
    private final Map<String, Set<ObjectId>> adopters = new HashMap<>();
    private final Map<GroupKind, Map<Label, Set<ObjectId>>> byLabel = new ConcurrentHashMap<>();
    private @Nullable Map<Label, Set<ObjectId>> workloads;

    public ManifestIndex(List<Manifest> manifests, Environments environments) {
        this.manifests = manifests;
        this.environments = environments;
        for (Manifest manifest : manifests) {
            ObjectId id = manifest.id();
            byId.computeIfAbsent(id, key -> new ArrayList<>(1)).add(manifest);
            if (id.namespace().isEmpty()) {
                clusterScoped
                        .computeIfAbsent(GroupKind.of(id), key -> new TreeSet<>())
                        .add(id.name());
            } else {
                RelatedKind.of(id).ifPresent(kind -> file(manifest, kind));
                AdoptionReader.statefulSetOf(manifest)
                        .ifPresent(set -> adopters.computeIfAbsent(set, key -> new LinkedHashSet<>())
                                .add(id));
            }
        }
    }

    private void file(Manifest manifest, RelatedKind kind) {
        if (kind.selectsPods()) {
            selectors.computeIfAbsent(kind, SelectorIndex::new).replace(null, manifest);
        } else {
            inAnyNamespace
                    .computeIfAbsent(manifest.id().withoutNamespace(), key -> new HashSet<>())
                    .add(manifest.id());
        }
    }

    /** Every copy, in whatever environment. */
    public List<Manifest> all(ObjectId id) {
        return byId.getOrDefault(id, List.of());
    }

    public boolean mayShare(Manifest one, Manifest other) {
        return environments.mayShare(one, other);
    }

    /** Those in the asker's file, or else in the closest folder. */
    public List<Manifest> nearest(ObjectId id, Manifest asker) {
        List<Manifest> copies = all(id);
        return copies.size() <= 1
                ? visible(copies, asker)
                : nearest.computeIfAbsent(List.of(id, asker.id(), asker.source().path()), key -> search(id, asker));
    }

    private List<Manifest> search(ObjectId id, Manifest asker) {
        int tried = 0;
        for (String place : placesOf(asker)) {
            List<Manifest> copies = in(place, id);
            List<Manifest> near = copies.size() > tried ? visible(copies, asker) : List.of();
            if (!near.isEmpty()) {
                return near;
            }
            tried = copies.size();
        }
        return all(id).size() > tried ? visible(all(id), asker) : List.of();
    }

    /** The one ConfigMap or Secret of this name that may be meant, since it or the asker leaves its namespace to kubectl. */
    List<Manifest> presumed(ObjectId id, Manifest asker) {
        Set<ObjectId> namesakes = inAnyNamespace.getOrDefault(id.withoutNamespace(), Set.of());
        if (namesakes.isEmpty() || !id.namespace().equals(asker.id().namespace())) {
            return List.of();
        }
        List<List<Manifest>> found = namesakes.stream()
                .filter(other -> !other.equals(id))
                .map(other -> nearest(other, asker).stream()
                        .filter(copy -> !copy.namespaceKnown() || !asker.namespaceKnown())
                        .toList())
                .filter(copies -> !copies.isEmpty())
                .limit(2)
                .toList();
        return found.size() == 1 ? found.get(0) : List.of();
    }

    /** The nearest, and whatever declares one of them again. */
    List<Manifest> declarations(ObjectId id, Manifest asker) {
        List<Manifest> near = nearest(id, asker);
        if (near.isEmpty() || all(id).size() == 1) {
            return near;
        }
        Manifest first = near.get(0);
        return Stream.concat(near.stream(), visible(repeatsOf(first), asker).stream())
                .distinct()
                .toList();
    }

    /** Those that declare this object for the same cluster, in the order in which they are applied. */
    public List<Manifest> repeatsOf(Manifest manifest) {
        String folder = Environments.folderOf(manifest);
        List<Manifest> copies = all(manifest.id());
        return (copies.size() > 1 && folder.length() > 1
                        ? in(folder.substring(0, folder.length() - 1), manifest.id())
                        : copies)
                .stream()
                        .filter(copy -> environments.areRepeats(copy, manifest))
                        .toList();
    }

    /** The nearest whole object that a partial manifest can be applied to. */
    public Optional<Manifest> wholeFor(Manifest partial) {
        return Stream.concat(
                        placesOf(partial).stream().flatMap(place -> in(place, partial.id()).stream()),
                        all(partial.id()).stream())
                .filter(copy -> !Readers.isPartial(copy) && environments.mayShare(copy, partial))
                .findFirst();
    }

    /** A copy that stands beside a namesake of the asker in another file is that one's own. */
    private List<Manifest> visible(List<Manifest> copies, Manifest asker) {
        return copies.isEmpty()
                ? copies
                : copies.stream()
                        .filter(copy ->
                                copy.source().path().equals(asker.source().path())
                                        || (environments.mayShare(copy, asker) && !isBesideNamesake(copy, asker)))
                        .toList();
    }

    private boolean isBesideNamesake(Manifest copy, Manifest asker) {
        return all(asker.id()).size() > 1
                && !in(copy.source().path(), asker.id()).isEmpty();
    }

    /** One of the two may leave its namespace to kubectl. */
    Stream<Manifest> adopters(String statefulSet, Manifest asker) {
        return adopters.getOrDefault(statefulSet, Set.of()).stream()
                .flatMap(id -> nearest(id, asker).stream())
                .filter(it -> AdoptionReader.statefulSetOf(it).equals(Optional.of(statefulSet)))
                .filter(it -> it.id().namespace().equals(asker.id().namespace())
                        || !it.namespaceKnown()
                        || !asker.namespaceKnown());
    }

    Stream<Manifest> labelled(GroupKind kind, Map<String, String> labels, Manifest asker) {
        Map<Label, Set<ObjectId>> filed = byLabel.computeIfAbsent(kind, this::fileByLabel);
        return labels.entrySet().stream()
                .map(label -> filed.getOrDefault(
                        new Label(asker.id().namespace(), label.getKey(), label.getValue()), Set.of()))
                .min(Comparator.comparingInt(Set::size))
                .stream()
                .flatMap(Set::stream)
                .filter(id -> !id.equals(asker.id()))
                .flatMap(id -> nearest(id, asker).stream().limit(1))
                .filter(it -> it.labels().entrySet().containsAll(labels.entrySet()));
    }

    private Map<Label, Set<ObjectId>> fileByLabel(GroupKind kind) {
        Map<Label, Set<ObjectId>> filed = new HashMap<>();
        manifests.stream()
                .filter(kind::isKindOf)
                .forEach(it -> it.labels()
                        .forEach((name, value) -> filed.computeIfAbsent(
                                        new Label(it.id().namespace(), name, value), key -> new HashSet<>())
                                .add(it.id())));
        return filed;
    }

    Set<String> names(GroupKind kind) {
        return clusterScoped.getOrDefault(kind, Set.of());
    }

    /** Those of which some copy may select pods with these labels. */
    List<ObjectId> maySelect(RelatedKind kind, Map<String, String> podLabels, String namespace) {
        SelectorIndex index = selectors.get(kind);
        return index == null
                ? List.of()
                : index.matching(namespace, podLabels).stream()
                        .map(Manifest::id)
                        .toList();
    }

    List<ObjectId> selectorsIn(RelatedKind kind, String namespace) {
        SelectorIndex index = selectors.get(kind);
        return index == null
                ? List.of()
                : index.all(namespace).stream().map(Manifest::id).toList();
    }

    /** How many pods the StatefulSets and Deployments beside the asker run that the selector selects. */
    int otherPods(LabelSelector selector, Manifest asker) {
        String namespace = asker.id().namespace();
        Map<Label, Set<ObjectId>> filed = workloads();
        return selector.required().entrySet().stream()
                .map(label -> filed.getOrDefault(new Label(namespace, label.getKey(), label.getValue()), Set.of()))
                .min(Comparator.comparingInt(Set::size))
                .orElseGet(() -> filed.getOrDefault(new Label(namespace, "", ""), Set.of()))
                .stream()
                .filter(id -> !id.equals(asker.id()))
                .flatMap(id -> nearest(id, asker).stream().limit(1))
                .filter(other -> selector.selects(podLabelsOf(other)))
                .mapToInt(other ->
                        Membership.sizeIn(other.read().get("spec", "replicas")).orElse(0))
                .sum();
    }

    private synchronized Map<Label, Set<ObjectId>> workloads() {
        if (workloads == null) {
            Map<Label, Set<ObjectId>> filed = new HashMap<>();
            for (Manifest manifest : manifests) {
                ObjectId id = manifest.id();
                // One that has an owner is the work of an operator, whose own object is counted.
                if (Readers.runsPods(manifest)
                        && !manifest.metadata("ownerReferences").present()) {
                    filed.computeIfAbsent(new Label(id.namespace(), "", ""), key -> new HashSet<>())
                            .add(id);
                    podLabelsOf(manifest)
                            .forEach((name, value) -> filed.computeIfAbsent(
                                            new Label(id.namespace(), name, value), key -> new HashSet<>())
                                    .add(id));
                }
            }
            workloads = filed;
        }
        return workloads;
    }

    private static Map<String, String> podLabelsOf(Manifest workload) {
        return workload.read().get("spec", "template", "metadata", "labels").scalars();
    }

    /** The copies in a file, or anywhere below a folder. */
    private List<Manifest> in(String place, ObjectId id) {
        return byPlace.computeIfAbsent(id, key -> fileUnderPlaces(all(id))).getOrDefault(place, List.of());
    }

    private static Map<String, List<Manifest>> fileUnderPlaces(List<Manifest> copies) {
        Map<String, List<Manifest>> places = new HashMap<>();
        for (Manifest copy : copies) {
            placesOf(copy)
                    .forEach(place -> places.computeIfAbsent(place, key -> new ArrayList<>())
                            .add(copy));
        }
        return places;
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
