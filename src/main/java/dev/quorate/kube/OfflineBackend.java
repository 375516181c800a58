package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A cluster with nothing in it, for a webhook that runs offline. */
public class OfflineBackend implements WebhookBackend {
    public static final WebhookBackend INSTANCE = new OfflineBackend();

    protected OfflineBackend() {}

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public boolean isCached(GroupKind kind) {
        return true;
    }

    @Override
    public boolean wasInstalled(GroupKind kind) {
        return true;
    }

    @Override
    public void record(Manifest object, String reason, String message) {}

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return Optional.empty();
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return List.of();
    }

    @Override
    public LockState state(String ensemble) {
        return new LockState(ensemble, Optional.empty(), "");
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        return Optional.empty();
    }
}
