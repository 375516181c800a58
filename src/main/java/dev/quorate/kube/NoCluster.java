package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Reader.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A cluster with nothing in it, for a webhook that runs offline. */
public class NoCluster implements Backend {
    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public boolean isCached(Kind kind) {
        return true;
    }

    @Override
    public boolean wasInstalled(Kind kind) {
        return true;
    }

    @Override
    public void record(Manifest object, String reason, String message) {}

    @Override
    public Optional<Manifest> cached(ObjectId id) {
        return Optional.empty();
    }

    @Override
    public List<Manifest> cached(Kind kind, String namespace) {
        return List.of();
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return Optional.empty();
    }

    @Override
    public List<Manifest> read(Kind kind, String namespace, Map<String, String> labels) {
        return List.of();
    }

    @Override
    public Slot slot(String ensemble) {
        return new Slot(ensemble, Optional.empty(), "");
    }

    @Override
    public Optional<Slot> put(Slot expected, Optional<Hold> hold) {
        return Optional.empty();
    }
}
