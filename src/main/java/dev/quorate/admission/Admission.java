package dev.quorate.admission;

import dev.quorate.kube.Backend;
import dev.quorate.kube.Callers;
import dev.quorate.kube.TimedBackend;
import dev.quorate.model.UnavailableException;
import dev.quorate.policy.Checker;
import dev.quorate.report.Log;
import dev.quorate.rule.Finding;
import dev.quorate.rule.Severity;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Answers reviews, and leaves a trace of each refusal and each use of a waiver. It knows nothing of HTTP. */
record Admission(Supplier<Checker> checker, Backend cluster, Callers callers, Metrics metrics, Log log, Clock clock) {

    /**
     * Throws {@link UnavailableException} if the request may bear on an ensemble and the API server does not answer in time.
     *
     * @param deadline on the scale of {@link System#nanoTime}
     */
    Answer validate(Request request, Mode mode, long deadline) {
        long started = System.nanoTime();
        Checker current = checker.get();
        List<Finding> findings = findings(request, current, mode == Mode.ENFORCE && !request.dryRun(), deadline);
        findings.forEach(finding -> trace(request, mode, finding));
        WaiverAdvice advice = new WaiverAdvice(current.policy(), LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC));
        Answer answer = Answers.to(request, mode, findings, advice);
        String verdict =
                !Answers.refuses(findings) ? "allowed" : answer.refusal().isPresent() ? "refused" : "would-refuse";
        metrics.reviewed("validate", mode, verdict, System.nanoTime() - started);
        return answer;
    }

    Answer mutate(Request request, Mode mode, long deadline) {
        long started = System.nanoTime();
        boolean mutable = mode == Mode.ENFORCE && request.object().isPresent() && !request.isOfSubresource();
        Answer answer = Mutation.of(request, mutable ? findings(request, checker.get(), false, deadline) : List.of());
        answer.warnings().forEach(change -> log.write("info", change, fields(request, mode, "Mutated", "")));
        metrics.reviewed(
                "mutate", mode, answer.patch().isPresent() ? "mutated" : "allowed", System.nanoTime() - started);
        return answer;
    }

    private List<Finding> findings(Request request, Checker current, boolean holds, long deadline) {
        try {
            return new Judge(request, current, new TimedBackend(cluster, callers, deadline)).findings(holds, clock);
        } catch (UnavailableException e) {
            if (new Reach(current, cluster).mayTouchAnEnsemble(request)) {
                throw e;
            }
            log.info("%s %s/%s passes on the caches' word that it is no ensemble's: %s"
                    .formatted(request.resource(), request.namespace(), request.name(), e.getMessage()));
            return List.of();
        }
    }

    private void trace(Request request, Mode mode, Finding finding) {
        metrics.found(finding, mode);
        boolean waived = finding.status() == Finding.Status.WAIVED;
        if (!waived && finding.severity() != Severity.ERROR) {
            return;
        }
        String reason = waived ? "Waived" : mode == Mode.ENFORCE ? "Refused" : "WouldRefuse";
        String message = String.join(" ", Answers.summary(finding), String.join(" ", finding.notes()))
                .strip();
        log.write("info", message, fields(request, mode, reason, finding.rule()));
        if (!request.dryRun()) {
            // A refused operation never exists, and a terminating namespace takes no Event for what it holds.
            cluster.record(
                    request.resource().equals("namespaces")
                            ? request.oldObject().orElse(finding.holder())
                            : finding.holder(),
                    reason,
                    "%s of %s %s by %s: %s"
                            .formatted(
                                    request.operation(), request.resource(), request.name(), request.user(), message));
        }
    }

    private static Map<String, String> fields(Request request, Mode mode, String verdict, String rule) {
        return Map.of(
                "verdict", verdict,
                "rule", rule,
                "mode", mode.label(),
                "user", request.user(),
                "operation", request.operation(),
                "resource", request.resource(),
                "namespace", request.namespace(),
                "name", request.name(),
                "dryRun", String.valueOf(request.dryRun()),
                "uid", request.uid());
    }
}
