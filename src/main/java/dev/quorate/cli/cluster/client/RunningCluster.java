package dev.quorate.cli.cluster.client;

import dev.quorate.cli.io.Terminal;
import dev.quorate.cluster.driver.catalogue.EngineCatalogue;
import dev.quorate.cluster.spec.ClusterSpec;
import dev.quorate.kube.crd.ClusterStatus;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.StatusFreshness;
import dev.quorate.model.change.BackupFeasibility;
import dev.quorate.source.SourceException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** A QuorumCluster that an operator watches, and so can be asked to do something. */
record RunningCluster(KubernetesClient client, Terminal terminal, QuorumCluster resource) {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);
    private static final Duration WATCHER_PERIOD = Duration.ofSeconds(15);

    /** Refuses one that is absent, of which the request can never be met, or that nobody would act on. */
    static RunningCluster find(
            KubernetesClient client,
            Terminal terminal,
            String namespace,
            String name,
            Function<ClusterSpec, Optional<BackupFeasibility.Objection>> objection) {
        QuorumCluster found = client.resources(QuorumCluster.class)
                .inNamespace(namespace)
                .withName(name)
                .get();
        if (found == null) {
            throw new SourceException("there is no QuorumCluster %s in the namespace %s".formatted(name, namespace));
        }
        RunningCluster cluster = new RunningCluster(client, terminal, found);
        if (EngineCatalogue.named(cluster.spec().engine()).isEmpty()) {
            throw new SourceException(
                    "this release does not know the engine " + cluster.spec().engine());
        }
        Optional<String> refusal =
                objection.apply(cluster.spec()).map(Object::toString).or(() -> cluster.unwatched(found));
        if (refusal.isPresent()) {
            throw new SourceException(refusal.get());
        }
        return cluster;
    }

    String name() {
        return resource.getMetadata().getName();
    }

    String namespace() {
        return resource.getMetadata().getNamespace();
    }

    ClusterSpec spec() {
        return ClusterSpec.of(resource.getSpec());
    }

    ClusterStatus status() {
        return resource.getStatus();
    }

    /** For a new request. */
    String timedName(String purpose) {
        return String.join("-", name(), purpose, STAMP.format(terminal.clock().instant()));
    }

    /** Waits until a request has ended. It rides out the API server's absence for a while, and the operator's for good. */
    <T extends HasMetadata> T follow(T request, Predicate<T> unfinished, Function<T, String> describe, String howToLook)
            throws InterruptedException {
        String subject = request.getKind() + " " + request.getMetadata().getName();
        String afterwards = "The %s goes on. %s".formatted(subject, howToLook);
        return Interruption.guard(terminal, afterwards, () -> {
            try (WaitProgress progress = new WaitProgress(terminal)) {
                Duration answered = Duration.ZERO;
                Duration watcherChecked = Duration.ZERO;
                Optional<String> unwatched = Optional.empty();
                while (true) {
                    String state;
                    try {
                        T current = client.resource(request).get();
                        if (current == null
                                || !Objects.equals(
                                        current.getMetadata().getUid(),
                                        request.getMetadata().getUid())) {
                            throw new SourceException("the %s was deleted before its end was seen".formatted(subject));
                        }
                        if (!unfinished.test(current)) {
                            return current;
                        }
                        answered = progress.elapsed();
                        if (answered.minus(watcherChecked).compareTo(WATCHER_PERIOD) >= 0) {
                            watcherChecked = answered;
                            unwatched = Optional.ofNullable(
                                            client.resource(resource).get())
                                    .flatMap(this::unwatched);
                        }
                        state = describe.apply(current)
                                + unwatched.map(it -> " (" + it + ")").orElse("");
                    } catch (KubernetesClientException e) {
                        Interruption.check();
                        state = "cannot read the %s: %s".formatted(subject, ClusterConnector.causeOf(e));
                        if (e.getCode() == HttpURLConnection.HTTP_FORBIDDEN
                                || progress.elapsed().minus(answered).compareTo(LONGEST_OUTAGE) > 0) {
                            throw new SourceException(state + "\n" + afterwards);
                        }
                    }
                    progress.waitIn(state);
                }
            }
        });
    }

    /** A successor needs a moment to put its name to the status, and a Lease that cannot be read proves nothing. */
    private Optional<String> unwatched(QuorumCluster cluster) {
        if (cluster.getStatus() == null) {
            return Optional.of(
                    "no operator has reported on %s. Does one watch the namespace %s?".formatted(name(), namespace()));
        }
        Instant now = terminal.clock().instant();
        StatusFreshness freshness = StatusFreshness.of(
                cluster.getStatus().reportedBy(),
                it -> client.leases()
                        .inNamespace(it.leaseNamespace())
                        .withName(it.leaseName())
                        .get(),
                now);
        boolean passedOver = freshness instanceof StatusFreshness.OtherOperator other
                && other.since()
                        .filter(it -> now.isBefore(it.plus(StatusFreshness.LONGEST_SILENCE)))
                        .isEmpty();
        return freshness instanceof StatusFreshness.Unwatched || passedOver
                ? Optional.of("no operator is watching " + name())
                : Optional.empty();
    }
}
