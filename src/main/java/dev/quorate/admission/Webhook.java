package dev.quorate.admission;

import dev.quorate.admission.certificates.CertificateSource;
import dev.quorate.admission.certificates.FileCertificates;
import dev.quorate.admission.certificates.ManagedCertificates;
import dev.quorate.kube.Backend;
import dev.quorate.kube.Callers;
import dev.quorate.kube.Clients;
import dev.quorate.kube.Kubernetes;
import dev.quorate.manifest.Source;
import dev.quorate.report.Log;
import dev.quorate.report.PolicyWatch;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running webhook: puts its parts together, and takes them apart in the reverse order. */
public final class Webhook implements AutoCloseable {
    private static final Duration POLICY_PERIOD = Duration.ofSeconds(2);

    /** Where the serving certificate comes from. */
    public sealed interface Tls {}

    public record NoTls() implements Tls {}

    public record TlsFiles(Path certificate, Path key) implements Tls {}

    public record ManagedTls(String secret, String service, String configuration, Duration lifetime) implements Tls {}

    /**
     * How to run.
     *
     * @param failsOpen whether a review that cannot be judged in time is left to the failure policy, and not refused
     * @param namespace its own; by default that of its pod or of the kubeconfig
     * @param policy reads the policy file afresh
     */
    public record Settings(
            String address,
            int port,
            Mode mode,
            boolean failsOpen,
            boolean offline,
            Optional<String> namespace,
            Tls tls,
            Supplier<Source> policy) {}

    private final Settings settings;
    private final Log log;
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private @Nullable KubernetesClient client;
    private volatile boolean leaving;

    public Webhook(Settings settings, PrintWriter out, Clock clock) {
        this.settings = settings;
        this.log = new Log(out, clock);
    }

    /** Returns the port once it listens. It becomes ready later, when its caches are filled. */
    public synchronized int start() {
        Metrics metrics = new Metrics();
        PolicyWatch policy = new PolicyWatch(settings.policy, metrics::policyIsBroken, log, log.clock());
        policy.reload();
        Timer timer = new Timer("policy", true);
        closers.push(timer::cancel);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        policy.reload();
                    }
                },
                POLICY_PERIOD.toMillis(),
                POLICY_PERIOD.toMillis());
        Backend cluster = settings.offline ? Backend.OFFLINE : connect(policy);
        Callers callers = new Callers();
        closers.push(callers::close);
        Server server = new Server(
                new Routes(
                        new Admission(policy, cluster, callers, metrics, log, log.clock()),
                        settings.mode,
                        settings.failsOpen,
                        () -> !leaving && cluster.isReady()),
                settings.address,
                settings.port,
                !(settings.tls instanceof NoTls));
        certificates().ifPresent(source -> {
            closers.push(source::close);
            source.start(server::serve);
        });
        int port = server.start();
        closers.push(server::stop);
        log.info("listening on %s:%d in mode %s".formatted(settings.address, port, settings.mode.label()));
        return port;
    }

    private Backend connect(PolicyWatch policy) {
        Kubernetes cluster = new Kubernetes(client(), policy.get().readers(), namespace(), log::error);
        closers.push(cluster::close);
        return cluster;
    }

    private Optional<CertificateSource> certificates() {
        if (settings.tls instanceof TlsFiles files) {
            return Optional.of(new FileCertificates(files.certificate, files.key, log::info));
        }
        if (settings.tls instanceof ManagedTls managed) {
            var names = new ManagedCertificates.Settings(
                    namespace(), managed.secret, managed.service, managed.configuration, managed.lifetime);
            return Optional.of(new ManagedCertificates(client(), names, log::info));
        }
        return Optional.empty();
    }

    private KubernetesClient client() {
        if (client == null) {
            client = Clients.connect(null);
            closers.push(client::close);
        }
        return client;
    }

    private String namespace() {
        return settings.namespace
                .or(() -> Optional.ofNullable(client().getNamespace()))
                .orElse("default");
    }

    /** Reports not ready, and goes on serving for as long as it takes the API server to stop calling this replica. */
    public void drain(Duration delay) throws InterruptedException {
        leaving = true;
        log.info("shutting down");
        Thread.sleep(delay.toMillis());
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
