package dev.quorate.webhook.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.FakeCluster;
import dev.quorate.check.finding.Finding;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.server.JsonLog;
import dev.quorate.server.PolicyReloader;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.SslContexts;
import dev.quorate.webhook.configuration.CallerAuthenticator;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.Reviewer;
import dev.quorate.webhook.review.Reviews;
import dev.quorate.webhook.review.WebhookMetrics;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real server, over TLS on loopback. */
class WebhookServerTest {
    private static final String THREE = Checks.fixture("etcd");
    private static final String ONE = THREE.replace("replicas: 3", "replicas: 1");
    private static final String SECRET = "/5ec7e7";
    private static final Duration DAY = Duration.ofDays(1);

    private final StringWriter lines = new StringWriter();
    private final WebhookMetrics metrics = new WebhookMetrics();
    private final JsonLog log = new JsonLog(new PrintWriter(lines), Checks.CLOCK);
    private volatile String policyText = "version: 1";
    private volatile CallerTrust onDocumentedPaths = CallerTrust.TRUSTED;
    private volatile boolean ready;
    private volatile PolicyReloader policy =
            new PolicyReloader(() -> SourceText.of("policy.yaml", policyText), metrics::policyIsBroken, log);
    private WebhookServer server;
    private int port;
    private HttpClient client;

