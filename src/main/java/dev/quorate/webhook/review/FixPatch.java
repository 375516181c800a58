package dev.quorate.webhook.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Fix;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.report.escape.PrintableText;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.AdmissionResponse;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Safe fixes as a JSON Patch. A fixed object has no such finding, so a second call changes nothing. */
final class FixPatch {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> GITOPS_LABELS =
            Set.of("argocd.argoproj.io/instance", "kustomize.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/name");
    private static final Set<String> GITOPS_MANAGERS =
            Set.of("argocd-controller", "argocd-application-controller", "kustomize-controller", "helm-controller");

    private FixPatch() {}

    static AdmissionResponse of(AdmissionRequest request, List<Finding> findings) {
        Map<String, JsonNode> operations = new LinkedHashMap<>();
        List<String> warnings = new ArrayList<>();
        for (Finding finding : findings) {
            List<Edit> edits = finding.fix().filter(Fix::safe).map(Fix::edits).orElse(List.of());
            if (finding.status() != Finding.Status.OPEN || !edits.stream().allMatch(edit -> isAllowed(edit, request))) {
                continue;
            }
            for (Edit edit : edits) {
                Edit.Set set = (Edit.Set) edit;
                Field field = set.field();
                if (operations.putIfAbsent(field.path(), operation(set)) == null) {
                    warnings.add(PrintableText.line("Quorate changed %s from %s to %s. %s"
                            .formatted(
                                    field.path(), field.quotation(), set.value(), ResponseWording.summary(finding))));
                }
            }
        }
        Optional<byte[]> patch = Optional.of(JSON.createArrayNode().addAll(operations.values()))
                .filter(it -> !it.isEmpty())
                .map(it -> it.toString().getBytes(StandardCharsets.UTF_8));
        return new AdmissionResponse(request.uid(), Optional.empty(), ResponseWording.withinBudget(warnings), patch);
    }

    /** Overwriting what Git declares would be undone by every sync, for ever. */
    private static boolean isAllowed(Edit edit, AdmissionRequest request) {
        return edit instanceof Edit.Set
                && request.object().filter(edit.field().manifest()::isVersionOf).isPresent()
                && !(edit.field().present() && isFromGit(request));
    }

    private static boolean isFromGit(AdmissionRequest request) {
        return GITOPS_MANAGERS.contains(request.user().substring(request.user().lastIndexOf(':') + 1))
                || Stream.concat(request.object().stream(), request.oldObject().stream())
                        .anyMatch(FixPatch::isTracked);
    }

    /** Argo CD's old way of tracking is a label that every chart sets too, so its field manager has to tell. */
    private static boolean isTracked(Manifest object) {
        return object.annotation("argocd.argoproj.io/tracking-id").isPresent()
                || object.labels().keySet().stream().anyMatch(GITOPS_LABELS::contains)
                || object.metadata("managedFields").items().stream()
                        .anyMatch(entry -> entry.get("manager").is(GITOPS_MANAGERS::contains));
    }

    /** A patch cannot add below a parent that is missing, so it adds from the first missing one down. */
    private static JsonNode operation(Edit.Set edit) {
        List<Object> steps = edit.field().steps();
        Field at = edit.field().manifest().read();
        int depth = 0;
        while (depth < steps.size() && at.present()) {
            Object step = steps.get(depth++);
            at = step instanceof Integer index ? at.items().get(index) : at.get(step.toString());
        }
        Object value = edit.value();
        for (int i = steps.size() - 1; i >= depth; i--) {
            value = Map.of(steps.get(i), value);
        }
        String pointer = steps.subList(0, depth).stream()
                .map(step -> "/" + step.toString().replace("~", "~0").replace("/", "~1"))
                .collect(Collectors.joining());
        return JSON.createObjectNode()
                .put("op", at.present() ? "replace" : "add")
                .put("path", pointer)
                .putPOJO("value", value);
    }
}
