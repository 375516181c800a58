package dev.quorate.admission;

import dev.quorate.tls.Identity;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The routes, on Javalin. */
final class Server {
    /** A review carries two objects of up to 3 MiB each. */
    static final int LARGEST_BODY = 8 << 20;

    private static final int USUAL_BODY = 128 << 10;
    private static final int LARGE_WAIT_SECONDS = 8;
    private static final int MOST_THREADS = 48;
    private static final int FEWEST_THREADS = 8;
    private static final int IDLE_MILLISECONDS = 120_000;
    private static final int DRAIN_MILLISECONDS = 10_000;
    /** The key store never leaves memory, so its password protects nothing. */
    private static final String STORE_PASSWORD = "quorate";

    private final Admission admission;
    private final Mode standard;
    private final BooleanSupplier ready;
    private final SslContextFactory.Server tls = new SslContextFactory.Server();
    private final Semaphore largeBodies = new Semaphore(1, true);
    private final Javalin javalin;

    Server(Admission admission, Mode standard, BooleanSupplier ready, String address, int port, boolean secure) {
        this.admission = admission;
        this.standard = standard;
        this.ready = ready;
        this.javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, FEWEST_THREADS);
            config.jetty.modifyServer(server -> {
                server.setStopTimeout(DRAIN_MILLISECONDS);
                server.setHandler(new GracefulHandler());
            });
            config.jetty.addConnector((server, http) -> {
                // The API server calls a Service's name, and probes and scrapers call an address.
                http.addCustomizer(new SecureRequestCustomizer(false));
                http.setSendServerVersion(false);
                HttpConnectionFactory plain = new HttpConnectionFactory(http);
                ServerConnector connector = secure
                        ? new ServerConnector(server, new SslConnectionFactory(tls, plain.getProtocol()), plain)
                        : new ServerConnector(server, plain);
                connector.setHost(address);
                connector.setPort(port);
                connector.setIdleTimeout(IDLE_MILLISECONDS);
                return connector;
            });
            routes(config);
        });
    }

    private void routes(JavalinConfig config) {
        config.routes.post("/validate", http -> review(http, standard, admission::validate));
        config.routes.post("/mutate", http -> review(http, standard, admission::mutate));
        for (Mode mode : Mode.values()) {
            config.routes.post("/validate/" + mode.label(), http -> review(http, mode, admission::validate));
            config.routes.post("/mutate/" + mode.label(), http -> review(http, mode, admission::mutate));
        }
        config.routes.get("/healthz", http -> http.result("ok\n"));
        config.routes.get("/readyz", http -> {
            boolean serving = ready.getAsBoolean();
            http.status(serving ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                    .result(serving ? "ok\n" : "not ready\n");
        });
        config.routes.get(
                "/metrics",
                http -> http.contentType("text/plain; version=0.0.4")
                        .result(admission.metrics().scrape()));
    }

    /** A large body takes many times its size in memory, so those are read one at a time. */
    private void review(Context http, Mode mode, BiFunction<Request, Mode, Answer> answerer)
            throws IOException, InterruptedException {
        InputStream in = http.req().getInputStream();
        long declared = http.req().getContentLengthLong();
        byte[] start = in.readNBytes(declared < 0 || declared > USUAL_BODY ? USUAL_BODY + 1 : (int) declared);
        if (start.length <= USUAL_BODY) {
            answer(http, start, mode, answerer);
            return;
        }
        if (declared <= LARGEST_BODY && !largeBodies.tryAcquire(LARGE_WAIT_SECONDS, TimeUnit.SECONDS)) {
            admission.metrics().failed();
            admission.log().error("a large review waited too long for its turn");
            http.status(HttpStatus.SERVICE_UNAVAILABLE).result("Quorate is busy with other large reviews.\n");
            return;
        }
        if (declared <= LARGEST_BODY) {
            try {
                byte[] body = new SequenceInputStream(new ByteArrayInputStream(start), in).readNBytes(LARGEST_BODY + 1);
                if (body.length <= LARGEST_BODY) {
                    answer(http, body, mode, answerer);
                    return;
                }
            } finally {
                largeBodies.release();
            }
        }
        discard(in);
        http.status(HttpStatus.CONTENT_TOO_LARGE).result("A review is limited to 8 MiB.\n");
    }

    /** A failure is a 500, which leaves the decision to the webhook's failure policy. */
    private void answer(Context http, byte[] body, Mode mode, BiFunction<Request, Mode, Answer> answerer)
            throws IOException {
        try {
            byte[] answer = answerer.apply(Request.parse(body), mode).json();
            http.res().setContentType("application/json");
            http.res().setContentLength(answer.length);
            http.res().getOutputStream().write(answer);
        } catch (BadReviewException e) {
            http.status(HttpStatus.BAD_REQUEST).result(e.getMessage() + "\n");
        } catch (RuntimeException | StackOverflowError e) {
            admission.metrics().failed();
            admission.log().write("error", "a review failed: " + e, Map.of("route", http.path()));
            http.status(HttpStatus.INTERNAL_SERVER_ERROR)
                    .result("Quorate could not judge this request; its log says why.\n");
        }
    }

    /** A client that is cut off while it is still sending never reads the answer. */
    private static void discard(InputStream in) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long left = 4L * LARGEST_BODY;
        for (int read = 0; read >= 0 && left > 0; read = in.read(buffer)) {
            left -= read;
        }
    }

    /** Connections that are open keep their old certificate. */
    synchronized void serve(Identity identity) {
        try {
            tls.reload(factory -> {
                factory.setKeyStore(identity.keyStore(STORE_PASSWORD.toCharArray()));
                factory.setKeyStorePassword(STORE_PASSWORD);
            });
        } catch (Exception e) {
            throw new IllegalStateException("cannot use the certificate: " + e.getMessage(), e);
        }
        admission.metrics().certificateExpires(identity.notAfter());
    }

    /** Returns the port. */
    int start() {
        return javalin.start().port();
    }

    /**
     * Connections end first, each after its next answer or a second of silence. The API server keeps its own open
     * through the shutdown delay, and once Jetty is stopping it answers them with 503.
     */
    void stop() {
        for (Connector connector : javalin.jettyServer().server().getConnectors()) {
            connector
                    .shutdown()
                    .completeOnTimeout(null, DRAIN_MILLISECONDS, TimeUnit.MILLISECONDS)
                    .join();
        }
        javalin.stop();
    }
}
