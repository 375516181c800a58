package dev.quorate.kube;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.UnavailableException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The cluster for one review. Whatever is asked of it ends by the deadline, or throws {@link UnavailableException}. Readers
 * ask it about each ensemble, so that also cuts a long review short.
 *
 * @param deadline on the scale of {@link System#nanoTime}
 */
public record TimedBackend(Backend cluster, Callers callers, long deadline) implements Backend {
    @Override
    public boolean isReady() {
        return cluster.isReady();
    }

    @Override
    public boolean isCached(Kind kind) {
        return cluster.isCached(kind);
    }

    @Override
    public boolean wasInstalled(Kind kind) {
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
    public List<Manifest> cached(Kind kind, String namespace) {
        return ask(isCached(kind), () -> cluster.cached(kind, namespace));
    }

    @Override
    public List<Manifest> budgets(String namespace, Map<String, String> podLabels) {
        return ask(isCached(Kind.BUDGET), () -> cluster.budgets(namespace, podLabels));
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return ask(false, () -> cluster.read(id));
    }

    @Override
    public List<Manifest> read(Kind kind, String namespace, Map<String, String> labels) {
        return ask(false, () -> cluster.read(kind, namespace, labels));
    }

    @Override
    public Slot slot(String ensemble) {
        return ask(false, () -> cluster.slot(ensemble));
    }

    @Override
    public Optional<Slot> put(Slot expected, Optional<Hold> hold) {
        return ask(false, () -> cluster.put(expected, hold));
    }

    private <T> T ask(boolean atHand, Supplier<T> question) {
        if (System.nanoTime() - deadline > 0) {
            throw new UnavailableException("the review took too long");
        }
        return atHand || cluster == OFFLINE ? question.get() : callers.call(deadline, question);
    }
}
