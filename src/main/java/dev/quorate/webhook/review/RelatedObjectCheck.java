package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.check.RequestVerdicts;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.reader.Readers;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.live.Dependents;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.reading.RelatedKind;
import dev.quorate.model.value.GroupKind;
import dev.quorate.webhook.known.KnownEnsembles;
import dev.quorate.webhook.protocol.AdmissionRequest;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges a request on a ConfigMap, a Service, a NetworkPolicy or a budget by what it does to the ensembles that lean on it. */
record RelatedObjectCheck(
        AdmissionRequest request,
        Checker checker,
        WebhookBackend cluster,
        KnownEnsembles known,
        RequestVerdicts verdicts) {
    /** The hash that Kustomize gives a generated ConfigMap, and writes into every reference to it. */
    private static final Pattern GENERATED_NAME = Pattern.compile(".+-[24-9bcdfghkmt]{10}");

    private static final String PRUNE_LAST =
            "Argo CD prunes before it applies, unless the sync option PruneLast=true is set.";

    static boolean judges(Manifest object, Readers readers) {
        return RelatedKind.of(object.id()).isPresent()
                && readers.consultedKinds().contains(GroupKind.of(object.id()));
    }

    /** Whether pods would find anything else. Flux sends each object again at every interval. */
    static boolean changesContents(AdmissionRequest request) {
        return !request.oldObject()
                .map(RelatedObjectCheck::contentsOf)
                .equals(request.object().map(RelatedObjectCheck::contentsOf));
    }

    private static List<?> contentsOf(Manifest object) {
        return Stream.of("data", "binaryData", "spec")
                .map(key -> object.read().get(key).plain())
                .toList();
    }

    List<Finding> findings(Clock clock) {
        if (!changesContents(request)) {
            return List.of();
        }
        ObjectId id = request.object().or(request::oldObject).orElseThrow().id();
        List<Manifest> users = RelatedKind.selectsPods(GroupKind.of(id))
                ? neighboursOf(id)
                : new DependencyUsers(checker, cluster, known).of(id);
        List<Finding> findings =
                verdicts.ofRelated(request.oldObject(), request.object(), users, errors -> adviceOn(errors, clock));
        // Every edit to a generated ConfigMap prunes the old one just before the pods are given the new one.
        boolean replaced = isPruned()
                && GroupKind.of(id).equals(GroupKind.CONFIG_MAP)
                && GENERATED_NAME.matcher(id.name()).matches();
        return replaced ? findings.stream().map(RequestVerdicts::asAdvice).toList() : findings;
    }

    private List<Manifest> neighboursOf(ObjectId id) {
        return cluster.lasting(
                        Dependents.declaringEnsembles(id, checker.readers()).stream()
                                .map(Dependents.Scope::kind)
                                .toList(),
                        id.namespace())
                .toList();
    }

    /** The second account is the one that Argo CD makes in another cluster. */
    private boolean isPruned() {
        return request.object().isEmpty()
                && request.serviceAccount()
                        .filter(name -> name.endsWith("argocd-application-controller") || name.equals("argocd-manager"))
                        .isPresent();
    }

    private List<String> adviceOn(List<Finding> againstDeletion, Clock clock) {
        Optional<String> teardown = WaiverAdvice.under(checker.policy(), clock)
                .commandFor(againstDeletion, request.user())
                .map(command -> "To delete the whole ensemble, run this and then try again: " + command);
        return Stream.concat(Stream.of(PRUNE_LAST).filter(note -> isPruned()), teardown.stream())
                .toList();
    }
}
