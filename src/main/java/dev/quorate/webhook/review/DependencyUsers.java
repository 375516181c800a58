package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.live.Dependents;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.webhook.known.EnsembleDependencies;
import dev.quorate.webhook.known.KnownEnsembles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the objects whose ensembles name a ConfigMap or a Service, through which an edit to it is judged. */
record DependencyUsers(Checker checker, WebhookBackend cluster, KnownEnsembles known) {
    /** For more objects than this, one list is quicker than a read of each. */
    private static final int MOST_READ_SINGLY = 16;

    List<Manifest> of(ObjectId dependency) {
        LiveLookup lookup = new LiveLookup(cluster, checker.readers(), RelatedKind.CONFIG_MAP::equals);
        return Dependents.declaringEnsembles(dependency, checker.readers()).stream()
                .filter(scope -> cluster.wasInstalled(scope.kind()))
                .flatMap(scope -> candidates(scope, dependency))
                .filter(object ->
                        EnsembleDependencies.of(object, checker, lookup).includes(dependency))
                .toList();
    }

    /** Read afresh, since the cache keeps too little, and a waiver is typically added a moment before. */
    private Stream<Manifest> candidates(Dependents.Scope scope, ObjectId dependency) {
        Set<ObjectId> ids = cluster.cached(scope.kind(), scope.namespace()).stream()
                .filter(cached -> known.mayDependOn(cached, dependency))
                .map(Manifest::id)
                .collect(Collectors.toSet());
        return ids.size() <= MOST_READ_SINGLY
                ? ids.stream().flatMap(id -> cluster.read(id).stream())
                : cluster.read(scope.kind(), scope.namespace(), Map.of()).stream()
                        .filter(object -> ids.contains(object.id()));
    }
}
