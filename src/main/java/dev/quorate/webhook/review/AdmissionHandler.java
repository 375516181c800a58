package dev.quorate.webhook.review;

import dev.quorate.check.Checker;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.Severity;
import dev.quorate.kube.DeadlineBackend;
import dev.quorate.kube.OfflineBackend;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.server.JsonLog;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.known.KnownEnsembles;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.AdmissionResponse;
import dev.quorate.webhook.protocol.EnforcementMode;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers reviews, and leaves a trace of each refusal and each use of a waiver. It knows nothing of HTTP. */
public record AdmissionHandler(
        Supplier<Checker> checker,
        WebhookBackend cluster,
        KnownEnsembles known,
        ApiCallLimiter callers,
        WebhookMetrics metrics,
        JsonLog log,
        Clock clock) {

    /** Deleting a CRD or a namespace can have a finding for each of thousands of ensembles. The log has them all. */
    private static final int MOST_EVENTS = 20;

    /**
     * Throws {@link ClusterUnavailableException} if the request may bear on an ensemble and the API server does not answer in
     * time, or if there is no policy to judge by.
     *
     * @param deadline on the scale of {@link System#nanoTime}
     */
    public AdmissionResponse validate(
            AdmissionRequest request, EnforcementMode mode, CallerTrust sender, long deadline) {
        long started = System.nanoTime();
        Checker current = checker.get();
        WebhookBackend seen = seenBy(sender);
        boolean holds = mode == EnforcementMode.ENFORCE && !request.dryRun() && sender == CallerTrust.TRUSTED;
        List<Finding> findings = ask(request, current, seen, deadline, check -> check.findings(holds, clock));
        WaiverAdvice advice = WaiverAdvice.under(current.policy(), clock);
        Optional<String> unchecked =
                seen == OfflineBackend.INSTANCE ? new OfflineWarnings(request, current).warning() : Optional.empty();
        AdmissionResponse answer = ResponseWording.to(request, mode, findings, unchecked, advice);
        if (sender == CallerTrust.ANONYMOUS) {
            metrics.anonymous();
        } else if (sender != CallerTrust.ENTRY_FOR_GUARDED_OBJECTS) {
            trace(request, mode, findings);
            String verdict = !ResponseWording.refuses(findings)
                    ? "allowed"
                    : answer.refusal().isPresent() ? "refused" : "would-refuse";
            metrics.reviewed("validate", mode, verdict, System.nanoTime() - started);
        }
        return answer;
    }

    public AdmissionResponse mutate(AdmissionRequest request, EnforcementMode mode, CallerTrust sender, long deadline) {
        long started = System.nanoTime();
        boolean mutable = mode == EnforcementMode.ENFORCE && request.object().isPresent() && !request.isOfSubresource();
        AdmissionResponse answer = FixPatch.of(
                request,
                mutable
                        ? ask(request, checker.get(), seenBy(sender), deadline, check -> check.fixable(clock))
                        : List.of());
        if (sender == CallerTrust.ANONYMOUS) {
            metrics.anonymous();
        } else {
            answer.warnings().forEach(change -> log.write("info", change, fields(request, mode, "Mutated", "")));
            metrics.reviewed(
                    "mutate", mode, answer.patch().isPresent() ? "mutated" : "allowed", System.nanoTime() - started);
        }
        return answer;
    }

    /** The one that the label of the request's namespace names, if any. */
    public Optional<EnforcementMode> modeOf(AdmissionRequest request, long deadline) {
        return new DeadlineBackend(cluster, callers, deadline)
                .read(ClusterView.NAMESPACE.named("", request.namespace()))
                .flatMap(EnforcementMode::labelledOn);
    }

    private WebhookBackend seenBy(CallerTrust sender) {
        return sender == CallerTrust.ANONYMOUS ? OfflineBackend.INSTANCE : cluster;
    }

    private List<Finding> ask(
            AdmissionRequest request,
            Checker current,
            WebhookBackend seen,
            long deadline,
            Function<RequestCheck, List<Finding>> question) {
        try {
            return question.apply(
                    new RequestCheck(request, current, new DeadlineBackend(seen, callers, deadline), known));
        } catch (ClusterUnavailableException e) {
            if (new RelevanceCheck(current, seen).mayTouchAnEnsemble(request)) {
                throw e;
            }
            log.info("%s %s/%s passes on the caches' word that it is no ensemble's: %s"
                    .formatted(request.resource(), request.namespace(), request.name(), e.getMessage()));
            return List.of();
        }
    }

    private void trace(AdmissionRequest request, EnforcementMode mode, List<Finding> findings) {
        int traced = 0;
        for (Finding finding : findings) {
            metrics.found(finding, mode);
            if (finding.status() == Finding.Status.WAIVED || finding.severity() == Severity.ERROR) {
                trace(request, mode, finding, !request.dryRun() && traced++ < MOST_EVENTS);
            }
        }
    }

    private void trace(AdmissionRequest request, EnforcementMode mode, Finding finding, boolean withEvent) {
        boolean waived = finding.status() == Finding.Status.WAIVED;
        String reason = waived ? "Waived" : mode == EnforcementMode.ENFORCE ? "Refused" : "WouldRefuse";
        String message = (ResponseWording.summary(finding) + " " + String.join(" ", finding.notes())).strip();
        log.write("info", message, fields(request, mode, reason, finding.rule()));
        if (withEvent) {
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

    private static Map<String, String> fields(
            AdmissionRequest request, EnforcementMode mode, String verdict, String rule) {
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