    @BeforeEach
    void start() throws Exception {
        FakeCluster unreachable = new FakeCluster() {
            @Override
            public Optional<Manifest> read(ObjectId id) {
                if (id.name().equals("slow")) {
                    throw new ClusterUnavailableException("the API server is slow");
                }
                if (id.kind().equals("Namespace")) {
                    return super.read(id);
                }
                throw new IllegalStateException("the API server is away");
            }
        }.add("{apiVersion: v1, kind: Namespace, metadata: {name: db, labels: {quorate.dev/mode: warn}}}")
                .add(THREE.replace("{name: kv, namespace: db}", "{name: slow, namespace: unlabelled}"));
        policy.reload();
        server = new WebhookServer(
                new Routes(
                        Reviewer.admission(() -> policy.get(), unreachable, metrics, log),
                        path -> path.endsWith(SECRET)
                                ? CallerTrust.TRUSTED
                                : path.matches("/[a-z]+(/[a-z]+)?") ? onDocumentedPaths : CallerTrust.ANONYMOUS,
                        EnforcementMode.ENFORCE,
                        false,
                        () -> ready),
                "127.0.0.1",
                0,
                true);
        client = serveNewCertificate();
        port = server.start();
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    @Test
    void answersAReviewWithWhatLintSays() throws Exception {
        Finding linted = Checks.check(THREE, ONE).findings().get(0);
        JsonNode answer = Reviews.JSON.readTree(
                post("/validate?timeout=10s", Reviews.of(THREE, ONE).body()).body());

        assertThat(answer.path("apiVersion").asText()).isEqualTo("admission.k8s.io/v1");
        assertThat(answer.at("/response/uid").asText()).isEqualTo("u-1");
        assertThat(answer.at("/response/allowed").asBoolean(true)).isFalse();
        assertThat(answer.at("/response/status/message").asText())
                .contains(linted.rule(), linted.message(), linted.remedy());
        assertThat(isAllowed("/validate/audit", Reviews.of(THREE, ONE).body())).isTrue();
        assertThat(get("/metrics").body())
                .contains(
                        "quorate_reviews_total{mode=\"enforce\",route=\"validate\",verdict=\"refused\"} 1",
                        "rule=\"scale-in-below-quorum\"",
                        "quorate_review_seconds_bucket")
                .containsPattern("quorate_certificate_expiry_timestamp_seconds [1-9]");
    }

    @Test
    void keepsServingThroughBadInputAndFailures() throws Exception {
        String unknown = Reviews.of(null, "{apiVersion: a/v1, kind: B, metadata: {name: c}, data: FILL}")
                .body();
        for (String body :
                List.of("", "{", "[]", "{\"kind\": \"Pod\"}", "[".repeat(9999), unknown.replace("u-1", ""))) {
            HttpResponse<String> response = post("/validate", body);
            assertThat(response.statusCode()).isEqualTo(400);
            assertThat(response.body()).startsWith("This is not an AdmissionReview");
        }
        String largest = unknown.replace("FILL", "x".repeat(RequestBody.LARGEST - unknown.length() + "FILL".length()));
        assertThat(isAllowed("/validate", largest)).isTrue();
        assertThat(send(request("/validate")
                                .POST(BodyPublishers.ofInputStream(
                                        () -> new ByteArrayInputStream(new byte[RequestBody.LARGEST + 1]))))
                        .statusCode())
                .isEqualTo(413);
        assertThat(post("/mutate", largest + " ").statusCode()).isEqualTo(413);

        assertThat(post("/validate", Reviews.scale("kv", "{}").body()).statusCode())
                .isEqualTo(500);
        assertThat(lines.toString()).contains("the API server is away");
        assertThat(get("/metrics").body()).contains("quorate_errors_total 1");
        assertThat(isAllowed("/mutate", unknown)).isTrue();
    }

    @Test
    void isAliveBeforeItIsReady() throws Exception {
        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        assertThat(get("/readyz").statusCode()).isEqualTo(503);
        ready = true;
        assertThat(get("/readyz").statusCode()).isEqualTo(200);
    }

    @Test
    void aBrokenPolicyLeavesTheLastGoodOneInForce() throws Exception {
        policyText = "rules: {scale-in-below-quorum: warning}";
        policy.reload();
        policyText = "rules: {scale-in: off}";
        policy.reload();
        policy.reload();

        assertThat(isAllowed("/validate", Reviews.of(THREE, ONE).body())).isTrue();
        assertThat(lines.toString()).containsOnlyOnce("the last good one stays in force: policy.yaml:1:9");
        assertThat(get("/metrics").body()).contains("quorate_policy_broken 1");
        policyText = "version: 1";
        policy.reload();
        assertThat(isAllowed("/validate", Reviews.of(THREE, ONE).body())).isFalse();
        assertThat(get("/metrics").body()).contains("quorate_policy_broken 0");
    }

    @Test
    void aPolicyThatIsBrokenAtTheStartLetsNothingPassUntilItIsMended() throws Exception {
        String safe = Reviews.of(THREE, THREE).body();
        policyText = "rules: {scale-in: off}";
        policy = new PolicyReloader(() -> SourceText.of("policy.yaml", policyText), metrics::policyIsBroken, log);
        policy.reload();

        assertThat(policy.isLoaded()).isFalse();
        assertThat(post("/validate", safe).body()).contains("\"allowed\":false", "its policy is broken");
        assertThat(post("/validate/warn", safe).statusCode()).isEqualTo(503);
        assertThat(lines.toString()).contains("nothing is judged until it is mended: policy.yaml:1:9");
        policyText = "version: 1";
        policy.reload();
        assertThat(isAllowed("/validate", safe)).isTrue();
    }

    @Test
    void onlyASecretPathReachesTheClusterAndItIsNeverLogged() throws Exception {
        String scale = Reviews.scale("kv", "{}").body();
        onDocumentedPaths = CallerTrust.ANONYMOUS;

        assertThat(post("/validate/enforce", scale).body()).contains("\"allowed\":true", "not checked");
        assertThat(post("/validate/enforce/0a1b", scale).statusCode()).isEqualTo(404);
        assertThat(post("/", scale).statusCode()).isEqualTo(404);
        assertThat(post("/validate/enforce" + SECRET + "?timeout=10s", scale).statusCode())
                .isEqualTo(500);
        assertThat(lines + get("/metrics").body())
                .contains("the API server is away", "quorate_anonymous_reviews_total 1")
                .doesNotContain(SECRET);
    }

    @Test
    void oneRouteTakesItsModeFromTheNamespace() throws Exception {
        String path = CallerAuthenticator.BY_NAMESPACE + SECRET;
        String unsafe = Reviews.of(THREE, ONE).body();

        assertThat(post(path, unsafe).body()).contains("\"allowed\":true", "Quorate would refuse this");
        assertThat(isAllowed(path, unsafe.replace("\"db\"", "\"unlabelled\""))).isFalse();
    }

    @Test
    void thatRouteRefusesWhatItCannotJudgeOnceTheModeIsKnownToBeEnforce() throws Exception {
        String path = CallerAuthenticator.BY_NAMESPACE + SECRET;
        String deletion = Reviews.podDeletion("slow-0").body();

        assertThat(post(path, deletion.replace("\"db\"", "\"unlabelled\"")).body())
                .contains("\"code\":429");
        assertThat(post(path, deletion.replace("\"db\"", "\"slow\"")).statusCode())
                .isEqualTo(503);
    }

    @Test
    void aNewCertificateIsServedWithoutARestart() throws Exception {
        client = serveNewCertificate();

        assertThat(get("/healthz").statusCode()).isEqualTo(200);
    }

    /** Returns a client that trusts nothing else. */
    private HttpClient serveNewCertificate() throws Exception {
        Instant now = Instant.now();
        var keyAndCertificate = CertificateAuthority.create("test", now, DAY).issue(List.of("localhost"), now, DAY);
        server.useCertificate(keyAndCertificate);
        SSLContext context = SslContexts.trusting(keyAndCertificate.chain());
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(context)
                .build();
    }

    private boolean isAllowed(String path, String body) throws Exception {
        return Reviews.JSON
                .readTree(post(path, body).body())
                .at("/response/allowed")
                .booleanValue();
    }

    private HttpResponse<String> get(String path) throws Exception {
        return send(request(path));
    }

    private HttpResponse<String> post(String path, String body) throws Exception {
        return send(request(path).POST(BodyPublishers.ofString(body)));
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("https://localhost:" + port + path));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
