package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.check.RequestVerdicts;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Judges a request on a ConfigMap, a Service, a NetworkPolicy or a budget by what it does to the ensembles that lean on it.
 * Tools delete a release's objects in any order, so such an object may go whenever its ensemble may.
 */
record RelatedObjectCheck(
        AdmissionRequest request,
        Checker checker,
        WebhookBackend cluster,
        KnownEnsembles known,
        RequestVerdicts verdicts) {
    /** The hash that Kustomize gives a generated ConfigMap, and writes into every reference to it. */
    private static final Pattern GENERATED_NAME = Pattern.compile(".+-[24-9bcdfghkmt]{10}");

    private static final String JUDGED_ALONE =
            "The %s is judged with the ensemble as it is now. If this change edits or deletes that too, do so first.";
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
        ObjectId id = id();
        List<Finding> findings = RelatedKind.selectsPods(GroupKind.of(id))
                ? verdicts.ofSelector(request.oldObject(), request.object(), neighboursOf(id))
                : verdicts.ofDependency(
                        request.oldObject(), request.object(), new DependencyUsers(checker, cluster, known).of(id));
        if (request.object().isPresent() || !ResponseWording.refuses(findings)) {
            return findings.stream().map(this::explained).toList();
        }
        if (isPruned()
                && GroupKind.of(id).equals(GroupKind.CONFIG_MAP)
                && GENERATED_NAME.matcher(id.name()).matches()) {
            // Every edit to such a ConfigMap prunes the old one just before the pods are given the new one.
            return findings.stream().map(ResponseWording::atMostAWarning).toList();
        }
        return asPartOfTeardown(findings, WaiverAdvice.under(checker.policy(), clock));
    }

    private ObjectId id() {
        return request.object().or(request::oldObject).orElseThrow().id();
    }

    private Finding explained(Finding finding) {
        return finding.severity() == Severity.ERROR ? finding.withNote(JUDGED_ALONE.formatted(id().kind())) : finding;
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
        return request.serviceAccount()
                .filter(name -> name.endsWith("argocd-application-controller") || name.equals("argocd-manager"))
                .isPresent();
    }

    private List<Finding> asPartOfTeardown(List<Finding> findings, WaiverAdvice advice) {
        Map<ObjectId, Manifest> harmed = new LinkedHashMap<>();
        ResponseWording.errorsIn(findings)
                .forEach(error -> harmed.put(error.holder().id(), error.holder()));
        Map<ObjectId, List<Finding>> againstDeletion =
                ResponseWording.errorsIn(verdicts.ofDeletion(List.copyOf(harmed.values()))).stream()
                        .collect(Collectors.groupingBy(error -> error.holder().id()));
        return findings.stream()
                .map(finding -> finding.severity() == Severity.ERROR
                        ? weigh(
                                finding,
                                againstDeletion.getOrDefault(finding.holder().id(), List.of()),
                                advice)
                        : finding)
                .toList();
    }

    private Finding weigh(Finding error, List<Finding> againstDeletion, WaiverAdvice advice) {
        if (againstDeletion.isEmpty()) {
            return error.with(Severity.INFO, Finding.Status.WAIVED)
                    .withNote("This passes, since %s may itself be deleted.".formatted(error.holder()));
        }
        Finding noted = isPruned() ? explained(error).withNote(PRUNE_LAST) : explained(error);
        return advice.commandFor(againstDeletion, request.user())
                .map(command -> noted.withNote("To delete the whole ensemble, run this and then try again: " + command))
                .orElse(noted);
    }
}
