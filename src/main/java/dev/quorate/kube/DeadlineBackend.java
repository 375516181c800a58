package dev.quorate.kube;

import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The cluster for one review. Whatever is asked of it ends by the deadline, or throws {@link ClusterUnavailableException}. Readers
 * ask it about each ensemble, so that also cuts a long review short.
 *
 * @param deadline on the scale of {@link System#nanoTime}
 */
public record DeadlineBackend(WebhookBackend cluster, ApiCallLimiter callers, long deadline) implements WebhookBackend {
    @Override
    public boolean isReady() {
        return cluster.isReady();
    }

    @Override
    public boolean isCached(GroupKind kind) {
        return cluster.isCached(kind);
    }

    @Override
    public boolean wasInstalled(GroupKind kind) {
        return cluster.wasInstalled(kind);
    }

    @Override
    public void record(Manifest object, String reason, String message) {
        cluster.record(object, reason, message);
    }

    @Override
    public Optional<Manifest> cached(ObjectId id) {
        return ask(true, () -> cluster.cached(id));
    }

    @Override
    public List<Manifest> cached(GroupKind kind, String namespace) {
        return ask(isCached(kind), () -> cluster.cached(kind, namespace));
    }

    @Override
    public List<Manifest> maySelect(RelatedKind kind, String namespace, Map<String, String> podLabels) {
        return ask(isCached(kind.kind()), () -> cluster.maySelect(kind, namespace, podLabels));
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return ask(false, () -> cluster.read(id));
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return ask(false, () -> cluster.read(kind, namespace, labels));
    }

    @Override
    public boolean isWhole() {
        return cluster.isWhole();
    }

    @Override
    public boolean lacks(ObjectId id) {
        return ask(false, () -> cluster.lacks(id));
    }

    @Override
    public boolean lacksNode(String selector) {
        return ask(false, () -> cluster.lacksNode(selector));
    }

    @Override
    public boolean mayServe(GroupKind kind) {
        return ask(false, () -> cluster.mayServe(kind));
    }

    @Override
    public LockState state(String ensemble) {
        return ask(false, () -> cluster.state(ensemble));
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        return ask(false, () -> cluster.put(expected, hold));
    }

    private <T> T ask(boolean atHand, Supplier<T> question) {
        if (System.nanoTime() - deadline > 0) {
            throw new ClusterUnavailableException("the review took too long");
        }
        return atHand || cluster == OfflineBackend.INSTANCE ? question.get() : callers.call(deadline, question);
    }
}
