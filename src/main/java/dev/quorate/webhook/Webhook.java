package dev.quorate.webhook;

import dev.quorate.check.Checker;
import dev.quorate.check.policy.Policy;
import dev.quorate.check.reader.Readers;
import dev.quorate.kube.KubernetesBackend;
import dev.quorate.kube.OfflineBackend;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.kube.client.KubernetesClients;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.profile.EngineProfiles;
import dev.quorate.server.BackgroundTasks;
import dev.quorate.server.JsonLog;
import dev.quorate.server.PolicyReloader;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.webhook.certificates.CertificatePoller;
import dev.quorate.webhook.certificates.CertificateSource;
import dev.quorate.webhook.certificates.FileCertificates;
import dev.quorate.webhook.certificates.ManagedCertificates;
import dev.quorate.webhook.configuration.CallerAuthenticator;
import dev.quorate.webhook.configuration.ConfigurationReconciler;
import dev.quorate.webhook.configuration.ConfigurationReconciler.Phase;
import dev.quorate.webhook.http.Routes;
import dev.quorate.webhook.http.WebhookServer;
import dev.quorate.webhook.known.KnownEnsembles;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.AdmissionHandler;
import dev.quorate.webhook.review.WebhookMetrics;
import dev.quorate.webhook.warmup.WarmUp;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running webhook: puts its parts together, and takes them apart in the reverse order. */
public final class Webhook implements AutoCloseable {
    private static final Duration RELOAD_POLICY_EVERY = Duration.ofSeconds(2);
    private static final Duration FIRST_CERTIFICATE_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration WARM_UP_FOR = Duration.ofSeconds(3);
    /** One for each background task, so that a slow API server holds up only those that need it. */
    private static final int TASK_THREADS = 4;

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
     * @param configuration the name of the webhook configurations to keep paths and guarded objects in
     * @param policy reads the policy file afresh
     */
    public record Settings(
            String address,
            int port,
            EnforcementMode mode,
            boolean failsOpen,
            boolean offline,
            Optional<String> namespace,
            Tls tls,
            Optional<String> configuration,
            Supplier<SourceText> policy) {}

    private final Settings settings;
    private final JsonLog log;
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private @Nullable KubernetesClient client;
    private volatile boolean listening;
    private volatile boolean warm;
    private volatile boolean stopping;
    private volatile Optional<KeyAndCertificate> certificate = Optional.empty();

    public Webhook(Settings settings, PrintWriter out, Clock clock) {
        this.settings = settings;
        this.log = new JsonLog(out, clock);
    }

    /** Returns the port once it listens. It becomes ready later, once it has warmed up, has a policy, and its caches are filled. */
    public synchronized int start() {
        WebhookMetrics metrics = new WebhookMetrics();
        PolicyReloader policy = new PolicyReloader(settings.policy, metrics::policyIsBroken, log);
        policy.reload();
        WebhookBackend backend = settings.offline ? OfflineBackend.INSTANCE : connect(policy);
        ApiCallLimiter apiCalls = new ApiCallLimiter();
        closers.push(apiCalls::close);
        BackgroundTasks tasks = new BackgroundTasks(TASK_THREADS, log::error);
        closers.push(tasks::close);
        tasks.repeat("reading the policy", RELOAD_POLICY_EVERY, RELOAD_POLICY_EVERY, policy::reload);
        KnownEnsembles known = new KnownEnsembles(
                backend,
                log.clock(),
                (id, failure) -> log.error("cannot tell what %s depends on: %s".formatted(id, failure)));
        Optional<ConfigurationReconciler> reconciler = settings.configuration.map(name -> new ConfigurationReconciler(
                KubernetesClients.withoutRetries(client(), ApiCallLimiter.LONGEST_CALL),
                namespace(),
                name,
                known::snapshot,
                log));
        BooleanSupplier canJudge = () -> policy.isLoaded() && backend.isReady();
        BooleanSupplier ready = () -> listening
                && warm
                && !stopping
                && canJudge.getAsBoolean()
                && reconciler.map(ConfigurationReconciler::isSettled).orElse(true);
        reconciler.ifPresent(it -> {
            metrics.watchUnguarded(it::namesLeftOut);
            tasks.repeat("looking for ensembles", Duration.ZERO, ConfigurationReconciler.TICK, () -> {
                if (canJudge.getAsBoolean()) {
                    known.refresh(policy.get());
                }
            });
            tasks.repeat(
                    "keeping the configurations",
                    Duration.ZERO,
                    ConfigurationReconciler.TICK,
                    () -> it.tick(stopping ? Phase.STOPPING : ready.getAsBoolean() ? Phase.READY : Phase.STARTING));
        });
        Routes routes = new Routes(
                new AdmissionHandler(policy, backend, known, apiCalls, metrics, log, log.clock()),
                reconciler.<CallerAuthenticator>map(it -> it).orElse(CallerAuthenticator.ALL_TRUSTED),
                settings.mode,
                settings.failsOpen,
                ready);
        WebhookServer server =
                new WebhookServer(routes, settings.address, settings.port, !(settings.tls instanceof NoTls));
        certificates().ifPresent(source -> {
            CertificatePoller poller = new CertificatePoller(source, log::info);
            closers.push(poller::close);
            Consumer<KeyAndCertificate> serve = server::useCertificate;
            poller.start(serve.andThen(it -> certificate = Optional.of(it)), FIRST_CERTIFICATE_TIMEOUT);
        });
        int port = server.start();
        listening = true;
        closers.push(server::stop);
        log.info("listening on %s:%d in mode %s".formatted(settings.address, port, settings.mode.label()));
        WarmUp warmUp = new WarmUp(
                policy.isLoaded() ? policy.get() : new Checker(Policy.standard(), log.clock()),
                apiCalls,
                settings.offline ? "default" : namespace(),
                log.clock());
        tasks.once(() -> warmUp(warmUp, backend));
        return port;
    }

    /** A webhook that fails at this is only slower. */
    private void warmUp(WarmUp warmUp, WebhookBackend backend) {
        try {
            int reviews = warmUp.overLoopback(certificate, WARM_UP_FOR);
            if (backend.isReady()) {
                warmUp.against(backend);
            }
            log.info("warmed up on %d samples".formatted(reviews));
        } catch (IOException | RuntimeException e) {
            log.info("cut its warm-up short: " + e);
        } finally {
            warm = true;
        }
    }

    private WebhookBackend connect(PolicyReloader policy) {
        Readers builtIn = new Readers(EngineProfiles.builtIn(), false);
        KubernetesBackend backend = new KubernetesBackend(
                client(), () -> policy.isLoaded() ? policy.get().readers() : builtIn, namespace(), log::error);
        closers.push(backend::close);
        return backend;
    }

    private Optional<CertificateSource> certificates() {
        if (settings.tls instanceof TlsFiles files) {
            return Optional.of(new FileCertificates(files.certificate, files.key, log::info));
        }
        if (settings.tls instanceof ManagedTls managed) {
            var certificates = new ManagedCertificates(
                    namespace(), managed.secret, managed.service, managed.configuration, managed.lifetime);
            return Optional.of(certificates.source(client(), log::info));
        }
        return Optional.empty();
    }

    private KubernetesClient client() {
        if (client == null) {
            client = KubernetesClients.connect(null);
            closers.push(client::close);
        }
        return client;
    }

    private String namespace() {
        return settings.namespace.orElseGet(() -> KubernetesClients.namespaceOf(client()));
    }

    /** Reports not ready, and goes on serving for as long as it takes the API server to stop calling this replica. */
    public void drain(Duration delay) throws InterruptedException {
        stopping = true;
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
