package dev.quorate;

import dev.quorate.kube.OfflineBackend;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.value.GroupKind;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A cluster in memory, for the logic above the client. The suite {@code webhook} runs the real one. */
public class FakeCluster extends OfflineBackend {
    public final List<String> events = new CopyOnWriteArrayList<>();
    public final Map<String, LockState> slots = new ConcurrentHashMap<>();
    private final Map<ObjectId, Manifest> objects = new ConcurrentHashMap<>();

    public FakeCluster add(String text) {
        Checks.file("live", text).manifests().forEach(object -> objects.put(object.id(), object));
        return this;
    }

    public void remove(ObjectId id) {
        objects.remove(id);
    }

    /** Starts a new pod for each member of each ensemble in the text. */
    public FakeCluster run(String text, String generation, Collection<String> down) {
        for (Manifest object : Checks.file("live", text).manifests()) {
            var readers = Checks.CHECKER.readers();
            for (Ensemble ensemble :
                    readers.read(object, new LiveLookup(this, readers)).ensembles()) {
                String labels = ensemble.workload().podLabels().entrySet().stream()
                        .map(label -> label.getKey() + ": " + label.getValue())
                        .collect(Collectors.joining(", "));
                ensemble.asRunning()
                        .members()
                        .forEach(member -> add("""
                        apiVersion: v1
                        kind: Pod
                        metadata: {name: %1$s, namespace: db, uid: %1$s-%2$s, labels: {%3$s}}
                        spec: {volumes: [{persistentVolumeClaim: {claimName: data-%1$s}}]}
                        status: {conditions: [{type: Ready, status: '%4$s'}]}
                        """.formatted(
                                member.name(), generation, labels, down.contains(member.name()) ? "False" : "True")));
            }
        }
        return this;
    }

    @Override
    public Optional<Manifest> cached(ObjectId id) {
        return read(id);
    }

    @Override
    public List<Manifest> cached(GroupKind kind, String namespace) {
        return read(kind, namespace, Map.of());
    }

    @Override
    public boolean lacks(ObjectId id) {
        return !objects.containsKey(id);
    }

    @Override
    public Optional<Manifest> read(ObjectId id) {
        return Optional.ofNullable(objects.get(id));
    }

    @Override
    public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
        return objects.values().stream()
                .filter(object -> GroupKind.of(object.id()).equals(kind))
                .filter(object -> namespace.isEmpty() || object.id().namespace().equals(namespace))
                .filter(object -> object.labels().entrySet().containsAll(labels.entrySet()))
                .toList();
    }

    @Override
    public LockState state(String ensemble) {
        return slots.getOrDefault(ensemble, super.state(ensemble));
    }

    @Override
    public Optional<LockState> put(LockState expected, Optional<LockHolder> hold) {
        LockState next = new LockState(expected.ensemble(), hold, expected.version() + "+");
        synchronized (slots) {
            if (!state(expected.ensemble()).version().equals(expected.version())) {
                return Optional.empty();
            }
            slots.put(expected.ensemble(), next);
        }
        return Optional.of(next);
    }

    @Override
    public void record(Manifest object, String reason, String message) {
        events.add(reason + " " + object + ": " + message);
    }
}
