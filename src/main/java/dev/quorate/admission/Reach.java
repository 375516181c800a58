package dev.quorate.admission;

import dev.quorate.kube.Backend;
import dev.quorate.kube.LiveContext;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.EngineProfile;
import dev.quorate.model.Engines;
import dev.quorate.model.Image;
import dev.quorate.model.Reader.Kind;
import dev.quorate.model.Reader.Role;
import dev.quorate.policy.Checker;
import java.util.function.Predicate;

/** Tells from the caches alone whether a request may bear on an ensemble, for when the API server cannot be asked. */
record Reach(Checker checker, Backend cluster) {

    boolean mayTouchAnEnsemble(Request request) {
        Manifest object = request.object().or(request::oldObject).orElse(null);
        if (object == null) {
            return true;
        }
        Kind kind = Kind.of(object.id());
        if (request.isOfSubresource() || kind.equals(LiveContext.CLAIM)) {
            return holdsOne(request.namespace(), name -> (request.name() + "-").contains(name + "-"));
        }
        if (Checker.isNamespace(object)) {
            return holdsOne(request.name(), name -> true);
        }
        if (kind.equals(Kind.BUDGET) || checker.readers().kinds(Role.STEERS).contains(kind)) {
            return holdsOne(request.namespace(), name -> true);
        }
        return mayBeOne(object) || request.oldObject().filter(this::mayBeOne).isPresent();
    }

    private boolean holdsOne(String namespace, Predicate<String> named) {
        return checker.readers().kinds(Role.DECLARES).stream()
                .filter(cluster::wasInstalled)
                .anyMatch(kind -> !cluster.isCached(kind)
                        || cluster.cached(kind, namespace).stream()
                                .anyMatch(object -> named.test(object.id().name()) && mayBeOne(object)));
    }

    /** The cache keeps no more of a StatefulSet than its metadata and its images. */
    private boolean mayBeOne(Manifest object) {
        Engines engines = checker.policy().engines();
        return !Orphans.isStatefulSet(object)
                || engines.annotatedOn(object.read()).isPresent()
                || object.read().get("spec", "template", "spec", "containers").items().stream()
                        .flatMap(container -> container.get("image").scalar().stream())
                        .map(image -> Image.parse(image).name())
                        .anyMatch(image -> engines.all().stream()
                                .map(EngineProfile::recognition)
                                .anyMatch(it -> it.images().matches(image)
                                        || it.hostImages().matches(image)));
    }
}
