package dev.quorate.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.FakeApiServer;
import dev.quorate.check.rule.catalogue.RuleCatalogue;
import dev.quorate.cli.Workspace;
import dev.quorate.manifest.SourceText;
import dev.quorate.standin.Await;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scanner, against an API server on loopback. */
class ScannerProcessTest {
    private static final String REPORT = "db/quorate-statefulset-kv";

    private final FakeApiServer cluster;
    private final StringWriter log = new StringWriter();
    private final HttpClient http = HttpClient.newHttpClient();
    private volatile String policy = "version: 1";
    private ScannerProcess scanner;
    private int port;

    ScannerProcessTest(@TempDir Path folder) throws IOException {
        cluster = new FakeApiServer(folder);
        cluster.add(Workspace.THREE);
        cluster.run("db", "kv", true, true, true);
        scanner = start();
    }

    @AfterEach
    void stop() {
        scanner.close();
        cluster.close();
    }

    @Test
    void itWaitsForTheCrdAndThenWritesOnlyWhatChanges() throws Exception {
        Await.until("it is idle", () -> log.toString().contains("idle until"));
        assertThat(cluster.requests).allMatch(it -> it.contains("wgpolicyk8s.io"));

        cluster.serve(FakeApiServer.REPORTS);
        awaitScans();
        assertThat(report().at("/metadata/ownerReferences/0/uid").asText()).isEqualTo("uid-kv");
        assertThat(report().at("/summary/pass").asInt()).isEqualTo(RuleCatalogue.ALL.size());
        assertThat(metrics()).containsPattern("quorate_ensemble_failures_survived\\{.*name=\"kv\".*} 1.0");

        scanner.close();
        scanner = start();
        awaitScans();
        assertThat(cluster.writes()).hasSize(1);

        cluster.run("db", "kv", false);
        awaitScans();
        assertThat(resultOf("live-quorum")).containsExactly("warn");
        assertThat(metrics())
                .containsPattern("quorate_ensemble_failures_survived\\{.*name=\"kv\".*} 0.0")
                .containsPattern("quorate_ensemble_has_quorum\\{.*name=\"kv\".*} 1.0");
        assertThat(cluster.writes()).hasSize(2);

        cluster.run("db", "kv", false, false);
        awaitScans();
        assertThat(metrics()).containsPattern("quorate_ensemble_has_quorum\\{.*name=\"kv\".*} 0.0");

        cluster.add(Workspace.THREE.replace(
                "db}", "db, annotations: {quorate.dev/engine: none, quorate.dev/waive-reason: no}}"));
        awaitScans();
        assertThat(cluster.serve(FakeApiServer.REPORTS)).isEmpty();
        assertThat(metrics()).doesNotContain("quorate_ensemble").contains("quorate_scan_failures_total 0.0");
    }

    @Test
    void whatCannotBeReadNeitherPassesNorTakesAReportAway() throws Exception {
        cluster.serve(FakeApiServer.REPORTS);
        cluster.refusals = path -> path.endsWith("/pods") ? 403 : 0;
        awaitScans();
        assertThat(report().at("/summary/pass").asInt()).isZero();
        assertThat(resultOf("not-checked")).contains("error");
        assertThat(metrics()).doesNotContain("quorate_ensemble").contains("quorate_scan_not_checked 1.0");

        cluster.refusals = path -> path.endsWith("/statefulsets") ? 403 : 0;
        awaitScans();
        assertThat(cluster.serve(FakeApiServer.REPORTS)).containsKey(REPORT);
        assertThat(log.toString()).containsOnlyOnce("Could not read statefulsets.apps");
    }

    @Test
    void aNewPolicyCountsAndARuleThatIsOffHasNoResult() throws Exception {
        cluster.serve(FakeApiServer.REPORTS);
        cluster.add(
                Workspace.THREE.replace("memory: 1Gi", "memory: 600m"),
                "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: load, namespace: db}, spec: {maxReplicas: 9, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: kv}}}");
        awaitScans();
        assertThat(resultOf("implausible-resources")).contains("fail");
        assertThat(resultOf("autoscaled-quorum")).isNotEmpty().doesNotContain("pass");
        policy = "rules: {implausible-resources: 'off'}";
        awaitScans();
        assertThat(resultOf("implausible-resources")).isEmpty();
    }

    private ScannerProcess start() {
        ScannerProcess process = new ScannerProcess(
                new ScannerProcess.Settings(
                        "127.0.0.1", 0, List.of(), Duration.ofMillis(20), () -> SourceText.of("policy", policy)),
                new PrintWriter(log),
                Checks.CLOCK);
        port = process.start();
        return process;
    }

    private JsonNode report() {
        return Objects.requireNonNull(cluster.serve(FakeApiServer.REPORTS).get(REPORT), log::toString);
    }

    private List<String> resultOf(String rule) {
        return report().path("results")
                .valueStream()
                .filter(it -> it.path("policy").asText().equals(rule))
                .map(it -> it.path("result").asText())
                .toList();
    }

    private String metrics() throws Exception {
        return http.send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:%d/metrics".formatted(port)))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private int scans() throws Exception {
        return Integer.parseInt(metrics().replaceFirst("(?s).*\nquorate_scan_runs_total (\\d+).*", "$1"));
    }

    /** Until two have both begun and ended since now. */
    private void awaitScans() throws Exception {
        int wanted = scans() + 3;
        Await.until("it has scanned", () -> scans() >= wanted);
    }
}
