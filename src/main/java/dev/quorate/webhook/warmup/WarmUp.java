package dev.quorate.webhook.warmup;

import dev.quorate.check.Checker;
import dev.quorate.kube.OfflineBackend;
import dev.quorate.kube.WebhookBackend;
import dev.quorate.kube.client.ApiCallLimiter;
import dev.quorate.server.JsonLog;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.webhook.configuration.CallerAuthenticator;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.http.Routes;
import dev.quorate.webhook.http.WebhookServer;
import dev.quorate.webhook.known.KnownEnsembles;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.AdmissionHandler;
import dev.quorate.webhook.review.WebhookMetrics;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A webhook gets too few reviews ever to warm up by itself. So it first sends the samples to a twin of its server on loopback, which runs the
 * same code, and has metrics and a log of its own.
 */
public final class WarmUp {
    private static final Duration LONGEST_REVIEW = Duration.ofSeconds(1);

    /** Each round of the usual reviews is short, and the others take the place of one in so many. */
    private static final int ROUNDS_BETWEEN_OTHERS = 50;

    private final Checker checker;
    private final Clock clock;
    private final SampleReviews samples;
    private final ApiCallLimiter calls;

    /** The samples are said to be in the namespace. */
    public WarmUp(Checker checker, ApiCallLimiter calls, String namespace, Clock clock) {
        this.checker = checker;
        this.calls = calls;
        this.clock = clock;
        this.samples = new SampleReviews(namespace);
    }

    /** Judges a few against the real cluster, which is only read. */
    public void against(WebhookBackend cluster) {
        AdmissionHandler handler = handler(cluster);
        long deadline = System.nanoTime() + LONGEST_REVIEW.toNanos();
        for (byte[] review : samples.usual()) {
            handler.validate(AdmissionRequest.parse(review), EnforcementMode.ENFORCE, CallerTrust.TRUSTED, deadline);
        }
    }

    /** Goes on for this long, or for one round. Returns how many reviews were answered. */
    public int overLoopback(Optional<KeyAndCertificate> certificate, Duration duration) throws IOException {
        long end = System.nanoTime() + duration.toNanos();
        Routes routes = new Routes(
                handler(OfflineBackend.INSTANCE),
                CallerAuthenticator.ALL_TRUSTED,
                EnforcementMode.ENFORCE,
                false,
                () -> true);
        String address = InetAddress.getLoopbackAddress().getHostAddress();
        WebhookServer twin = new WebhookServer(routes, address, 0, certificate.isPresent());
        certificate.ifPresent(twin::useCertificate);
        int port = twin.start();
        try (LoopbackClient client = new LoopbackClient(port, certificate)) {
            List<byte[]> usual = samples.usual();
            List<byte[]> all = samples.all();
            int answered = 0;
            for (int round = 0; round == 0 || System.nanoTime() - end < 0; round++) {
                boolean others = round % ROUNDS_BETWEEN_OTHERS == 0;
                for (byte[] review : others ? all : usual) {
                    client.post("/validate", review);
                    if (others) {
                        client.post("/mutate", review);
                    }
                    answered++;
                }
            }
            return answered;
        } finally {
            twin.stop();
        }
    }

    private AdmissionHandler handler(WebhookBackend cluster) {
        return new AdmissionHandler(
                () -> checker,
                cluster,
                new KnownEnsembles(cluster, clock, (id, failure) -> {}),
                calls,
                new WebhookMetrics(),
                new JsonLog(new PrintWriter(Writer.nullWriter()), clock),
                clock);
    }
}
