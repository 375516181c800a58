package dev.quorate.webhook.http;

import dev.quorate.server.MonitoringRoutes;
import dev.quorate.tls.KeyAndCertificate;
import dev.quorate.webhook.review.WebhookMetrics;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP server, whose certificate can be replaced while it runs. */
public final class WebhookServer {
    private static final int MOST_THREADS = BodySizeClass.totalConcurrency() + 16;
    private static final int FEWEST_THREADS = 8;
    private static final int IDLE_MILLISECONDS = 120_000;
    /** Within a request, such as for a client that does not read its answer. */
    private static final int STALL_MILLISECONDS = 10_000;

    private static final int ACCEPT_QUEUE = 1_024;
    private static final int DRAIN_MILLISECONDS = 10_000;
    /** The key store never leaves memory, so its password protects nothing. */
    private static final String STORE_PASSWORD = "quorate";

    private final WebhookMetrics metrics;
    private final SslContextFactory.Server tls = new SslContextFactory.Server();
    private final Javalin javalin;

    public WebhookServer(Routes routes, String address, int port, boolean secure) {
        this.metrics = routes.handler().metrics();
        this.javalin = new MonitoringRoutes(routes.ready(), metrics::scrape).newServer(config -> {
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, FEWEST_THREADS);
            config.jetty.modifyServer(server -> {
                server.setStopTimeout(DRAIN_MILLISECONDS);
                server.setHandler(new GracefulHandler(new ReviewQueue(routes.authenticator())));
            });
            config.jetty.addConnector((server, http) -> {
                // The API server calls a Service's name, and probes and scrapers call an address.
                http.addCustomizer(new SecureRequestCustomizer(false));
                http.setSendServerVersion(false);
                // It would take 100 KB for each connection.
                http.setHeaderCacheSize(0);
                http.setIdleTimeout(STALL_MILLISECONDS);
                HttpConnectionFactory plain = new HttpConnectionFactory(http);
                plain.addEventListener(new ConnectionLimiter());
                ServerConnector connector = secure
                        ? new ServerConnector(server, new SslConnectionFactory(tls, plain.getProtocol()), plain)
                        : new ServerConnector(server, plain);
                connector.setHost(address);
                connector.setPort(port);
                connector.setAcceptQueueSize(ACCEPT_QUEUE);
                connector.setIdleTimeout(IDLE_MILLISECONDS);
                return connector;
            });
            routes.addTo(config);
        });
    }

    /** Connections that are open keep their old certificate. */
    public synchronized void useCertificate(KeyAndCertificate keyAndCertificate) {
        try {
            tls.reload(factory -> {
                factory.setKeyStore(keyAndCertificate.keyStore(STORE_PASSWORD.toCharArray()));
                factory.setKeyStorePassword(STORE_PASSWORD);
            });
        } catch (Exception e) {
            throw new IllegalStateException("cannot use the certificate: " + e.getMessage(), e);
        }
        metrics.certificateExpires(keyAndCertificate.notAfter());
    }

    /** Returns the port. */
    public int start() {
        return javalin.start().port();
    }

    /**
     * Connections end first, each after its next answer or a second of silence. The API server keeps its own open
     * through the shutdown delay, and once Jetty is stopping it answers them with 503.
     */
    public void stop() {
        for (Connector connector : javalin.jettyServer().server().getConnectors()) {
            connector
                    .shutdown()
                    .completeOnTimeout(null, DRAIN_MILLISECONDS, TimeUnit.MILLISECONDS)
                    .join();
        }
        javalin.stop();
    }
}
