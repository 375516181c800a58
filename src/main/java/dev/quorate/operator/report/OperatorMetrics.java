package dev.quorate.operator.report;

import dev.quorate.cluster.backup.BackupHealth;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.ClusterStatus;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** What the operator tells Prometheus. Only the leader has anything to say of clusters. */
public final class OperatorMetrics {
    private static final String LAST_BACKUP = "quorate.cluster.last.backup.seconds";
    private static final String BACKUP_FAILING = "quorate.cluster.backup.failing";
    private static final String STORAGE_USED = "quorate.cluster.storage.used.ratio";

    private record Reading(Meter meter, AtomicReference<Double> value) {}

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<List<String>, Map<String, Reading>> readings = new ConcurrentHashMap<>();

    public OperatorMetrics() {
        leading(false);
        registry.counter("quorate.operator.failures");
    }

    public void includeJvm() {
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
    }

    public void leading(boolean leading) {
        set(List.of(), "quorate.operator.leader", leading ? 1 : 0);
    }

    public void policyIsBroken(boolean broken) {
        set(List.of(), "quorate.policy.broken", broken ? 1 : 0);
    }

    public void namespacesRefused(int count) {
        set(List.of(), "quorate.operator.namespaces.refused", count);
    }

    void stepTaken(String kind) {
        registry.counter("quorate.operator.steps", "step", kind).increment();
    }

    void passFailed() {
        registry.counter("quorate.operator.failures").increment();
    }

    public void passTook(Duration time) {
        registry.timer("quorate.operator.pass").record(time);
    }

    void cluster(String namespace, String name, ClusterStatus status, List<DegradedReason> degraded) {
        List<String> tags = tags(namespace, name);
        set(tags, "quorate.cluster.ready", status.is(ClusterStatus.READY) ? 1 : 0);
        set(tags, "quorate.cluster.degraded", status.is(ClusterStatus.DEGRADED) ? 1 : 0);
        set(tags, "quorate.cluster.voters", status.replicas());
        set(tags, "quorate.cluster.healthy.voters", status.readyReplicas());
        set(tags, "quorate.cluster.survives", status.survives());

        List<String> reasons = degraded.stream().map(DegradedReason::reason).toList();
        drop(tags, meter -> meter.getTag("reason") != null && !reasons.contains(meter.getTag("reason")));
        reasons.forEach(reason -> set(tags, "quorate.cluster.alarm", 1, "reason", reason));
    }

    void storageUsed(String namespace, String name, OptionalDouble ratio) {
        List<String> tags = tags(namespace, name);
        ratio.ifPresentOrElse(
                it -> set(tags, STORAGE_USED, it),
                () -> drop(tags, meter -> meter.getName().equals(STORAGE_USED)));
    }

    void backups(String namespace, String name, BackupHealth health) {
        List<String> tags = tags(namespace, name);
        drop(
                tags,
                meter -> meter.getName().equals(LAST_BACKUP)
                        ? health.newest().isEmpty()
                        : meter.getName().equals(BACKUP_FAILING) && !health.expected());
        health.newest()
                .ifPresent(it -> set(tags, LAST_BACKUP, (double) it.started().getEpochSecond()));
        if (health.expected()) {
            set(tags, BACKUP_FAILING, health.trouble().isPresent() ? 1 : 0);
        }
    }

    public void certificateExpires(String namespace, String name, Instant when) {
        set(tags(namespace, name), "quorate.cluster.certificate.expiry.seconds", (double) when.getEpochSecond());
    }

    public void forget(String namespace, String name) {
        drop(tags(namespace, name), meter -> true);
        readings.remove(tags(namespace, name));
    }

    public String scrape() {
        return registry.scrape();
    }

    private static List<String> tags(String namespace, String name) {
        return List.of("namespace", namespace, "cluster", name);
    }

    private void drop(List<String> tags, Predicate<Meter.Id> which) {
        Map<String, Reading> known = readings.computeIfAbsent(tags, key -> new ConcurrentHashMap<>());
        known.forEach((key, reading) -> {
            if (which.test(reading.meter().getId())) {
                registry.remove(reading.meter());
                known.remove(key);
            }
        });
    }

    private void set(List<String> tags, String name, double value, String... moreTags) {
        readings.computeIfAbsent(tags, key -> new ConcurrentHashMap<>())
                .computeIfAbsent(name + List.of(moreTags), key -> {
                    AtomicReference<Double> holder = new AtomicReference<>(value);
                    return new Reading(
                            Gauge.builder(name, holder::get)
                                    .tags(tags.toArray(String[]::new))
                                    .tags(moreTags)
                                    .register(registry),
                            holder);
                })
                .value()
                .set(value);
    }
}
