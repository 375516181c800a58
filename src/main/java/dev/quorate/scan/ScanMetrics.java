package dev.quorate.scan;

import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.ObjectId;
import dev.quorate.report.ScanResult;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** What the scanner tells Prometheus. Each scan replaces all series of ensembles, so none outlives its ensemble. */
final class ScanMetrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Counter scans = Counter.builder("quorate.scan.runs")
            .description("Scans that came to an end")
            .register(registry);
    private final Counter failures = Counter.builder("quorate.scan.failures")
            .description("Scans that could not read or write all that they should")
            .register(registry);
    private final AtomicLong policyBroken = new AtomicLong();
    private volatile String latest = "";

    ScanMetrics() {
        Gauge.builder("quorate.policy.broken", policyBroken::get)
                .description("1 while the policy file has a mistake")
                .register(registry);
    }

    void policyIsBroken(boolean broken) {
        policyBroken.set(broken ? 1 : 0);
    }

    void show(ScanResult result, Instant when) {
        PrometheusMeterRegistry series = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        gauge(
                series,
                "quorate.scan.timestamp.seconds",
                "When the figures were taken",
                Tags.empty(),
                when.getEpochSecond());
        gauge(
                series,
                "quorate.scan.not.checked",
                "Lists that could not be read",
                Tags.empty(),
                result.verdict().coverage().notChecked().size());
        for (Verdict.CheckedEnsemble ensemble : result.verdict().coverage().checked()) {
            ObjectId id = ensemble.object().id();
            Tags tags = Tags.of("namespace", id.namespace(), "kind", id.kind(), "name", id.name())
                    .and("part", ensemble.part(), "engine", ensemble.engine().id());
            result.healthOf(ensemble).ifPresent(now -> {
                gauge(series, "quorate.ensemble.voters", "Voters that should be running", tags, now.voters());
                gauge(series, "quorate.ensemble.healthy.voters", "Voters that are healthy", tags, now.healthyVoters());
                gauge(
                        series,
                        "quorate.ensemble.failures.survived",
                        "How many more voters may fail",
                        tags,
                        now.failuresSurvived());
                gauge(
                        series,
                        "quorate.ensemble.has.quorum",
                        "1 while a majority of the voters is healthy",
                        tags,
                        now.hasQuorum() ? 1 : 0);
            });
        }
        latest = series.scrape();
        series.close();
    }

    private static void gauge(PrometheusMeterRegistry series, String name, String description, Tags tags, long value) {
        Gauge.builder(name, () -> value).description(description).tags(tags).register(series);
    }

    /** Old figures would pass for current ones. */
    void forget() {
        latest = "";
    }

    void ended(boolean failed) {
        failures.increment(failed ? 1 : 0);
        scans.increment();
    }

    String scrape() {
        return registry.scrape() + latest;
    }
}
