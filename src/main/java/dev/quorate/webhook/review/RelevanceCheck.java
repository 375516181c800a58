package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.profile.EngineProfile;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.model.profile.EngineSetting;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.model.value.ImageReference;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from the caches alone whether a request may bear on an ensemble, for when the API server cannot be asked. */
record RelevanceCheck(Checker checker, WebhookBackend cluster) {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\w./-]+");

    boolean mayTouchAnEnsemble(AdmissionRequest request) {
        Manifest object = request.object().or(request::oldObject).orElse(null);
        if (object == null) {
            return true;
        }
        GroupKind kind = GroupKind.of(object.id());
        if (request.isOfSubresource() || kind.equals(LiveLookup.CLAIM) || request.isPodDeletion()) {
            return holdsOne(
                    request.namespace(),
                    owner -> checker.readers().mayOwn(owner, request.name(), kind.equals(LiveLookup.CLAIM)));
        }
        if (Checker.isNamespace(object)) {
            return holdsOne(request.name(), owner -> true);
        }
        if (kind.equals(GroupKind.CRD)) {
            return RequestCheck.kindDefinedBy(object, checker.readers()).isPresent();
        }
        if (RelatedKind.selectsPods(kind)
                || checker.readers().kinds(Role.AUTOSCALES).contains(kind)) {
            return holdsOne(request.namespace(), owner -> true);
        }
        return mayBeOne(object) || request.oldObject().filter(this::mayBeOne).isPresent();
    }

    private boolean holdsOne(String namespace, Predicate<Manifest> wanted) {
        return checker.readers().kinds(Role.DECLARES).stream()
                .filter(cluster::wasInstalled)
                .anyMatch(kind -> !cluster.isCached(kind)
                        || cluster.cached(kind, namespace).stream()
                                .anyMatch(object -> wanted.test(object) && mayBeOne(object)));
    }

    /** The cache keeps no more of a StatefulSet than its metadata, images and commands. */
    boolean mayBeOne(Manifest object) {
        EngineProfiles engines = checker.policy().engines();
        return !GroupKind.STATEFUL_SET.isKindOf(object)
                || engines.annotatedOn(object.read()).isPresent()
                || object.read().get("spec", "template", "spec", "containers").items().stream()
                        .anyMatch(container ->
                                engines.all().stream().anyMatch(it -> mayRun(container, it.recognition())));
    }

    /** A script that the cache does not hold may start anything. */
    private static boolean mayRun(Field container, EngineProfile.Recognition signs) {
        ImageReference image = ImageReference.parse(container.get("image").orEmpty());
        List<String> words = Stream.of("command", "args")
                .flatMap(key -> container.get(key).texts().stream())
                .flatMap(BETWEEN_WORDS::splitAsStream)
                .map(word -> word.substring(word.lastIndexOf('/') + 1))
                .toList();
        return signs.isImage(image)
                || signs.hostImages().matches(image.product())
                || signs.signs().stream()
                        .anyMatch(sign -> sign.settings().stream()
                                .anyMatch(it -> it.kind() == EngineSetting.Kind.FLAG && words.contains(it.name())))
                || words.stream().anyMatch(word -> word.endsWith(".sh"))
                || signs.servers().stream().anyMatch(server -> words.contains(server.get(0)));
    }
}
