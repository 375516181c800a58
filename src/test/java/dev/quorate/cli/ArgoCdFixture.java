package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.Pem;
import dev.quorate.tls.SslContexts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.yaml.snakeyaml.Yaml;

/** A server with Argo CD's replies, and the hook that calls it. */
abstract class ArgoCdFixture {
    private static final ObjectMapper JSON = new ObjectMapper();
    static final String APPLICATION = """
            metadata: {name: db, namespace: argocd}
            spec: {project: p, destination: {namespace: db}, source: {repoURL: r, path: a}}
            status:
              operationState:
                phase: Running
                startedAt: then
                operation: {sync: {prune: true}}
                syncResult:
                  revision: abc
                  source: {repoURL: r, path: a, targetRevision: abc}
                  resources: [{group: batch, kind: Job, namespace: db, name: quorate, hookType: PreSync, hookPhase: Running}]
            """;
    static final String JOB = "{apiVersion: batch/v1, kind: Job, metadata: {name: quorate}}";

    private final CertificateAuthority authority =
            CertificateAuthority.create("test", Instant.now(), Duration.ofDays(1));
    final Map<String, String> environment = new HashMap<>();
    final Map<String, Object> replies = new ConcurrentHashMap<>();
    final HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    ArgoCdFixture() throws IOException {
        server.setHttpsConfigurator(new HttpsConfigurator(SslContexts.of(
                Optional.of(authority.issue(List.of("localhost"), Instant.now(), Duration.ofDays(1))), List.of())));
        server.createContext("/api/v1/applications", exchange -> {
            String path = exchange.getRequestURI().getPath().substring("/api/v1/applications".length());
            String kind = exchange.getRequestURI().toString().replaceFirst(".*&kind=(\\w+).*", "/$1");
            Object reply = replies.get(path.equals("/db/resource") ? path + kind : path);
            boolean allowed =
                    exchange.getRequestHeaders().getFirst("Authorization").startsWith("Bearer token");
            exchange.sendResponseHeaders(!allowed ? 401 : reply == null ? 500 : 200, 0);
            JSON.writeValue(
                    exchange.getResponseBody(), allowed && reply != null ? reply : Map.of("message", "it went wrong"));
        });
        server.start();
        environment.putAll(Map.of(
                "ARGOCD_SERVER",
                "localhost:" + server.getAddress().getPort(),
                "ARGOCD_AUTH_TOKEN",
                "token\n",
                "ARGOCD_CA",
                Pem.write(List.of(authority.certificate()))));
        application(APPLICATION);
        live(Workspace.THREE);
        target(JOB, Workspace.ONE);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    void assertStops(String cause) {
        Run run = run();
        assertThat(run.status()).as(run.toString()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }

    void assertPasses() {
        Run run = run();
        assertThat(run.status()).as(run.toString()).isZero();
    }

    void assertDeletes(String cause) {
        Run run = run();
        assertThat(run.status()).as(run.toString()).isEqualTo(1);
        assertThat(run.out()).containsOnlyOnce("  cluster-deletion").contains("error  cluster-deletion", cause);
    }

    Run run(String... more) {
        String[] arguments = Stream.concat(
                        Stream.of("argocd-hook", "--job", "db/quorate", "--timeout", "5"), Stream.of(more))
                .toArray(String[]::new);
        return new Workspace(Path.of("").toAbsolutePath()).run("", false, environment, arguments);
    }

    static String withOptions(String options) {
        return annotated("argocd.argoproj.io/sync-options: '" + options + "'");
    }

    void request(String fields) {
        application(APPLICATION.replace("prune: true", fields));
    }

    static String annotated(String annotations) {
        return Workspace.THREE.replace("namespace: db}", "namespace: db, annotations: {" + annotations + "}}");
    }

    void application(String text) {
        replies.put("", Map.of("items", List.of(yaml(text))));
        replies.put("/db", yaml(text));
    }

    /** One of each kind at most. */
    void live(String... manifests) {
        List<Object> references = new ArrayList<>();
        for (String manifest : manifests) {
            JsonNode object = JSON.valueToTree(yaml(manifest));
            String[] api = object.path("apiVersion").asText().split("/", -1);
            references.add(Map.of(
                    "group",
                    api.length == 1 ? "" : api[0],
                    "version",
                    api[api.length - 1],
                    "kind",
                    object.path("kind"),
                    "namespace",
                    object.at("/metadata/namespace").asText(),
                    "name",
                    object.at("/metadata/name"),
                    "uid",
                    "u"));
            replies.put("/db/resource/" + object.path("kind").asText(), Map.of("manifest", object.toString()));
        }
        replies.put("/db/resource-tree", Map.of("nodes", references));
        replies.put("/db/managed-resources", Map.of("items", references));
    }

    void target(String... manifests) {
        replies.put(
                "/db/manifests",
                Map.of(
                        "manifests",
                        Stream.of(manifests)
                                .map(it -> JSON.valueToTree(yaml(it)).toString())
                                .toList()));
    }

    static Object yaml(String text) {
        return new Yaml().load(text);
    }
}
