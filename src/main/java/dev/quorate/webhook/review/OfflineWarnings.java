package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.check.reader.Readers;
import dev.quorate.check.reader.statefulset.BitnamiRemovalJob;
import dev.quorate.kube.OfflineBackend;
import dev.quorate.kube.live.LiveLookup;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.Reader.Role;
import dev.quorate.model.reading.RecordingLookup;
import dev.quorate.model.value.GroupKind;
import dev.quorate.report.escape.PrintableText;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says what a review leaves unjudged when there is no cluster to ask, so that it does not pass in silence. */
record OfflineWarnings(AdmissionRequest request, Checker checker) {

    Optional<String> warning() {
        return unchecked().map(what -> PrintableText.line("Quorate: not checked without the cluster: " + what + "."));
    }

    private Optional<String> unchecked() {
        if (request.isEviction()) {
            return Optional.of("whether this eviction leaves a quorum");
        }
        if (request.isExemptUnder(checker.policy())) {
            return Optional.empty();
        }
        if (request.isPodDeletion()) {
            return when(PodDeletionCheck.isJudged(request), "whether deleting this pod leaves a quorum");
        }
        if (request.isOfSubresource()) {
            return when(request.resource().endsWith("/scale"), "this change of size");
        }
        return request.object().or(request::oldObject).flatMap(this::unchecked);
    }

    private Optional<String> unchecked(Manifest object) {
        Readers readers = checker.readers();
        GroupKind kind = GroupKind.of(object.id());
        if (RelatedObjectCheck.judges(object, readers)) {
            return when(
                    RelatedObjectCheck.changesContents(request),
                    "what this does to the ensembles that lean on the " + kind.kind());
        }
        if (request.object().isEmpty()) {
            return when(kind.equals(LiveLookup.CLAIM), "whether this claim holds a member's data")
                    .or(() -> when(
                            Checker.isNamespace(object)
                                    || RequestCheck.kindDefinedBy(object, readers)
                                            .isPresent(),
                            "the ensembles that are deleted with it"));
        }
        if (readers.kinds(Role.DECLARES).contains(kind)) {
            return unreadConfigMaps(object);
        }
        return when(
                readers.kinds().contains(kind) || BitnamiRemovalJob.read(object).isPresent(),
                "what this %s does to running ensembles".formatted(kind.kind()));
    }

    /** Of a StatefulSet that may run an engine. What other kinds lack, such as a definition, is a finding. */
    private Optional<String> unreadConfigMaps(Manifest object) {
        if (!GroupKind.STATEFUL_SET.isKindOf(object)
                || !new RelevanceCheck(checker, OfflineBackend.INSTANCE).mayBeOne(object)) {
            return Optional.empty();
        }
        RecordingLookup lookup = new RecordingLookup(new LiveLookup(OfflineBackend.INSTANCE, checker.readers()));
        checker.readers().read(object, lookup);
        String names = lookup.dependencies().configMaps().stream()
                .map(ObjectId::toString)
                .sorted()
                .collect(Collectors.joining(", "));
        return when(!names.isEmpty(), "what its pods read from " + names);
    }

    private static Optional<String> when(boolean applies, String what) {
        return Optional.of(what).filter(it -> applies);
    }
}
