package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a pull request writes cannot make a rendering read a file outside the repository, or call a server. */
@Tag("e2e")
class UntrustedSourcesTest {

    private final Estate estate;

    UntrustedSourcesTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        app.yaml | {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {repoURL: own, path: chart, helm: {fileParameters: [{name: 'shown=FILE,b', path: values.yaml}]}}}}
        app.yaml | {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {source: {repoURL: own, path: chart, helm: {fileParameters: [{name: 'shown=http://SERVER/a,b', path: values.yaml}]}}}}
        app.yaml | {apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a}, spec: {chart: {spec: {chart: chart, sourceRef: {kind: GitRepository, name: a}}}, postRenderers: [{kustomize: {patches: [{path: 'http://SERVER/a'}]}}]}}
        a/kustomization.yaml | {resources: [../base], patches: [{path: 'HTTP://SERVER/a'}]}
        a/kustomization.yaml | {HelmGlobals: {ChartHome: FOLDER}, helmCharts: [{name: kv, releaseName: hunter}]}
        a/kustomization.yaml | {resources: [../base], generators: [../made]}
        chart/values.schema.json | {"$ref": "http://SERVER/a"}
        chart/values.schema.json | {"\\u0024ref": "\\u0068ttp://SERVER/a"}
        chart/values.schema.json | {"$schema": "http://SERVER/a"}
        """)
    void nothingOutsideIsReached(String name, String text, @TempDir Path outside) throws Exception {
        Path file = Files.writeString(outside.resolve("private"), "hunter2");
        new Estate(outside).chart("kv").write("kv/templates/a.yaml", "{{ fail \"hunter2\" }}");
        AtomicInteger calls = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            calls.incrementAndGet();
            exchange.sendResponseHeaders(404, -1);
        });
        server.start();
        try {
            estate.overlays()
                    .chart("chart")
                    .write("chart/templates/show.yaml", "{{ with .Values.shown }}{{ fail . }}{{ end }}")
                    .write("made/map.yaml", "{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}}\n")
                    .write(
                            "made/kustomization.yaml",
                            "resources: [map.yaml]\npatches: [{target: {kind: ConfigMapGenerator}, patch: '- {op: add, path: /envs, value: [%s]}'}]\n"
                                    .formatted(file))
                    .commit();
            estate.write(
                    name,
                    text.replace("FILE", file.toString())
                            .replace("FOLDER", outside.toString())
                            .replace(
                                    "SERVER", "127.0.0.1:" + server.getAddress().getPort()));
            Workspace.Run run = estate.lint();
            assertThat(run.json().at("/summary/rendered").asInt()
                            + run.json().at("/summary/unrendered").asInt())
                    .as("it was tried")
                    .isPositive();
            assertThat(run.out() + run.err()).doesNotContain("hunter2");
            assertThat(calls).hasValue(0);
        } finally {
            server.stop(0);
        }
    }

    @Test
    void dependenciesThatMultiplyAreRefused() throws Exception {
        estate.commit();
        for (int i = 0; i < 12; i++) {
            String next = "{name: c%d, version: 1.0.0, repository: 'file://../c%<d', alias: %%s}".formatted(i + 1);
            estate.write(
                    "c%d/Chart.yaml".formatted(i),
                    "apiVersion: v2\nname: c%d\nversion: 1.0.0\ndependencies: [%s]\n"
                            .formatted(
                                    i,
                                    i == 11
                                            ? ""
                                            : next.formatted("a") + ", "
                                                    + next.replace("c" + (i + 1) + ",", "d,")
                                                            .formatted("b")));
        }
        Workspace.Run run = estate.lint();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("limit of 500 dependencies");
    }
}
