package dev.quorate.operator.reconcile;

import dev.quorate.check.Checker;
import dev.quorate.cluster.backup.BackupPlanner;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.plan.OperationQueue;
import dev.quorate.cluster.state.Action;
import dev.quorate.cluster.status.DegradedReason;
import dev.quorate.kube.crd.ClusterStatus.Reporter;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.operator.api.CachedApi;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.backup.ClusterBackups;
import dev.quorate.operator.report.EventRecorder;
import dev.quorate.operator.report.OperationStatuses;
import dev.quorate.operator.report.StatusPublisher;
import dev.quorate.operator.report.StatusWriter;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.survey.Surveyor;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all passes share, and the way into them. It remembers nothing that the next operator cannot find out again. */
public final class ReconcileContext {

    /** For how long the API server may fail before the last status is given up. */
    private static final Duration LONGEST_HICCUP = Duration.ofSeconds(30);

    private final Supplier<Checker> checker;
    private final Surveyor surveyor;
    final ClusterSecrets.CertificateSettings certificateSettings;
    final EventRecorder events;
    final Optional<String> jobImage;
    /** Such a CRD drops {@code spec.restore} and {@code spec.adopt} unseen. */
    volatile boolean hasEarlierCrds;

    private final List<Engine> engines;
    private final @Nullable Reporter reporter;
    private final Map<List<String>, ClusterMemory> memories = new ConcurrentHashMap<>();

    public ReconcileContext(
            List<Engine> engines,
            Supplier<Checker> checker,
            Surveyor surveyor,
            ClusterSecrets.CertificateSettings certificateSettings,
            EventRecorder events,
            @Nullable Reporter reporter) {
        this.jobImage = Optional.ofNullable(reporter).map(Reporter::jobImage);
        this.engines = engines;
        this.checker = checker;
        this.surveyor = surveyor;
        this.certificateSettings = certificateSettings;
        this.events = events;
        this.reporter = reporter;
    }

    public void noteEarlierCrds() {
        hasEarlierCrds = true;
    }

    /** Looks at the caches first, so that a cluster with nothing to do costs the API server nothing. Nothing if it is gone. */
    Optional<Requeue> reconcile(CachedApi caches, KubernetesApi api, String namespace, String name) {
        List<String> key = List.of(namespace, name);
        ClusterMemory memory = memories.computeIfAbsent(key, it -> new ClusterMemory(checker, surveyor, clock()));
        Function<KubernetesApi, Optional<Requeue>> pass = from -> from.get(QuorumCluster.class, namespace, name)
                .map(cluster -> new ReconcilePass(this, memory, from, cluster).run());
        boolean busy = memory.busy;
        memory.busy = false;
        try {
            Optional<Requeue> requeue = busy ? pass.apply(api) : cachedFirst(caches, api, pass);
            memory.failingSince = null;
            memory.busy = requeue.equals(Optional.of(Requeue.AT_ONCE));
            if (requeue.isEmpty()) {
                memories.remove(key);
                events.metrics().forget(namespace, name);
            }
            return requeue;
        } catch (StepExecutor.StaleObservationException e) {
            return Optional.of(Requeue.SOON);
        } catch (RuntimeException e) {
            if (e instanceof KubernetesClientException failure && PermanentFailure.isConflict(failure)) {
                return Optional.of(Requeue.SOON);
            }
            events.failure(namespace + "/" + name, e);
            Instant since = Objects.requireNonNullElseGet(memory.failingSince, clock()::instant);
            memory.failingSince = since;
            if (!(e instanceof KubernetesClientException) || clock().instant().isAfter(since.plus(LONGEST_HICCUP))) {
                reportFailure(api, namespace, name, e);
            }
            return Optional.of(Requeue.LATER);
        }
    }

    /** The last status would otherwise pass for current while every pass fails. */
    private void reportFailure(KubernetesApi api, String namespace, String name, RuntimeException cause) {
        try {
            api.get(QuorumCluster.class, namespace, name)
                    .ifPresent(cluster -> publisher(api, cluster, clock().instant())
                            .publishBlocked(DegradedReason.healthUnknown("the operator fails with "
                                    + cause.getClass().getSimpleName() + ", which its log explains")));
        } catch (RuntimeException e) {
            events.failure(namespace + "/" + name, e);
        }
    }

    private static Optional<Requeue> cachedFirst(
            CachedApi caches, KubernetesApi api, Function<KubernetesApi, Optional<Requeue>> pass) {
        try {
            return pass.apply(caches).or(() -> pass.apply(api));
        } catch (CachedApi.WriteOnCacheException e) {
            return pass.apply(api);
        }
    }

    /** Operations that no running cluster will take up still end. */
    void finishWithoutCluster(KubernetesApi api, List<QuorumOperation> unserved) {
        Instant now = clock().instant();
        OperationStatuses operations = new OperationStatuses(api, unserved);
        OperationQueue.withoutCluster(operations.requests(), now)
                .ifPresentOrElse(
                        finish -> operations.finish(finish, Optional.empty(), Optional.empty(), now),
                        () -> operations.report(Optional.empty(), Optional.empty(), "", now));
    }

    /** So do backups. */
    void finishWithoutCluster(ClusterBackups unserved) {
        BackupPlanner.withoutCluster(unserved.states(), clock().instant())
                .ifPresent(step -> unserved.report((Action.ReportBackup) step.action()));
    }

    StatusPublisher publisher(KubernetesApi api, QuorumCluster cluster, Instant now) {
        return new StatusPublisher(api, new StatusWriter(cluster, now, reporter), events);
    }

    Optional<Engine> engine(String id) {
        return engines.stream().filter(engine -> engine.id().equals(id)).findFirst();
    }

    Clock clock() {
        return events.log().clock();
    }
}
