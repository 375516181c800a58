package dev.quorate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.quorate.Checks;
import dev.quorate.cli.Workspace.Run;
import dev.quorate.tls.CertificateAuthority;
import dev.quorate.tls.Pem;
import dev.quorate.tls.SslContexts;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** The hook against a server with Argo CD's replies, for the syncs that the suite argocd does not make. */
class HookTest {
    private static final ObjectMapper JSON = new ObjectMapper();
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

    private final CertificateAuthority authority =
            CertificateAuthority.create("test", Instant.now(), Duration.ofDays(1));
    private final Map<String, String> environment = new HashMap<>();
    private final Map<String, Object> replies = new ConcurrentHashMap<>();
    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    HookTest() throws IOException {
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

    @Test
    void refusesAnUnsafeSyncUnlessTheLiveObjectWaivesIt() {
        assertThat(run().status()).isEqualTo(1);
        assertThat(run().out())
                .contains("Judging db at abc", "scale-in-below-quorum  StatefulSet db/kv", "|   replicas: 1");
        live(annotated("quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: why"));
        assertThat(run().status()).isZero();
    }

    @Test
    void aMemberInADeploymentMayRestartButNotBePruned() {
        String member = Checks.fixture("member-deployment");
        live(member);

        target(JOB, member.replace("3.9.4", "3.9.5"));
        assertPasses();

        target(JOB);
        assertDeletes("1 member of an ensemble of 3 voters");
    }

    @Test
    void aRolloutIsJudgedAgainstItsLiveCluster() {
        String cluster = Checks.fixture("cluster").replace("replicas: 3", "replicas: 3\n      serviceVersion: 3.4.42");
        String rollout = "{apiVersion: apps.kubeblocks.io/v1alpha1, kind: Rollout, metadata: {name: next},"
                + " spec: {clusterName: kb, components: [{name: main, serviceVersion: %s, strategy: {inplace: {}}}]}}";
        live(cluster);
        target(JOB, cluster, rollout.formatted("3.6.14"));
        assertThat(run().out()).contains("error  version-path");
        target(JOB, cluster, rollout.formatted("3.5.33"));
        assertThat(run().status()).isZero();
    }

    @Test
    void aComponentThatIsWrittenByHandIsNotPrunedInSilence() {
        live(Checks.fixture("component"));
        target(JOB, Checks.fixture("component"));
        assertThat(run().status()).isZero();
        target(JOB);
        assertThat(run().out()).contains("error  cluster-deletion");
    }

    @Test
    void aSecretThatIsPrunedIsNeverFetched() {
        live(Workspace.THREE, "{apiVersion: v1, kind: Secret, metadata: {name: creds, namespace: db}}");
        // Asking for it would now fail the sync.
        replies.remove("/db/resource/Secret");
        target(JOB, Workspace.THREE);
        assertPasses();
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
    void anObjectOverridesThePruneOptionOfItsApplication() {
        target(JOB);
        request("prune: true, syncOptions: [Prune=false]");
        assertPasses();
        for (String own : List.of("Prune=true", "Prune=confirm", "Prune=confirm,Prune=false")) {
            live(withOptions(own));
            assertDeletes("");
        }
        live(Workspace.THREE);
        request("prune: true, syncOptions: [Prune=confirm]");
        assertDeletes("");
    }

    @Test
    void pruningThatOrphansThePodsOfAStatefulSetPasses() {
        target(JOB);
        request("prune: true, syncOptions: [PrunePropagationPolicy=orphan]");
        assertPasses();
        request("prune: true, syncOptions: [PrunePropagationPolicy=background]");
        assertDeletes("");
    }

    @Test
    void aManifestThatBecomesAHookOutsideTheSyncIsPruned() {
        for (String hook :
                List.of("argocd.argoproj.io/hook: PostDelete", "argocd.argoproj.io/hook: Typo", "helm.sh/hook: test")) {
            target(JOB, annotated(hook));
            assertDeletes("");
        }
        target(JOB, annotated("argocd.argoproj.io/hook: Skip").replace("replicas: 3", "replicas: 1"));
        assertPasses();
        target(JOB);
        for (String hook : List.of("argocd.argoproj.io/hook: Skip", "helm.sh/hook: test")) {
            live(annotated(hook));
            assertPasses();
        }
    }

    @Test
    void anEnsembleThatIsAHookIsDeletedUnlessOnlyItsFailureDeletesIt() {
        for (String hook : List.of(
                "helm.sh/hook: pre-install",
                "argocd.argoproj.io/hook: Sync, argocd.argoproj.io/hook-delete-policy: 'HookFailed,HookSucceeded'")) {
            live(annotated(hook));
            target(JOB, annotated(hook));
            assertDeletes("It is a hook");
        }
        target(JOB, annotated("helm.sh/hook: pre-install, helm.sh/hook-delete-policy: hook-failed"));
        assertPasses();
    }

    @Test
    void pruningACrdDeletesItsEnsembles() {
        String cluster = Checks.fixture("quorumcluster");
        String crd =
                "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: quorumclusters.quorate.dev}}";
        live(cluster, crd);
        target(JOB, cluster, crd);
        assertPasses();
        target(JOB, cluster);
        assertDeletes("prunes its CRD");
        target(JOB);
        assertDeletes("");
    }

    @Test
    void forceAndReplaceComeFromTheSyncTheManifestOrTheLiveObject() {
        Map<String, String> ofSync = Map.of(
                "Force=true", "syncStrategy: {hook: {force: true}}", "Replace=true", "syncOptions: [Replace=true]");
        List<String> places = List.of("sync", "manifest", "live", "nowhere");
        for (String force : places) {
            for (String replace : places) {
                Function<String, Stream<String>> in = place -> Stream.of("Force=true", "Replace=true")
                        .filter(option -> place.equals(option.equals("Force=true") ? force : replace));
                request(in.apply("sync").map(ofSync::get).collect(joining(", ")));
                target(JOB, withOptions(in.apply("manifest").collect(joining(","))));
                live(withOptions(in.apply("live").collect(joining(","))));
                if (force.equals("nowhere") || replace.equals("nowhere")) {
                    assertPasses();
                } else {
                    assertDeletes(Map.of("sync", "--force", "live", "from the live object")
                            .getOrDefault(force, "Remove Force=true"));
                }
            }
        }
    }

    @Test
    void optionsThatHaveAlwaysBeenThereStillDelete() {
        live(withOptions("Force=true,Replace=true"));
        target(JOB, withOptions("Force=true,Replace=true"));
        assertDeletes("from the live object");
    }

    @Test
    void forceAloneDeletesOnlyWhereAClientSideApplyIsRefused() {
        String force = "syncStrategy: {hook: {force: true}}";
        UnaryOperator<String> refused = it -> it.replace("Policy: Parallel", "Policy: OrderedReady");
        request(force);
        target(JOB, Workspace.THREE.replace("memory: 1Gi", "memory: 2Gi"));
        assertPasses();
        target(JOB, refused.apply(Workspace.THREE));
        assertDeletes("podManagementPolicy");
        request(force + ", syncOptions: [ServerSideApply=true]");
        assertThat(run().out()).doesNotContain("cluster-deletion");
        target(JOB, refused.apply(withOptions("ServerSideApply=false")));
        assertDeletes("--force");
        request("syncOptions: [ServerSideApply=true]");
        target(JOB, refused.apply(withOptions("Force=true")));
        assertThat(run().out()).doesNotContain("cluster-deletion");
        request("");
        target(JOB, refused.apply(withOptions("Replace=true")));
        assertThat(run().out()).doesNotContain("cluster-deletion");
        target(JOB, refused.apply(Workspace.THREE));
        live(withOptions("Force=true"));
        assertDeletes("from the live object");
    }

    @Test
    void aWaivedChangeOfIdentityDoesNotCoverTheDeletionThatForceMakesOfIt() {
        String waived = annotated("quorate.dev/waive: identity-change, quorate.dev/waive-reason: why");
        Map<String, String> edits = Map.of(
                "spec.serviceName",
                        waived.replace("serviceName: kv", "serviceName: peers")
                                .replace("Policy: Parallel", "Policy: OrderedReady"),
                "spec.selector", waived.replace("app: kv", "app: store"));
        edits.forEach((field, manifest) -> {
            target(JOB, manifest);
            request("");
            assertThat(run().out()).doesNotContain("cluster-deletion");
            request("syncStrategy: {hook: {force: true}}");
            assertDeletes("refuses the change at " + field);
        });
    }

    @Test
    void pruningWhatAnEnsembleNeedsIsJudged() {
        String map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: db}, data: {A: b}}";
        String user = Workspace.THREE.replace(
                "          args:", "          envFrom: [{configMapRef: {name: settings}}]\n          args:");
        live(user, map);
        target(JOB, user, map);
        assertPasses();
        target(JOB, user);
        assertThat(run().out()).contains("error  missing-dependency");
        request("prune: false");
        assertPasses();
    }

