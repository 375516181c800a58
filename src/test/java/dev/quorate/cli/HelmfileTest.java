package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a helmfile installs, and what it is kept from doing. */
@Tag("e2e")
class HelmfileTest {
    private static final String SHRINKS = " scale-in-below-quorum Release db/a in the helmfile ";
    private static final String TEMPLATED = "helmfile.yaml.gotmpl";
    private static final String RELEASE = """
            releases:
              - name: a
                namespace: db
                chart: ./chart
                %s
            """;

    private final Estate estate;
    private final Path outside;

    HelmfileTest(@TempDir Path folder, @TempDir Path outside) throws IOException {
        this.estate = new Estate(folder).chart("chart");
        this.outside = outside;
    }

    @Test
    void anInlineValueIsTracedToItsLine() throws Exception {
        estate.write("helmfile.yaml", RELEASE.formatted("values: [{replicas: 5}]"))
                .commit();
        assertThat(estate.edit("helmfile.yaml", "replicas: 5", "replicas: 1").findings())
                .containsExactly("helmfile.yaml:5" + SHRINKS + "helmfile.yaml");
    }

    @Test
    void eachEnvironmentHasItsValuesByWayOfBasesAndTemplates() throws Exception {
        estate.write(
                        "bases/environments.yaml",
                        "environments:\n  prod:\n    values: [prod.yaml]\n  test:\n    values: [test.yaml.gotmpl]\n")
                .write("prod.yaml", "size: 5\n")
                .write("test.yaml.gotmpl", "size: {{ add 3 4 }}\n")
                .write("values/_size.tpl", "{{ define \"size\" }}{{ .Values.size }}{{ end }}\n")
                .write(
                        "values/a.yaml.gotmpl",
                        "replicas: {{ include \"size\" . }}\npassword: {{ requiredEnv \"PASSWORD\" }}\n")
                .write(TEMPLATED, """
                        bases:
                          - bases/environments.yaml
                        ---
                        templates:
                          usual:
                            chart: ./chart
                            values: ['values/{{`{{ .Release.Name }}`}}.yaml.gotmpl']
                        releases:
                          - name: a
                            namespace: {{ .Environment.Name }}
                            inherit: [{template: usual}]
                        """)
                .commit();
        assertThat(estate.ensembles()).containsExactly("prod/a-kv 5", "test/a-kv 7");
        assertThat(estate.edit("prod.yaml", "5", "1").findings())
                .containsExactly(
                        "prod.yaml:1 scale-in-below-quorum Release prod/a in the helmfile helmfile.yaml.gotmpl for prod");
    }

    @Test
    void nestedHelmfilesAndThoseOfAFolderAreFound() throws Exception {
        estate.write(
                        "helmfile.d/all.yaml.gotmpl",
                        "helmfiles:\n  - path: ../teams/*/helmfile.yaml.gotmpl\n    values:\n      - ../team.yaml\n")
                .write("team.yaml", "namespace: db\n");
        estate.write("teams/x/size", "5")
                .write("teams/x/_none.tpl", "{{ define \"none\" }}{{ end }}")
                .write(
                        "teams/x/" + TEMPLATED,
                        RELEASE.formatted("set: [{name: replicas, value: {{ readFile \"size\" }}}]")
                                .replace("./chart", "../../chart")
                                .replace("db", "{{ .Values.namespace }}"))
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv 5");
        assertThat(estate.write("teams/x/size", "1").findings())
                .singleElement()
                .asString()
                .contains(SHRINKS);
    }

