package dev.quorate.scan;

import dev.quorate.check.reader.Readers;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.Parallel;
import dev.quorate.model.reading.Reading;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through the objects that readers read, a batch at a time, and keeps the few that concern a quorum. */
final class EnsembleFinder {
    private static final int BATCH = 250;

    private final ClusterReads reads;
    private final Readers readers;
    private final Map<ObjectId, Manifest> found = new HashMap<>();
    private final List<Manifest> batch = new ArrayList<>();
    private @Nullable List<String> namespaces;

    EnsembleFinder(ClusterReads reads, Readers readers) {
        this.reads = reads;
        this.readers = readers;
    }

    /**
     * Finds them in some namespaces, in the order of their names.
     *
     * @param own the namespace to look in if the account may list neither everywhere nor the namespaces
     */
    List<Manifest> find(Collection<String> scope, String own) {
        for (GroupKind kind : ClusterScan.listedKinds(readers)) {
            for (String namespace : scope) {
                Listing listing = new Listing(kind, namespace);
                Optional<String> failure = reads.tryList(listing, this::add);
                if (namespace.equals(ClusterView.EVERYWHERE) && failure.equals(Optional.of(ClusterReads.FORBIDDEN))) {
                    findInEach(listing, own);
                } else {
                    reads.noting(listing, failure);
                }
                sift();
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing((Manifest it) -> it.id().namespace())
                        .thenComparing(it -> it.source().name()))
                .toList();
    }

    private void findInEach(Listing everywhere, String own) {
        if (namespaces == null) {
            List<String> names = new ArrayList<>();
            boolean listed = reads.tryList(
                            new Listing(ClusterView.NAMESPACE, ""),
                            it -> names.add(it.id().name()))
                    .isEmpty();
            namespaces = listed ? names : List.of();
        }
        if (namespaces.isEmpty()) {
            reads.noting(everywhere, Optional.of(ClusterReads.FORBIDDEN));
        }
        for (String namespace : namespaces.isEmpty() ? List.of(own) : namespaces) {
            reads.list(new Listing(everywhere.kind(), namespace), Map.of(), this::add);
        }
    }

    private void add(Manifest object) {
        if (!object.isTerminating()) {
            batch.add(object);
        }
        if (batch.size() == BATCH) {
            sift();
        }
    }

    /** Most ensembles show by themselves. For the rest, a script in a ConfigMap or a definition may tell. */
    private void sift() {
        Snapshot nothing = new Snapshot(reads, Set.of(), false);
        List<Manifest> plain = concerningQuorum(batch, nothing);
        batch.removeAll(new HashSet<>(plain));
        Snapshot related = new Snapshot(reads, ClusterScan.readKinds(readers), false);
        Stream.concat(plain.stream(), related.settle(() -> concerningQuorum(batch, related)).stream())
                .forEach(it -> found.put(it.id(), ClusterReads.kept(it)));
        batch.clear();
    }

    private List<Manifest> concerningQuorum(List<Manifest> objects, Snapshot snapshot) {
        LiveLookup lookup = new LiveLookup(snapshot, readers, RelatedKind.CONFIG_MAP::equals);
        return Parallel.filter(objects, object -> {
            Reading reading = readers.read(object, lookup);
            return reading.concernsQuorum()
                    || reading.autoscaling()
                            .filter(it -> !it.ensembles().isEmpty())
                            .isPresent();
        });
    }
}
