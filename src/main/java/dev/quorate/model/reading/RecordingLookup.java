package dev.quorate.model.reading;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.ensemble.Ensemble;
import dev.quorate.model.ensemble.EnsembleHealth;
import dev.quorate.model.pod.Member;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.LabelSelector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The lookup of one reading, which notes all that the reading asks of it. */
public final class RecordingLookup implements ObjectLookup {
    private record Shared(Object value, Dependencies dependencies) {}

    private final ObjectLookup lookup;
    private Dependencies dependencies = new Dependencies();

    public RecordingLookup(ObjectLookup lookup) {
        this.lookup = lookup;
    }

    public Dependencies dependencies() {
        return dependencies;
    }

    @Override
    public LookupResult find(ObjectId id, Manifest asker) {
        LookupResult result = lookup.find(id, asker);
        dependencies.addNamed(id, result);
        return result;
    }

    @Override
    public Optional<Manifest> earlier(ObjectId id, Manifest asker) {
        return lookup.earlier(id, asker);
    }

    @Override
    public boolean revealsSecrets() {
        return lookup.revealsSecrets();
    }

    @Override
    public boolean clusterLacks(ObjectId id, Manifest asker) {
        return lookup.clusterLacks(id, asker);
    }

    @Override
    public boolean clusterLacksNode(String selector) {
        return lookup.clusterLacksNode(selector);
    }

    @Override
    public boolean clusterMayServe(GroupKind kind) {
        return lookup.clusterMayServe(kind);
    }

    @Override
    public List<String> names(GroupKind kind, Predicate<String> wanted) {
        dependencies.addSearch(kind, "", List.of());
        return lookup.names(kind, wanted);
    }

    @Override
    public List<Manifest> selecting(RelatedKind kind, Map<String, String> podLabels, Manifest asker) {
        List<Manifest> found = lookup.selecting(kind, podLabels, asker);
        dependencies.addSearch(kind.kind(), asker.id().namespace(), found);
        return found;
    }

    /** They go into the reading only by opening what those that select its pods close. */
    @Override
    public List<Manifest> beside(RelatedKind kind, Manifest asker) {
        dependencies.addSearch(kind.kind(), asker.id().namespace(), List.of());
        return lookup.beside(kind, asker);
    }

    @Override
    public int otherPods(LabelSelector selector, Map<String, String> podLabels, Manifest asker) {
        RelatedKind.WORKLOADS.forEach(
                kind -> dependencies.addSearch(kind, asker.id().namespace(), List.of()));
        return lookup.otherPods(selector, podLabels, asker);
    }

    @Override
    public Optional<EnsembleHealth> health(Ensemble ensemble) {
        return lookup.health(ensemble);
    }

    @Override
    public Optional<Boolean> hasClaim(Ensemble ensemble, Member member) {
        return lookup.hasClaim(ensemble, member);
    }

    /** Whoever shares the result also depends on what went into it. */
    @Override
    public <T> T once(Object key, Class<T> type, Supplier<T> work) {
        Shared shared = lookup.once(List.of(Shared.class, key), Shared.class, () -> {
            Dependencies outer = dependencies;
            dependencies = new Dependencies();
            try {
                return new Shared(work.get(), dependencies);
            } finally {
                dependencies = outer;
            }
        });
        dependencies.addAll(shared.dependencies);
        return type.cast(shared.value);
    }

    @Override
    public List<Manifest> adopters(String statefulSet, Manifest asker) {
        dependencies.addSearch(GroupKind.QUORUM_CLUSTER, asker.id().namespace(), List.of());
        return lookup.adopters(statefulSet, asker);
    }

    @Override
    public List<Manifest> labelled(GroupKind kind, Map<String, String> labels, Manifest asker) {
        List<Manifest> found = lookup.labelled(kind, labels, asker);
        dependencies.addSearch(kind, asker.id().namespace(), found);
        return found;
    }
}
