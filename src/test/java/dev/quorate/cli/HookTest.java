package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.tls.Authority;
import dev.quorate.tls.Contexts;
import dev.quorate.tls.Pem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** The hook against a server with Argo CD's replies, for the syncs that the suite argocd does not make. */
class HookTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String KV = "{group: apps, version: v1, kind: StatefulSet, namespace: db, name: kv, uid: u}";
    private static final String APPLICATION = """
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
    private static final String JOB = "{apiVersion: batch/v1, kind: Job, metadata: {name: quorate}}";

    private final Authority authority = Authority.create("test", Instant.now(), Duration.ofDays(1));
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Object> replies = new ConcurrentHashMap<>();
    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    HookTest() throws IOException {
        server.setHttpsConfigurator(new HttpsConfigurator(Contexts.of(
                Optional.of(authority.issue(List.of("localhost"), Instant.now(), Duration.ofDays(1))), List.of())));
        server.createContext("/api/v1/applications", exchange -> {
            Object reply = replies.get(exchange.getRequestURI().getPath().substring("/api/v1/applications".length()));
            boolean allowed = "Bearer token".equals(exchange.getRequestHeaders().getFirst("Authorization"));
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
        replies.put("/db/resource-tree", yaml("{nodes: [" + KV + "]}"));
        replies.put("/db/managed-resources", yaml("{items: [" + KV + "]}"));
        live(Workspace.THREE);
        target(JOB, Workspace.ONE);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void refusesAnUnsafeSyncUnlessTheLiveObjectWaivesIt() {
        assertThat(run().status()).isEqualTo(1);
        assertThat(run().out())
                .contains("Judging db at abc", "scale-in-below-quorum  StatefulSet db/kv", "|   replicas: 1");
        live(annotated("quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: why"));
        assertThat(run().status()).isZero();
    }

    @Test
    void onlyWhatIsReallyPrunedIsDeleted() {
        target(JOB);
        assertThat(run().out()).contains("cluster-deletion");
        application(APPLICATION.replace("prune: true", "prune: false"));
        assertThat(run().status()).isZero();
        application(APPLICATION);
        live(annotated("argocd.argoproj.io/sync-options: 'A=b, Prune=false'"));
        assertThat(run().status()).isZero();
    }

    @Test
    void aFieldThatTheSyncLeavesAloneIsNoChange() {
        String ignoring = APPLICATION.replace(
                "project: p,",
                "project: p, ignoreDifferences: [{group: apps, kind: StatefulSet, jsonPointers: [/spec/replicas]}],");
        application(ignoring);
        assertThat(run().status()).isEqualTo(1);
        application(ignoring.replace("prune: true", "syncOptions: [RespectIgnoreDifferences=true]"));
        assertThat(run().status()).isZero();
    }

    @Test
    void anEnsembleThatIsAHookOrIsMadeAgainIsStillJudged() {
        for (String hook : List.of("argocd.argoproj.io/hook: Sync", "helm.sh/hook: crd-install")) {
            target(JOB, annotated(hook).replace("replicas: 3", "replicas: 1"));
            assertThat(run().out()).as(hook).contains("scale-in-below-quorum");
        }
        target(JOB, annotated("argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"));
        assertThat(run().out()).contains("error  cluster-deletion");
    }

    @Test
    void aFieldOfAnIgnoredManagerIsNoChange() {
        live(Workspace.THREE.replace(
                "namespace: db}",
                "namespace: db, managedFields: [{manager: scaler, fieldsV1: {'f:spec': {'f:replicas': {}}}}]}"));
        application(APPLICATION
                .replace(
                        "project: p,",
                        "project: p, ignoreDifferences: [{group: '*', kind: '*', managedFieldsManagers: [scaler]}],")
                .replace("prune: true", "syncOptions: [RespectIgnoreDifferences=true]"));
        assertThat(run().status()).isZero();
    }

    @Test
    void everyErrorOfItsOwnStopsTheSync() {
        target(JOB, Workspace.THREE);
        assertThat(run().status()).isZero();
        for (String path : List.copyOf(replies.keySet())) {
            Object usual = replies.remove(path);
            assertStops("it went wrong");
            replies.put(path, usual);
        }
        replies.put("/db", yaml(APPLICATION.replace("revision: abc", "revision: def")));
        assertStops("changed while it was judged");
        application(APPLICATION.replace("prune: true", "manifests: [x]"));
        assertStops("local manifests");
        application(APPLICATION.replace("path: a, targetRevision", "path: b, targetRevision"));
        assertStops("other sources");
        application(APPLICATION.replace("name: quorate", "name: other"));
        assertStops("no Application that the token may read");
        environment.put("ARGOCD_AUTH_TOKEN", "wrong");
        assertStops("answers 401");
        environment.remove("ARGOCD_CA");
        assertStops("cannot verify");
        server.stop(0);
        assertStops("cannot reach");
        environment.put("ARGOCD_SERVER", "http://localhost:1");
        assertStops("unencrypted");
    }

    private void assertStops(String cause) {
        Run run = run();
        assertThat(run.status()).as(run.toString()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }

    private Run run() {
        return new Workspace(Path.of("").toAbsolutePath())
                .run("", false, environment, "argocd-hook", "--job", "db/quorate", "--timeout", "5");
    }

    private static String annotated(String annotations) {
        return Workspace.THREE.replace("namespace: db}", "namespace: db, annotations: {" + annotations + "}}");
    }

    private void application(String text) {
        replies.put("", Map.of("items", List.of(yaml(text))));
        replies.put("/db", yaml(text));
    }

    private void live(String manifest) {
        replies.put(
                "/db/resource",
                Map.of("manifest", JSON.valueToTree(yaml(manifest)).toString()));
    }

    private void target(String... manifests) {
        replies.put(
                "/db/manifests",
                Map.of(
                        "manifests",
                        Stream.of(manifests)
                                .map(it -> JSON.valueToTree(yaml(it)).toString())
                                .toList()));
    }

    private static Object yaml(String text) {
        return new Yaml().load(text);
    }
}
