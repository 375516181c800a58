package dev.quorate.kube.live;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The objects of a cluster. A kind whose CRD is absent has none. A read that fails throws, and is never "none". */
public interface ClusterView {
    /** As a namespace, all of them. */
    String EVERYWHERE = "";

    GroupKind NAMESPACE = new GroupKind("", "Namespace");
    GroupKind NODE = new GroupKind("", "Node");

    /** From a cache that may lag; only for the kinds that are watched. */
    default Optional<Manifest> cached(ObjectId id) {
        return Optional.empty();
    }

    /** A view that has no caches reads them. */
    default List<Manifest> cached(GroupKind kind, String namespace) {
        return read(kind, namespace, Map.of());
    }

    /** At least the cached objects of a kind that select pods with these labels. */
    default List<Manifest> maySelect(RelatedKind kind, String namespace, Map<String, String> podLabels) {
        return cached(kind.kind(), namespace);
    }

    /** From the API server, within a time limit. */
    Optional<Manifest> read(ObjectId id);

    List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels);

    /** The objects of these kinds that are not on their way out, read afresh. */
    default Stream<Manifest> lasting(Collection<GroupKind> kinds, String namespace) {
        return kinds.stream()
                .flatMap(kind -> read(kind, namespace, Map.of()).stream())
                .filter(it -> !it.isTerminating());
    }

    /** Hands over one object after another. A view of an API server holds only a page of them at a time. */
    default void forEach(GroupKind kind, String namespace, Map<String, String> labels, Consumer<Manifest> action) {
        read(kind, namespace, labels).forEach(action);
    }

    /** Whether an object that was not found is known to be missed, as opposed to being made later or elsewhere. */
    default boolean isGone(ObjectId id) {
        return false;
    }

    /** Whether it shows every object of a kind, so that one which it does not find is not there. */
    default boolean isWhole() {
        return false;
    }

    /** Whether its API server says that it has no such object. A refusal or a failure says nothing. */
    default boolean lacks(ObjectId id) {
        return false;
    }

    /** The same for a node that meets the label selector. */
    default boolean lacksNode(String selector) {
        return false;
    }

    /** Whether its API server has the kind, or cannot say. A view of no API server has none. */
    default boolean mayServe(GroupKind kind) {
        return false;
    }
}
