package dev.quorate.webhook.review;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.edit.Edit;
import dev.quorate.report.escape.PrintableText;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.AdmissionResponse;
import dev.quorate.webhook.protocol.EnforcementMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words findings for someone at {@code kubectl}. */
public final class ResponseWording {
    /** On a 409 or 422, {@code kubectl --force} and Flux delete the object and create it again. */
    private static final int FORBIDDEN = 403;
    /** The one code on which a drain waits instead of failing. */
    private static final int TOO_MANY_REQUESTS = 429;
    /** Past this much in all, the API server cuts every warning short. */
    private static final int WARNING_BUDGET = 3_800;

    private static final int MOST_ERRORS_SHOWN = 10;

    private ResponseWording() {}

    static boolean refuses(List<Finding> findings) {
        return !errorsIn(findings).isEmpty();
    }

    static List<Finding> errorsIn(List<Finding> findings) {
        return findings.stream().filter(it -> it.severity() == Severity.ERROR).toList();
    }

    static AdmissionResponse to(
            AdmissionRequest request,
            EnforcementMode mode,
            List<Finding> findings,
            Optional<String> unchecked,
            WaiverAdvice advice) {
        boolean refused = mode == EnforcementMode.ENFORCE && refuses(findings);
        List<String> warnings = Stream.concat(
                        unchecked.stream(),
                        findings.stream()
                                .filter(finding -> isWorthAWarning(finding, refused))
                                .map(ResponseWording::warning))
                .filter(warning -> mode != EnforcementMode.AUDIT)
                .toList();
        Optional<AdmissionResponse.Refusal> refusal =
                refused ? Optional.of(refusal(request, findings, advice)) : Optional.empty();
        return new AdmissionResponse(request.uid(), refusal, withinBudget(warnings), Optional.empty());
    }

    /** A refusal, since under a failure policy of Ignore an error would let the request pass. */
    public static AdmissionResponse tryAgain(String uid, String why) {
        String message = "Quorate could not judge this request in time: %s. Try again.".formatted(why);
        return new AdmissionResponse(
                uid,
                Optional.of(new AdmissionResponse.Refusal(TOO_MANY_REQUESTS, "TooManyRequests", message)),
                List.of(),
                Optional.empty());
    }

    private static boolean isWorthAWarning(Finding finding, boolean refused) {
        return finding.status() == Finding.Status.WAIVED
                || finding.severity() == Severity.WARNING
                || (finding.severity() == Severity.ERROR && !refused);
    }

    private static String warning(Finding finding) {
        String lead = finding.severity() == Severity.ERROR ? "Quorate would refuse this. " : "Quorate: ";
        String tail = finding.status() == Finding.Status.WAIVED ? String.join(" ", finding.notes()) : finding.remedy();
        return PrintableText.line(lead + summary(finding) + " " + tail);
    }

    /** The rule, the object and what would happen. */
    static String summary(Finding finding) {
        return heading(finding) + ": " + finding.message();
    }

    private static String heading(Finding finding) {
        return finding.rule() + " on "
                + finding.object().map(Manifest::toString).orElse("")
                + (finding.part().isEmpty() ? "" : ", " + finding.part());
    }

    private static AdmissionResponse.Refusal refusal(
            AdmissionRequest request, List<Finding> findings, WaiverAdvice advice) {
        List<Finding> errors = errorsIn(findings);
        List<String> lines = new ArrayList<>(
                List.of(request.isEviction() ? "Quorate holds this eviction back." : "Quorate refuses this change."));
        for (Finding error : errors.subList(0, Math.min(errors.size(), MOST_ERRORS_SHOWN))) {
            lines.add(heading(error)
                    + (request.object().isEmpty() || request.isEviction()
                            ? ""
                            : ", at " + error.place().field()));
            lines.add("  " + error.message());
            lines.add("  " + error.remedy());
            error.fix().ifPresent(fix -> lines.add("  Fix: " + fix.description() + describe(fix.edits()) + "."));
            error.notes().forEach(note -> lines.add("  " + note));
        }
        if (errors.size() > MOST_ERRORS_SHOWN) {
            lines.add("And %d more.".formatted(errors.size() - MOST_ERRORS_SHOWN));
        }
        lines.addAll(advice.lines(request, findings));
        // Flux also deletes an object whose refusal has this word, which a name or a value may bring in.
        String message = lines.stream()
                .map(PrintableText::line)
                .collect(Collectors.joining("\n"))
                .replaceAll("(?i)(?<=is )immutable|immutable(?= field)", "fixed");
        return request.isEviction()
                ? new AdmissionResponse.Refusal(TOO_MANY_REQUESTS, "TooManyRequests", message)
                : new AdmissionResponse.Refusal(FORBIDDEN, "Forbidden", message);
    }

    private static String describe(List<Edit> edits) {
        return edits.size() == 1 && edits.get(0) instanceof Edit.Set set && !(set.value() instanceof Map)
                ? ": set %s of %s to %s"
                        .formatted(set.field().path(), set.field().manifest(), set.value())
                : "";
    }

    static List<String> withinBudget(List<String> warnings) {
        List<String> kept = new ArrayList<>();
        int used = 0;
        for (String warning : warnings) {
            used += warning.length();
            if (used > WARNING_BUDGET) {
                kept.add("Quorate: %d more warnings did not fit; quorate lint shows them all."
                        .formatted(warnings.size() - kept.size()));
                break;
            }
            kept.add(warning);
        }
        return kept;
    }
}