    @Test
    void forceMeansNothingAmongTheOptionsOfASync() {
        target(JOB, Workspace.THREE);
        request("syncOptions: [Force=true, Replace=true]");
        assertPasses();
    }

    @Test
    void anObjectThatIsNotAppliedIsNotMadeAgain() {
        String both = withOptions("Force=true,Replace=true");
        request("syncOptions: [ApplyOutOfSyncOnly=true]");
        live(both.replace("spec:\n  replicas", "status: {replicas: 3}\nspec:\n  revisionHistoryLimit: 10\n  replicas"));
        target(JOB, both);
        assertPasses();
        target(JOB, both.replace("memory: 1Gi", "memory: 2Gi"));
        assertDeletes("makes it again");
    }

    @Test
    void aPolicyThatIsEmptyBrokenOrMissingIsNeverTheDefault(@TempDir Path folder) throws IOException {
        target(JOB, Workspace.THREE);
        Path file = folder.resolve("policy.yaml");
        for (String text :
                List.of("", " \n", "# cut\n", "---\n", "null\n", "rules: [", "rules: {no-such: error}", "\0\0")) {
            Files.writeString(file, text);
            Run run = run("--policy", file.toString(), "--fail-on", "never");
            assertThat(run.status()).as(text).isEqualTo(2);
            assertThat(run.err()).contains("policy.yaml").doesNotContain("internal error");
        }
        for (String unreadable :
                List.of(folder.toString(), folder.resolve("absent").toString(), "")) {
            assertThat(run("--policy", unreadable).status()).as(unreadable).isEqualTo(2);
        }
        Files.writeString(file, "version: 1\n");
        assertThat(run("--policy", file.toString()).status()).isZero();
    }