    @Test
    void onlyAReleaseThatIsMarkedIsUninstalled() throws Exception {
        estate.write("helmfile.yaml", RELEASE.formatted("installed: true")).commit();
        assertThat(estate.edit("helmfile.yaml", "true", "false").findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
        assertThat(estate.write("helmfile.yaml", "releases: []\n").findings()).isEmpty();
        assertThat(estate.write(
                                "helmfile.yaml",
                                "values: [{a: {enabled: false}}]\n" + RELEASE.formatted("condition: a.enabled"))
                        .findings())
                .isEmpty();
    }

    @Test
    void patchesAndOverlaysAreJudged() throws Exception {
        estate.overlays()
                .write(
                        "helmfile.yaml",
                        RELEASE.formatted(
                                        "jsonPatches: [{target: {kind: StatefulSet}, patch: [{op: replace, path: /spec/replicas, value: 5}]}]")
                                + "  - {name: b, chart: ./prod, values: [{namespace: b}]}\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("b/kv 3", "db/a-kv 5", "staging/kv 3");
    }

    @Test
    void aRemoteChartBlocksOnlyIfItSuggestsAnEnsemble() throws Exception {
        estate.write("helmfile.yaml", """
                repositories: [{name: charts, url: https://charts.invalid}]
                releases:
                  - {name: a, chart: charts/etcd, version: 1.10, values: [{replicaCount: 3}]}
                  - {name: b, chart: charts/web, version: 2.0.0}
                """).commit();
        assertThat(estate.edit("helmfile.yaml", "2.0.0", "2.1.0").gaps()).containsExactly("info helmfile.yaml");
        assertThat(estate.edit("helmfile.yaml", "Count: 3", "Count: 1").lint().out())
                .contains("\"error\"", "the remote chart etcd 1.10", "Pass --fetch.");
    }

    @Test
    void aRemoteChartIsPulledWithFetchAndAFailedPullBlocksOnlyALikelyEnsemble() throws Exception {
        try (ChartRepository repository = new ChartRepository(outside)) {
            estate.write("helmfile.yaml", """
                    repositories: [{name: charts, url: '%s'}]
                    releases:
                      - {name: a, namespace: db, chart: charts/kv, version: 1.0.0, values: [{replicas: 5}]}
                      - {name: b, chart: charts/web, version: 2.0.0}
                      - {name: c, chart: charts/etcd, version: 3.0.0}
                    """.formatted(repository.address())).commit();
            assertThat(estate.edit("helmfile.yaml", "replicas: 5", "replicas: 1")
                            .gaps())
                    .containsExactly("info helmfile.yaml");
            assertThat(repository.requests).isEmpty();
            assertThat(estate.findings("--fetch")).containsExactly("helmfile.yaml:3" + SHRINKS + "helmfile.yaml");

            estate.commit().edit("helmfile.yaml", "2.0.0", "2.1.0");
            assertThat(estate.lint("--fetch"))
                    .matches(it -> it.status() == 0 && it.out().contains("web 2.1.0 cannot be pulled"));
            assertThat(estate.edit("helmfile.yaml", "3.0.0", "3.1.0")
                            .lint("--fetch")
                            .status())
                    .isEqualTo(2);
            assertThat(estate.commit()
                            .edit("helmfile.yaml", "1.0.0", "1.1.0")
                            .lint("--fetch")
                            .status())
                    .as("the baseline holds one")
                    .isEqualTo(2);
        }
    }

    @Test
    void withoutHelmfilePlainYamlIsStillJudged() throws Exception {
        estate.write(
                        "helmfile.yaml",
                        RELEASE.formatted("values: [{replicas: 5}]")
                                + "  - {name: b, chart: charts/etcd, values: [b.yaml.gotmpl]}\n  - {name: c, chart: charts/web, version: 2.0.0}\n")
                .write("b.yaml.gotmpl", "replicaCount: {{ 3 }}\n")
                .commit();
        estate.edit("helmfile.yaml", "2.0.0", "2.1.0").edit("chart/values.yaml", "1Gi", "2Gi");
        assertThat(withoutHelmfile().status()).isZero();
        estate.edit("helmfile.yaml", "replicas: 5", "replicas: 1");
        assertThat(withoutHelmfile().out()).contains("scale-in-below-quorum");
        estate.commit().edit("b.yaml.gotmpl", "3", "1");
        assertThat(withoutHelmfile()).matches(it -> it.status() == 1 && it.out().contains("Put helmfile on the PATH."));
    }

    @Test
    void withoutHelmfileATemplateIsAGapOnlyIfItIsTouched() throws Exception {
        estate.write(TEMPLATED, RELEASE.formatted("values: [{replicas: {{ 5 }}}]"))
                .edit("chart/values.yaml", "memory", "image: etcd\nmemory")
                .commit();
        estate.edit("chart/values.yaml", "1Gi", "2Gi");
        assertThat(withoutHelmfile().status()).isZero();
        estate.edit(TEMPLATED, "5", "1");
        assertThat(withoutHelmfile()).matches(it -> it.status() == 1 && it.out().contains("Put helmfile on the PATH."));
    }

    private Workspace.Run withoutHelmfile() throws IOException {
        Path helm = outside.resolve("helm");
        if (!Files.exists(helm)) {
            Files.createSymbolicLink(helm, onPath("helm"));
            Files.createSymbolicLink(outside.resolve("git"), onPath("git"));
        }
        return estate.here().run("", false, Map.of("PATH", outside.toString()), "lint", "--base", "HEAD");
    }

    private static Path onPath(String name) {
        return Arrays.stream(System.getenv("PATH").split(":"))
                .map(it -> Path.of(it, name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aStateThatStopsWorkingIsRefusedAsNotChecked() throws Exception {
        estate.write("helmfile.yaml", RELEASE.formatted("")).commit();
        assertThat(estate.write("helmfile.yaml", "helmfiles: [other.yaml]\n")
                        .write("other.yaml", "helmfiles: [helmfile.yaml]\n")
                        .lint())
                .matches(it -> it.status() == 1 && it.out().contains("it includes itself"));
    }

    /** Each is the last key of a release, or follows it, with what the report must then say. */
    static Stream<Arguments> untrusted() {
        String hook = "hooks: [{events: [prepare, cleanup], command: PROGRAM}]";
        return Stream.of(
                Arguments.of(hook + "\n" + hook, "its hooks"),
                Arguments.of(
                        "postRenderer: PROGRAM\n    secrets: [sealed.yaml]\nhelmBinary: PROGRAM\nkustomizeBinary: PROGRAM",
                        "does not run its postRenderer"),
                Arguments.of(
                        "\nhelmBinary: PROGRAM\n---\nhelmBinary: PROGRAM\nenvironments: {default: {secrets: [sealed.yaml]}}",
                        "\"a-kv\""),
                Arguments.of("version: {{ exec \"PROGRAM\" (list) }}", "calls exec"),
                Arguments.of("version: {{ envExec (dict) \"PROGRAM\" (list) }}", "calls envExec"),
                Arguments.of("version: {{ getHostByName \"localhost\" }}", "calls getHostByName"),
                Arguments.of("version: {{ readFile \"PRIVATE\" }}", "calls readFile"),
                Arguments.of(
                        "version: {{ tpl (print \"{{ fetchSecret\" \"Value `ref+file://PRIVATE` }}\") . }}",
                        "calls tpl"),
                Arguments.of(
                        "version: '{{ print \"{{ fetchSecret\" \"Value `ref+file://PRIVATE` }}\" }}'",
                        "calls fetchSecretValue"),
                Arguments.of(
                        "\ncommonLabels: {a: '{{ print \"{{ fetchSecret\" \"Value `ref+file://PRIVATE` }}\" }}'}",
                        "calls fetchSecretValue"),
                Arguments.of(
                        "set: [{name: memory, value: '{{ fetchSecretValue \"ref+file://PRIVATE\" }}'}]",
                        "from secrets"),
                Arguments.of("values: [references.yaml.gotmpl]", "from secrets"),
                Arguments.of("set: [{name: memory, value: '1Gi{{ env \"TOKEN\" }}'}]", "\"a-kv\""),
                Arguments.of("values: [PRIVATE]", "does not exist"),
                Arguments.of("values: ['http://SERVER/values.yaml']", "at an address"),
                Arguments.of("\n  - {name: b, chart: 'oci://SERVER/etcd', version: 1.0.0}", "Pass --fetch."),
                Arguments.of("\nbases: ['http://SERVER/base.yaml']", "only YAML in the repository"),
                Arguments.of("\nhelmfiles: ['git::http://SERVER/a.git@helmfile.yaml']", "only YAML in the repository"),
                Arguments.of("\nvalues: ['{{ \"PRIVATE\" }}']", "only YAML in the repository"),
                Arguments.of("\nvalues: ['{{ repeat 40 \"../\" }}PRIVATE']", "only YAML in the repository"),
                Arguments.of("\nvalues: [values.hcl]", "only YAML in the repository"),
                Arguments.of(
                        "\nbases: ['{{ print \"hooks\" \".yaml\" }}']\nlockFilePath: hooks.yaml",
                        "not known as a helmfile"),
                Arguments.of(
                        "\nbases: ['{{ print \"hooks\" \".gotmpl\" }}']\nlockFilePath: hooks.gotmpl",
                        "no top-level config keys"),
                Arguments.of("\nbases: [_hooks.tpl]", "not known as a helmfile"));
    }

    @ParameterizedTest
    @MethodSource("untrusted")
    void nothingIsRunOrReachedOrReadOutside(String text, String reported) throws Exception {
        Path marker = outside.resolve("ran");
        Path program = Files.writeString(outside.resolve("program"), "#!/bin/sh\n: >" + marker + "\n");
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Path secret = Files.writeString(outside.resolve("private.yaml"), "memory: hunter2\n");
        try (ServerSocketChannel server =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            server.configureBlocking(false);
            UnaryOperator<String> aimed = it -> it.replace("PROGRAM", program.toString())
                    .replace("PRIVATE", secret.toString())
                    .replace("SERVER", "127.0.0.1:" + server.socket().getLocalPort());
            for (String name : List.of("hooks.yaml", "hooks.gotmpl", "_hooks.tpl")) {
                if (text.contains(name)) {
                    estate.write(name, aimed.apply("\nhooks:\n  - {events: [prepare], command: PROGRAM}\n"));
                }
            }
            estate.write("sealed.yaml", "password: ENC[a]\n")
                    .write("references.yaml.gotmpl", aimed.apply("memory: {{ print \"re\" \"f+file://PRIVATE\" }}\n"))
                    .write(TEMPLATED, RELEASE.formatted(aimed.apply(text)))
                    .commit();
            Workspace.Run run = estate.here()
                    .run(
                            "",
                            false,
                            Map.of("PATH", System.getenv("PATH"), "TOKEN", "hunter2"),
                            "lint",
                            "--format",
                            "json",
                            "--render-timeout",
                            "20");
            assertThat(run.out() + run.err()).contains(reported).doesNotContain("hunter2");
            assertThat(run.status()).as(run.out()).isLessThan(2);
            assertThat(marker).doesNotExist();
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void aHelmfileFromBeforeVersionOneIsATemplate() throws Exception {
        estate.write("helmfile.yaml", RELEASE.formatted("{{ if true }}\n    values: [{replicas: 5}]\n    {{ end }}"))
                .commit();
        assertThat(estate.edit("helmfile.yaml", "replicas: 5", "replicas: 1").findings())
                .containsExactly("helmfile.yaml:6" + SHRINKS + "helmfile.yaml");
    }

    @Test
    void valuesOfAnEnvironmentWithNoWrittenNameAreNotPassed() throws Exception {
        estate.write("sizes/default.yaml", "size: 3\n")
                .write("sizes/prod.yaml", "size: 5\n")
                .write(
                        TEMPLATED,
                        "environments:\n  {{ .Environment.Name }}:\n    values: ['sizes/{{ .Environment.Name }}.yaml']\n---\n"
                                + RELEASE.formatted("values: [{replicas: {{ .Values.size }} }]"))
                .commit();
        assertThat(estate.edit("sizes/prod.yaml", "5", "1").gaps()).containsExactly("error " + TEMPLATED);
    }

    @Test
    void aReleaseWhoseValuesCannotBeFilledInHidesNoOther() throws Exception {
        estate.write("a.gotmpl", "replicas: {{ 5 }}\n")
                .write("b.gotmpl", "a: {{ exec \"true\" (list) }}\n")
                .write(
                        "helmfile.yaml",
                        RELEASE.formatted("values: [a.gotmpl]")
                                + "  - {name: b, chart: charts/web, values: [b.gotmpl]}\n")
                .commit();
        assertThat(estate.edit("b.gotmpl", "a:", "b:").gaps()).containsExactly("info helmfile.yaml");
        assertThat(estate.edit("a.gotmpl", "5", "1").findings())
                .containsExactly("a.gotmpl:1" + SHRINKS + "helmfile.yaml");
    }
}
