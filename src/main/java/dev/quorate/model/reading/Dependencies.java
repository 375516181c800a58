package dev.quorate.model.reading;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one reading looked up, whether or not it was there. Only an edit to one of those can change the reading. */
public final class Dependencies {
    private final Set<ObjectId> named = new HashSet<>();
    private final Set<ObjectId> missing = new HashSet<>();
    private final Set<Manifest> related = new LinkedHashSet<>();

    private final Set<Manifest> secrets = new LinkedHashSet<>();

    /** The kinds that were searched, each as an id with a namespace and no name. */
    private final Set<ObjectId> searched = new HashSet<>();

    /** The objects that a change creates, edits or deletes, filed so that a reading can ask whether any is its own. */
    public static final class Edits {
        private final Set<ObjectId> names = new HashSet<>();
        private final Set<ObjectId> kinds = new HashSet<>();

        public void add(ObjectId id) {
            // A manifest that leaves its namespace to kubectl may be the one that is meant in any.
            names.add(id.withoutNamespace());
            kinds.add(GroupKind.of(id).named(id.namespace(), ""));
        }
    }

    public boolean areAmong(Edits edits) {
        return named.stream().anyMatch(id -> edits.names.contains(id.withoutNamespace()))
                || searched.stream().anyMatch(edits.kinds::contains);
    }

    /** Those that were asked for of the kinds that no cache holds. */
    public List<ObjectId> readOnDemand() {
        return named.stream()
                .filter(id -> RelatedKind.accessTo(GroupKind.of(id)) == RelatedKind.Access.ON_DEMAND)
                .toList();
    }

    /** The ConfigMaps that were asked for. */
    public List<ObjectId> configMaps() {
        return named.stream().filter(Dependencies::isConfigMap).toList();
    }

    /** The objects that were asked for by name, and not found. */
    public Set<ObjectId> missing() {
        return missing;
    }

    public boolean lacksConfigMap() {
        return missing.stream().anyMatch(Dependencies::isConfigMap);
    }

    /** The objects of related kinds whose content went into the reading. */
    public Set<Manifest> related() {
        return related;
    }

    /** The outlines of the Secrets that were found. */
    public Set<Manifest> secrets() {
        return secrets;
    }

    void addNamed(ObjectId id, LookupResult result) {
        named.add(id);
        if (result.copies().isEmpty()) {
            missing.add(id);
        } else if (GroupKind.of(id).equals(GroupKind.SECRET)) {
            secrets.add(result.copies().get(0));
        } else if (RelatedKind.of(id).isPresent()
                && RelatedKind.accessTo(GroupKind.of(id)) != RelatedKind.Access.FILES_ONLY) {
            related.add(result.copies().get(0));
        }
    }

    void addSearch(GroupKind kind, String namespace, List<Manifest> found) {
        searched.add(kind.named(namespace, ""));
        related.addAll(found);
    }

    void addAll(Dependencies other) {
        named.addAll(other.named);
        missing.addAll(other.missing);
        related.addAll(other.related);
        secrets.addAll(other.secrets);
        searched.addAll(other.searched);
    }

    private static boolean isConfigMap(ObjectId id) {
        return GroupKind.of(id).equals(GroupKind.CONFIG_MAP);
    }
}
