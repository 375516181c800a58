package dev.quorate.scan;

import dev.quorate.check.Checker;
import dev.quorate.check.finding.Verdict;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.kube.client.ReadOnlyConnection;
import dev.quorate.kube.client.UncachedReads;
import dev.quorate.kube.live.ClusterView;
import dev.quorate.manifest.SourceText;
import dev.quorate.report.ScanResult;
import dev.quorate.server.BackgroundTasks;
import dev.quorate.server.JsonLog;
import dev.quorate.server.MonitoringRoutes;
import dev.quorate.server.PolicyReloader;
import dev.quorate.server.ProblemLog;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javalin.Javalin;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** Scans again and again in a cluster. It has a process of its own, so that it takes nothing from admission. */
public final class ScannerProcess implements AutoCloseable {
    private static final Duration LOOK_FOR_CRD_EVERY = Duration.ofSeconds(5);
    private static final int MOST_HTTP_THREADS = 12;
    private static final int MOST_PROBLEMS_LOGGED = 20;

    /**
     * How to run.
     *
     * @param namespaces empty for all
     * @param pause from the end of one scan to the start of the next
     * @param policy reads the policy file afresh
     */
    public record Settings(
            String address, int port, List<String> namespaces, Duration pause, Supplier<SourceText> policy) {}

    private final Settings settings;
    private final JsonLog log;
    private final KubernetesClient client = KubernetesClients.connect(null);
    private final ScanMetrics metrics = new ScanMetrics();
    private final PolicyReloader policy;
    private final ProblemLog problems;
    private final BackgroundTasks tasks;
    private final Javalin server;
    private @Nullable Boolean served;
    private long due = System.nanoTime();

    public ScannerProcess(Settings settings, PrintWriter out, Clock clock) {
        this.settings = settings;
        this.log = new JsonLog(out, clock);
        this.policy = new PolicyReloader(settings.policy, metrics::policyIsBroken, log);
        this.problems = new ProblemLog(log::error, () -> log.info("scanning without a problem again"));
        this.tasks = new BackgroundTasks(1, log::error);
        this.server = new MonitoringRoutes(policy::isLoaded, metrics::scrape)
                .newServer(config -> config.jetty.threadPool = new QueuedThreadPool(MOST_HTTP_THREADS, 2));
    }

    /** Returns the port once it listens. */
    public int start() {
        int port = server.start(settings.address, settings.port).port();
        log.info("listening on %s:%d".formatted(settings.address, port));
        tasks.repeat(
                "scanning", Duration.ZERO, Collections.min(List.of(settings.pause, LOOK_FOR_CRD_EVERY)), this::tick);
        return port;
    }

    private void tick() {
        policy.reload();
        if (!policy.isLoaded() || System.nanoTime() - due < 0) {
            return;
        }
        List<String> failures;
        try {
            if (!isServed()) {
                metrics.forget();
                return;
            }
            failures = scan();
        } catch (RuntimeException | StackOverflowError e) {
            metrics.forget();
            failures = List.of("the scan failed, and will be tried again: "
                    + ReadOnlyConnection.causeOf(e).orElse(e.toString()));
        }
        problems.update(failures.stream().limit(MOST_PROBLEMS_LOGGED).toList());
        metrics.ended(!failures.isEmpty());
        due = System.nanoTime() + settings.pause.toNanos();
    }

    private boolean isServed() {
        boolean now = PolicyReports.areServed(client);
        if (!Objects.equals(served, now)) {
            log.info(
                    now
                            ? "scanning, since PolicyReports are served"
                            : "idle until the PolicyReport CRD (%s/%s) is served"
                                    .formatted(PolicyReport.GROUP, PolicyReport.VERSION));
        }
        served = now;
        return now;
    }

    /** Discovery starts afresh, since a CRD may have moved on to another version. */
    private List<String> scan() {
        Checker checker = policy.get();
        List<String> namespaces = settings.namespaces.isEmpty() ? List.of(ClusterView.EVERYWHERE) : settings.namespaces;
        ClusterScan scan = new ClusterScan(checker, new UncachedReads(client));
        ScanResult result = scan.of(namespaces, KubernetesClients.namespaceOf(client));
        metrics.show(result, log.clock().instant());
        return Stream.concat(
                        result.verdict().coverage().notChecked().stream().map(Verdict.Unchecked::reason),
                        new PolicyReports(client).keep(scan, result, namespaces).stream())
                .toList();
    }

    @Override
    public void close() {
        tasks.close();
        server.stop();
        client.close();
    }
}
