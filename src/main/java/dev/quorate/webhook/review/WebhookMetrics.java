package dev.quorate.webhook.review;

import dev.quorate.check.finding.Finding;
import dev.quorate.webhook.protocol.EnforcementMode;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** What Prometheus can scrape. No label takes a value from a request, so their number is fixed. */
public final class WebhookMetrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final AtomicLong certificateExpiry = new AtomicLong();
    private final AtomicLong policyBroken = new AtomicLong();
    private final Counter errors = counter("quorate.errors", "Reviews that failed inside Quorate");
    private final Counter shed = counter("quorate.shed", "Reviews that could not be judged in time");
    private final Counter anonymous =
            counter("quorate.anonymous.reviews", "Reviews from callers other than the API server");
    private final Timer latency = Timer.builder("quorate.review")
            .description("Time to answer a review")
            .serviceLevelObjectives(LongStream.of(1, 5, 25, 100, 500, 2_500, 10_000)
                    .mapToObj(Duration::ofMillis)
                    .toArray(Duration[]::new))
            .register(registry);

    public WebhookMetrics() {
        Gauge.builder("quorate.certificate.expiry.timestamp.seconds", certificateExpiry::get)
                .description("When the serving certificate expires")
                .register(registry);
        Gauge.builder("quorate.policy.broken", policyBroken::get)
                .description("1 while the policy file has a mistake")
                .register(registry);
    }

    private Counter counter(String name, String description) {
        return Counter.builder(name).description(description).register(registry);
    }

    void reviewed(String route, EnforcementMode mode, String verdict, long nanoseconds) {
        registry.counter("quorate.reviews", "route", route, "mode", mode.label(), "verdict", verdict)
                .increment();
        latency.record(nanoseconds, TimeUnit.NANOSECONDS);
    }

    void found(Finding finding, EnforcementMode mode) {
        Tags tags = Tags.of("rule", finding.rule(), "mode", mode.label())
                .and("severity", finding.severity().label())
                .and("status", finding.status().label());
        registry.counter("quorate.findings", tags).increment();
    }

    void anonymous() {
        anonymous.increment();
    }

    public void watchUnguarded(Supplier<Number> count) {
        Gauge.builder("quorate.unguarded.objects", count)
                .description("Names of guarded objects that find no room in the webhook configuration")
                .register(registry);
    }

    public void shed() {
        shed.increment();
    }

    public void failed() {
        errors.increment();
    }

    public void certificateExpires(Instant when) {
        certificateExpiry.set(when.getEpochSecond());
    }

    public void policyIsBroken(boolean broken) {
        policyBroken.set(broken ? 1 : 0);
    }

    public String scrape() {
        return registry.scrape();
    }
}
