package dev.quorate.operator;

import dev.quorate.check.Checker;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.kube.crd.QuorumBackup;
import dev.quorate.kube.crd.QuorumCluster;
import dev.quorate.kube.crd.QuorumOperation;
import dev.quorate.manifest.SourceText;
import dev.quorate.operator.api.KubernetesApi;
import dev.quorate.operator.api.LiveApi;
import dev.quorate.operator.api.PermanentFailure;
import dev.quorate.operator.reconcile.BackupReconciler;
import dev.quorate.operator.reconcile.ClusterReconciler;
import dev.quorate.operator.reconcile.OperationReconciler;
import dev.quorate.operator.reconcile.ReconcileContext;
import dev.quorate.operator.report.EventRecorder;
import dev.quorate.operator.report.OperatorMetrics;
import dev.quorate.operator.resources.ClusterSecrets;
import dev.quorate.server.BackgroundTasks;
import dev.quorate.server.JsonLog;
import dev.quorate.server.MonitoringRoutes;
import dev.quorate.server.PolicyReloader;
import dev.quorate.survey.StatefulSetSurveyor;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.api.config.Cloner;
import io.javaoperatorsdk.operator.api.config.ControllerConfigurationOverrider;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The running operator: its reconcilers, its election, and its health and metrics routes. */
public final class OperatorProcess {
    private static final int MOST_HTTP_THREADS = 12;
    private static final Duration CHECK_RIGHTS_EVERY = Duration.ofSeconds(45);
    private static final Duration LONGEST_PASS_AT_SHUTDOWN = Duration.ofSeconds(3);

    /** No reconciler changes what it is handed. */
    private static final Cloner NO_COPIES = new Cloner() {
        @Override
        public <R extends HasMetadata> R clone(R object) {
            return object;
        }
    };

    /**
     * How to run.
     *
     * @param namespace its own; by default that of its pod or of the kubeconfig
     * @param watched empty for all namespaces
     * @param policy reads the policy file afresh
     */
    public record Settings(
            String address,
            int port,
            Optional<String> namespace,
            Set<String> watched,
            String electionLease,
            String clusterDomain,
            Duration certificateLifetime,
            Optional<String> jobImage,
            Supplier<SourceText> policy) {}

    private final Settings settings;
    private final List<Engine> engines;
    private final JsonLog log;
    private final OperatorMetrics metrics = new OperatorMetrics();
    private final KubernetesClient client = KubernetesClients.connect(null);
    private final LeaderElection election;

    /** A thread for each cluster that needs one, so that those which hang delay no other. */
    private final ExecutorService passes = Executors.newCachedThreadPool();

    private final Set<String> watched = new TreeSet<>();
    private volatile boolean ready;
    private volatile boolean stopping;

    public OperatorProcess(Settings settings, List<Engine> engines, PrintWriter out, Clock clock) {
        this.settings = settings;
        this.engines = engines;
        this.log = new JsonLog(out, clock);
        String namespace = settings.namespace().orElse(KubernetesClients.namespaceOf(client));
        this.election = LeaderElection.of(client, namespace, settings.electionLease());
    }

    /** Returns once the caches are filled. The reconcilers start when this process is elected. */
    public void start() {
        if (!client.supports(QuorumCluster.class) || !client.supports(QuorumOperation.class)) {
            throw new IllegalStateException("the CRDs of quorate.dev are not installed; apply charts/quorate/crds");
        }
        metrics.includeJvm();
        int port = serve();
        PolicyReloader policy = new PolicyReloader(settings.policy(), metrics::policyIsBroken, log);
        policy.reload();
        Supplier<Checker> checker = () -> {
            policy.reload();
            return policy.get();
        };
        ReconcileContext context = new ReconcileContext(
                engines,
                checker,
                new StatefulSetSurveyor(),
                new ClusterSecrets.CertificateSettings(settings.certificateLifetime(), settings.clusterDomain()),
                new EventRecorder(log, metrics),
                election.reporter(settings.jobImage()));
        KubernetesApi api = new LiveApi(client, election.namespace());
        chooseNamespaces(api);
        Operator operator = new Operator(configuration -> configuration
                .withKubernetesClient(client)
                .withExecutorService(passes)
                .withResourceCloner(NO_COPIES)
                .withLeaderElectionConfiguration(election.configuration(this::elected, this::deposed)));
        // With no thread of its own, this pool wakes a hundred times a second.
        if (operator.getConfigurationService().getExecutorServiceManager().scheduledExecutorService()
                instanceof ThreadPoolExecutor timers) {
            timers.setCorePoolSize(1);
        }
        boolean hasBackups = client.supports(QuorumBackup.class);
        operator.register(new ClusterReconciler(context, api, hasBackups), this::restrictToWatched);
        if (hasBackups) {
            operator.register(new BackupReconciler(context, api), this::restrictToWatched);
        } else {
            context.noteEarlierCrds();
            awaitBackupsCrd();
        }
        operator.register(new OperationReconciler(context, api), this::restrictToWatched);
        operator.start();
        ready = true;
        log.info("listening on %s:%d, watching %s"
                .formatted(
                        settings.address(), port, watched.isEmpty() ? "every namespace" : String.join(", ", watched)));
    }