    @Test
    void whatArgoCdSaysStaysText() {
        String odd = "a\\n::error::b ##[error]c";
        application(APPLICATION.replace("revision: abc", "revision: \"" + odd + "\""));
        live(annotated("quorate.dev/waive: scale-in-below-quorum, quorate.dev/waive-reason: \"" + odd + "\""));
        assertThat(run().out()).contains("Waived: a");
        PipelineLogTest.assertOnlyText(run());
    }

    @Test
    void aTokenNearItsEndIsNoted() {
        target(JOB, Workspace.THREE);
        for (int days : List.of(29, 31)) {
            long end = Checks.CLOCK.instant().plus(Duration.ofDays(days)).getEpochSecond();
            String claims =
                    Base64.getUrlEncoder().withoutPadding().encodeToString(("{\"exp\": " + end + "}").getBytes(UTF_8));
            environment.put("ARGOCD_AUTH_TOKEN", "token." + claims + ".signature");
            Run run = run();
            assertThat(run.status()).isZero();
            assertThat(run.err().contains("expiry is " + Instant.ofEpochSecond(end)))
                    .isEqualTo(days < 30);
        }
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
        target(JOB, withOptions("Force=true,Replace=true").replace("replicas: 3", "replicas: 1"));
        assertThat(run().out()).contains("cluster-deletion", "scale-in-below-quorum");
        target(JOB, withOptions("Force=true,Replace=true"));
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
        assertStops("If the token has expired");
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

    private void assertPasses() {
        Run run = run();
        assertThat(run.status()).as(run.toString()).isZero();
    }

    private void assertDeletes(String cause) {
        Run run = run();
        assertThat(run.status()).as(run.toString()).isEqualTo(1);
        assertThat(run.out()).containsOnlyOnce("  cluster-deletion").contains("error  cluster-deletion", cause);
    }

    private Run run(String... more) {
        String[] arguments = Stream.concat(
                        Stream.of("argocd-hook", "--job", "db/quorate", "--timeout", "5"), Stream.of(more))
                .toArray(String[]::new);
        return new Workspace(Path.of("").toAbsolutePath()).run("", false, environment, arguments);
    }

    private static String withOptions(String options) {
        return annotated("argocd.argoproj.io/sync-options: '" + options + "'");
    }

    private void request(String fields) {
        application(APPLICATION.replace("prune: true", fields));
    }

    private static String annotated(String annotations) {
        return Workspace.THREE.replace("namespace: db}", "namespace: db, annotations: {" + annotations + "}}");
    }

    private void application(String text) {
        replies.put("", Map.of("items", List.of(yaml(text))));
        replies.put("/db", yaml(text));
    }

    /** One of each kind at most. */
    private void live(String... manifests) {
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
