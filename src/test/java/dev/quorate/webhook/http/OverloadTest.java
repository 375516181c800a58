package dev.quorate.webhook.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.FakeCluster;
import dev.quorate.check.Checker;
import dev.quorate.kube.OfflineBackend;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.value.GroupKind;
import dev.quorate.server.JsonLog;
import dev.quorate.standin.Await;
import dev.quorate.webhook.configuration.CallerAuthenticator;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.AdmissionHandler;
import dev.quorate.webhook.review.Reviewer;
import dev.quorate.webhook.review.Reviews;
import dev.quorate.webhook.review.WebhookMetrics;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real server when time runs out: behind a slow API server, with more than it can judge, and with slow clients. */
class OverloadTest extends Reviewer {
    private static final String RENAMED = THREE.replaceAll("image: .*", "image: store:1\n          command: [etcd]");
    private static final String WEB = THREE.replace("name: kv", "name: web").replaceAll("image: .*", "image: nginx");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final CountDownLatch recovery = new CountDownLatch(1);
    private final AtomicInteger judging = new AtomicInteger();
    private final List<Socket> sockets = new ArrayList<>();
    private CallerAuthenticator authenticator = CallerAuthenticator.ALL_TRUSTED;
    private WebhookServer server;
    private int port;

    @AfterEach
    void stop() throws IOException {
        recovery.countDown();
        for (Socket socket : sockets) {
            socket.close();
        }
        server.stop();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withoutTheApiServerAnEnsemblesRequestsWaitAndOthersPass(boolean hangs) throws Exception {
        FakeCluster caches = new FakeCluster().add(RENAMED).add(WEB).run(RENAMED, "a", List.of());
        cluster = new FakeCluster() {
            @Override
            public List<Manifest> cached(GroupKind kind, String namespace) {
                return caches.cached(kind, namespace);
            }

            @Override
            public Optional<Manifest> read(ObjectId id) {
                if (hangs) {
                    awaitRecovery();
                } else if (recovery.getCount() > 0) {
                    throw new KubernetesClientException("etcdserver: leader changed", 500, null);
                }
                return caches.read(id);
            }

            @Override
            public List<Manifest> read(GroupKind kind, String namespace, Map<String, String> labels) {
                return caches.read(kind, namespace, labels);
            }
        };
        start(admission(), false);

        var eviction = post("/validate?timeout=1s", Reviews.eviction("kv-0").body());
        var scale = post(
                "/validate?timeout=1s", Reviews.scale("kv", "{replicas: 1}").body());
        var audited = post(
                "/validate/audit?timeout=1s",
                Reviews.scale("kv", "{replicas: 1}").body());
        var otherScale = post(
                "/validate?timeout=3s", Reviews.scale("web", "{replicas: 1}").body());
        var otherEviction =
                post("/validate?timeout=3s", Reviews.eviction("web-0").body());

        assertThat(List.of(outcome(eviction), outcome(scale), outcome(audited)))
                .containsExactly("429", "429", "HTTP 503");
        assertThat(scale.get().body()).contains("\"uid\":\"u-1\"", "could not judge this request in time");
        assertThat(List.of(outcome(otherScale), outcome(otherEviction))).containsOnly("allowed");
        recovery.countDown();
        assertThat(outcome(
                        post("/validate", Reviews.scale("kv", "{replicas: 1}").body())))
                .isEqualTo("403");
        assertThat(outcome(post("/validate", Reviews.eviction("kv-0").body()))).isEqualTo("allowed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatFindsNoTurnIsShedAndNeverAllowed(boolean failsOpen) throws Exception {
        WebhookMetrics metrics = new WebhookMetrics();
        Supplier<Checker> stuck = () -> {
            judging.incrementAndGet();
            awaitRecovery();
            return checker;
        };
        start(admission(stuck, OfflineBackend.INSTANCE, metrics, new JsonLog(new PrintWriter(log), clock)), failsOpen);
        String unsafe = Reviews.of(THREE, ONE).body();

        var first = Stream.generate(() -> post("/validate?timeout=30s", unsafe))
                .limit(BodySizeClass.SMALL.concurrency)
                .toList();
        Await.until("every turn is taken", () -> judging.get() == BodySizeClass.SMALL.concurrency);
        var surplus = Stream.generate(() -> post("/validate", unsafe))
                .limit(4L * BodySizeClass.SMALL.concurrency)
                .toList();

        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        assertThat(surplus.stream().map(OverloadTest::outcome)).containsOnly(failsOpen ? "HTTP 503" : "429");
        assertThat(metrics.scrape()).contains("quorate_shed_total " + surplus.size());
        recovery.countDown();
        assertThat(first.stream().map(OverloadTest::outcome)).containsOnly("403");
        assertThat(outcome(post("/validate", unsafe))).isEqualTo("403");
    }

    @ParameterizedTest
    @CsvSource({"64, 4", "256, 1"})
    void fewCostlyReviewsAreJudgedAtOnceAndSmallOnesPassThem(int kibibytes, int concurrency) {
        Supplier<Checker> stuckAtFirst = () -> {
            if (judging.incrementAndGet() <= concurrency) {
                awaitRecovery();
            }
            return checker;
        };
        JsonLog events = new JsonLog(new PrintWriter(log), clock);
        start(admission(stuckAtFirst, OfflineBackend.INSTANCE, new WebhookMetrics(), events), false);
        String small = Reviews.of(THREE, ONE).body();
        String costly = small + " ".repeat(kibibytes << 10);

        var first = Stream.generate(() -> post("/validate?timeout=30s", costly))
                .limit(concurrency)
                .toList();
        Await.until("every turn is taken", () -> judging.get() == concurrency);

        assertThat(outcome(post("/validate", costly))).isEqualTo("429");
        assertThat(outcome(post("/validate", small))).isEqualTo("403");
        recovery.countDown();
        assertThat(first.stream().map(OverloadTest::outcome)).containsOnly("403");
    }

    @Test
    void anonymousCallersShareOnePermitAndLeaveTheRestToTheApiServer() {
        Supplier<Checker> stuckAtFirst = () -> {
            if (judging.incrementAndGet() == 1) {
                awaitRecovery();
            }
            return checker;
        };
        authenticator = path -> path.endsWith("/secret") ? CallerTrust.TRUSTED : CallerTrust.ANONYMOUS;
        start(
                admission(
                        stuckAtFirst,
                        OfflineBackend.INSTANCE,
                        new WebhookMetrics(),
                        new JsonLog(new PrintWriter(log), clock)),
                false);
        String unsafe = Reviews.of(THREE, ONE).body();

        var first = post("/validate?timeout=30s", unsafe);
        Await.until("the turn is taken", () -> judging.get() == 1);
        var surplus = Stream.generate(() -> post("/validate", unsafe))
                .limit(2L * BodySizeClass.SMALL.concurrency)
                .toList();

        assertThat(outcome(post("/validate/enforce/secret", unsafe))).isEqualTo("403");
        assertThat(surplus.stream().map(OverloadTest::outcome)).containsOnly("429");
        recovery.countDown();
        assertThat(outcome(first)).isEqualTo("403");
    }

    @Test
    void clientsThatNeverFinishHoldUpNobody() throws Exception {
        start(admission(), false);
        Socket late = open(
                "POST /validate?timeout=1s HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\n{\"request\": {\"uid\": \"u\",");
        assertThat(new String(late.getInputStream().readAllBytes(), UTF_8)).contains("\"code\":429", "came too slowly");

        for (int i = 0; i < 4 * BodySizeClass.SMALL.concurrency; i++) {
            open("POST /validate?timeout=30s HTTP/1.1\r\nHost: a\r\nContent-Length: 8000000\r\n\r\n{");
            open("POST /validate HTTP/1.1\r\nHo");
        }

        assertThat(outcome(post("/validate", Reviews.of(THREE, ONE).body()))).isEqualTo("403");
        assertThat(outcome(post("/validate", Reviews.of(THREE, ONE).body() + " ".repeat(1 << 20))))
                .isEqualTo("403");
    }

    @Test
    void bodiesThatFindNoMemoryAreShedAndGiveBackWhatTheyHad() {
        Supplier<Checker> stuck = () -> {
            judging.incrementAndGet();
            awaitRecovery();
            return checker;
        };
        start(
                admission(
                        stuck, OfflineBackend.INSTANCE, new WebhookMetrics(), new JsonLog(new PrintWriter(log), clock)),
                false);
        String large = Reviews.of(THREE, ONE).body() + " ".repeat(RequestBody.LARGEST - 10_000);
        var first = post("/validate?timeout=30s", large);
        Await.until("the turn is taken", () -> judging.get() == 1);

        var surplus = Stream.generate(() -> post("/validate?timeout=30s", large))
                .limit(6)
                .toList();

        assertThat(surplus.stream().map(OverloadTest::outcome)).containsOnly("429");
        recovery.countDown();
        assertThat(List.of(outcome(first), outcome(post("/validate?timeout=30s", large))))
                .containsOnly("403");
    }

    @Test
    void largeBodiesGiveTheirMemoryBack() {
        start(admission(), false);
        String large = Reviews.of(THREE, ONE).body() + " ".repeat(RequestBody.LARGEST - 10_000);

        assertThat(Stream.generate(() -> outcome(post("/validate?timeout=30s", large)))
                        .limit(6))
                .containsOnly("403");
    }

    private void awaitRecovery() {
        try {
            recovery.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void start(AdmissionHandler admission, boolean failsOpen) {
        server = new WebhookServer(
                new Routes(admission, authenticator, EnforcementMode.ENFORCE, failsOpen, () -> true),
                "127.0.0.1",
                0,
                false);
        port = server.start();
    }

    private Socket open(String sent) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        sockets.add(socket);
        socket.getOutputStream().write(sent.getBytes(UTF_8));
        return socket;
    }

    private HttpResponse<String> get(String path) throws Exception {
        return client.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
    }

    private CompletableFuture<HttpResponse<String>> post(String path, String body) {
        return client.sendAsync(
                request(path).POST(HttpRequest.BodyPublishers.ofString(body)).build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .timeout(Duration.ofMinutes(1));
    }

    private static String outcome(CompletableFuture<HttpResponse<String>> pending) {
        HttpResponse<String> response = pending.join();
        if (response.statusCode() != 200) {
            return "HTTP " + response.statusCode();
        }
        try {
            JsonNode answer = Reviews.JSON.readTree(response.body()).path("response");
            return answer.path("allowed").asBoolean()
                    ? "allowed"
                    : answer.at("/status/code").asText();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
