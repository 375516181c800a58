package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Reader.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that the webhook asks of a cluster. The defaults are those of having none. */
public interface Backend extends ClusterView, Holds {
    Backend OFFLINE = new Backend() {};

    /** Whether the caches are filled. */
    default boolean isReady() {
        return true;
    }

    /** Whether asking the cache for this kind needs no call. */
    default boolean isCached(Kind kind) {
        return true;
    }

    /** False if its CRD was absent a few seconds ago, so that nothing of the kind can be running yet. */
    default boolean wasInstalled(Kind kind) {
        return true;
    }

    /** Leaves an Event on the object, without waiting for it. */
    default void record(Manifest object, String reason, String message) {}

    @Override
    default Optional<Manifest> cached(ObjectId id) {
        return Optional.empty();
    }

    @Override
    default List<Manifest> cached(Kind kind, String namespace) {
        return List.of();
    }

    @Override
    default Optional<Manifest> read(ObjectId id) {
        return Optional.empty();
    }

    @Override
    default List<Manifest> read(Kind kind, String namespace, Map<String, String> labels) {
        return List.of();
    }

    @Override
    default Slot slot(String ensemble) {
        return new Slot(ensemble, Optional.empty(), "");
    }

    @Override
    default Optional<Slot> put(Slot expected, Optional<Hold> hold) {
        return Optional.empty();
    }
}
