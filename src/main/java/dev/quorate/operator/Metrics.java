package dev.quorate.operator;

import dev.quorate.kube.ClusterStatus;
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
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What the operator tells Prometheus. Only the leader has anything to say of clusters. */
final class Metrics {
    private record Reading(Meter meter, AtomicLong value) {}

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<List<String>, Map<String, Reading>> readings = new ConcurrentHashMap<>();

    Metrics() {
        leading(false);
        registry.counter("quorate.operator.failures");
    }

    void includeJvm() {
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
    }

    void leading(boolean leading) {
        set(List.of(), "quorate.operator.leader", leading ? 1 : 0);
    }

    void policyIsBroken(boolean broken) {
        set(List.of(), "quorate.policy.broken", broken ? 1 : 0);
    }

    void namespacesRefused(int count) {
        set(List.of(), "quorate.operator.namespaces.refused", count);
    }

    void stepTaken(String kind) {
        registry.counter("quorate.operator.steps", "step", kind).increment();
    }

    void passFailed() {
        registry.counter("quorate.operator.failures").increment();
    }

    void passTook(Duration time) {
        registry.timer("quorate.operator.pass").record(time);
    }

    void cluster(String namespace, String name, ClusterStatus status) {
        List<String> tags = tags(namespace, name);
        set(tags, "quorate.cluster.ready", status.is(ClusterStatus.READY) ? 1 : 0);
        set(tags, "quorate.cluster.degraded", status.is(ClusterStatus.DEGRADED) ? 1 : 0);
        set(tags, "quorate.cluster.voters", status.replicas());
        set(tags, "quorate.cluster.healthy.voters", status.readyReplicas());
        set(tags, "quorate.cluster.survives", status.survives());
    }

    void certificateExpires(String namespace, String name, Instant when) {
        set(tags(namespace, name), "quorate.cluster.certificate.expiry.seconds", when.getEpochSecond());
    }

    void forget(String namespace, String name) {
        Optional.ofNullable(readings.remove(tags(namespace, name)))
                .ifPresent(gone -> gone.values().forEach(it -> registry.remove(it.meter())));
    }

    String scrape() {
        return registry.scrape();
    }

    private static List<String> tags(String namespace, String name) {
        return List.of("namespace", namespace, "cluster", name);
    }

    private void set(List<String> tags, String name, long value) {
        readings.computeIfAbsent(tags, key -> new ConcurrentHashMap<>())
                .computeIfAbsent(name, key -> {
                    AtomicLong holder = new AtomicLong();
                    return new Reading(
                            Gauge.builder(name, holder, AtomicLong::get)
                                    .tags(tags.toArray(String[]::new))
                                    .register(registry),
                            holder);
                })
                .value()
                .set(value);
    }
}