    /** The caller ends the process straight afterwards. A pass that is cut short is like a crash, which is safe. */
    public void stop() throws InterruptedException {
        stopping = true;
        passes.shutdown();
        try {
            if (passes.awaitTermination(LONGEST_PASS_AT_SHUTDOWN.toMillis(), TimeUnit.MILLISECONDS)) {
                election.resign();
            }
        } catch (KubernetesClientException e) {
            log.error("cannot give up the Lease, so it will run out: " + PermanentFailure.reasonOf(e));
        }
    }

    private void awaitBackupsCrd() {
        log.error(
                "the CRD of QuorumBackup is not installed, so no backup is taken and no new cluster is founded; apply charts/quorate/crds");
        new BackgroundTasks(1, log::error)
                .repeat("looking for the CRD of QuorumBackup", CHECK_RIGHTS_EVERY, CHECK_RIGHTS_EVERY, () -> {
                    if (client.supports(QuorumBackup.class)) {
                        log.info("the CRD of QuorumBackup is installed now, so ending in order to be started again");
                        Runtime.getRuntime().exit(0);
                    }
                });
    }

    /** A namespace that was deleted has taken the operator's rights there with it, and must not stop the others. */
    private void chooseNamespaces(KubernetesApi api) {
        Map<String, String> refused = new TreeMap<>();
        for (String namespace : settings.watched()) {
            refusalIn(api, namespace)
                    .ifPresentOrElse(refusal -> refused.put(namespace, refusal), () -> watched.add(namespace));
        }
        if (watched.isEmpty() && !refused.isEmpty()) {
            throw new IllegalStateException(String.join("; ", refused.values()));
        }
        refused.values().forEach(log::error);
        metrics.namespacesRefused(refused.size());
        new BackgroundTasks(1, log::error)
                .repeat(
                        "checking its rights",
                        CHECK_RIGHTS_EVERY,
                        CHECK_RIGHTS_EVERY,
                        () -> exitIfRightsChanged(api, refused.keySet()));
    }

    /** Without its rights, its caches would go on showing what they last saw, under a Lease that calls it current. */
    private void exitIfRightsChanged(KubernetesApi api, Set<String> refused) {
        try {
            for (String namespace : watched.isEmpty() ? Set.of(election.namespace()) : watched) {
                refusalIn(api, namespace).ifPresent(refusal -> {
                    log.error(refusal + "; so ending in order to be started again");
                    Runtime.getRuntime().exit(0);
                });
            }
            if (refused.stream().anyMatch(namespace -> refusalIn(api, namespace).isEmpty())) {
                log.info("another namespace can be watched now, so ending in order to be started again");
                Runtime.getRuntime().exit(0);
            }
        } catch (KubernetesClientException e) {
            log.error("cannot check its rights in the namespaces: " + PermanentFailure.reasonOf(e));
        }
    }

    private static Optional<String> refusalIn(KubernetesApi api, String namespace) {
        return PermanentFailure.in("Not watching " + namespace, () -> api.list(QuorumOperation.class, namespace, ""));
    }

    private void restrictToWatched(ControllerConfigurationOverrider<?> controller) {
        if (!watched.isEmpty()) {
            controller.settingNamespaces(watched);
        }
    }

    private void elected() {
        metrics.leading(true);
        log.info("leading, as " + election.identity());
    }

    /** No shutdown hook runs, and no pass ends its step. */
    private void deposed() {
        if (!stopping) {
            log.error("no longer the leader, so stopping at once");
        }
        Runtime.getRuntime().halt(stopping ? 0 : 1);
    }

    private int serve() {
        return new MonitoringRoutes(() -> ready, metrics::scrape)
                .newServer(config -> config.jetty.threadPool = new QueuedThreadPool(MOST_HTTP_THREADS, 2))
                .start(settings.address(), settings.port())
                .port();
    }
}
