package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Argo CD's ApplicationSets generate. */
@Tag("e2e")
class ApplicationSetsTest {
    private static final String SHRINKS = " scale-in-below-quorum ";

    private static final String SET = """
            apiVersion: argoproj.io/v1alpha1
            kind: ApplicationSet
            metadata: {name: kv, namespace: argocd}
            spec:
              goTemplate: %s
              generators:
                - %s
              template:
                metadata: {name: '%s'}
                spec:
                  destination: {namespace: db}
                  source: {repoURL: own, path: chart, helm: {parameters: [{name: replicas, value: '%s'}]}}
            """;
    private static final String CLUSTER = """
            apiVersion: v1
            kind: Secret
            metadata: {name: %s, labels: {argocd.argoproj.io/secret-type: cluster, tier: %s}, annotations: {size: '%s'}}
            stringData: {name: %1$s, server: 'https://%1$s.example.com', config: hunter2}
            """;

    private final Estate estate;

    ApplicationSetsTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        false | list: {elements: [{env: a, size: '3'}, {env: b, size: '5'}]} | {{env}} | {{ size }} | a 3, b 5
        true  | list: {elements: [{env: A_b, kv: {size: 3}}]} | ~{{ .env | normalize }}~ | {{ .kv.size }} | a-b 3
        true  | list: {elements: [{env: Very Long Name}]} | {{ slugify 11 .env }} | {{ dig "size" 5 . }} | very-long 5
        false | git: {repoURL: own, directories: [{path: 'envs/*'}, {path: envs/west, exclude: true}]} | {{path[0]}}-{{path.basename}} | 3 | envs-east 3
        true  | git: {repoURL: own, files: [{path: 'envs/*.json'}], values: {count: '{{ .kv.size }}'}} | {{ .path.basename }} | {{ .values.count }} | east 3, west 5
        false | git: {repoURL: own, pathParamPrefix: at, files: [{path: 'envs/west/*'}]} | {{at.path.basename}} | {{kv.size}} | west 5
        false | clusters: {selector: {matchLabels: {tier: gold}}} | {{name}} | {{metadata.annotations.size}} | north 7
        true  | clusters: {} | {{ .name }} | 3 | in-cluster 3, north 3, south 3
        true  | matrix: {generators: [{list: {elements: [{e: east}, {e: west}]}}, {git: {repoURL: own, files: [{path: 'envs/{{ .e }}/*'}]}}]} | {{ .e }} | {{ .kv.size }} | east 3, west 5
        false | merge: {mergeKeys: [e], generators: [{list: {elements: [{e: a, s: '3'}, {e: b, s: '3'}]}}, {list: {elements: [{e: b, s: '5'}, {e: c, s: '7'}]}}]} | {{e}} | {{s}} | a 3, b 5
        false | {list: {elements: [{e: a}, {e: b}]}, selector: {matchLabels: {e: b}}} | {{e}} | 3 | b 3
        true  | list: {elements: [{e: A_b}]} | {{ slugify .e }} | {{ last (fromJson "[3, 5]") }} | a-b 5
        true  | list: {elements: [{e: a}, {e: b, kv: {size: 7}}]} | {{ .e }} | {{ or .kv.size $.other.size 5 }} | a 5, b 7
        true  | clusters: {selector: {matchLabels: {tier: gold}}} | {{ .name }}{{ index .metadata.labels "zone" }} | 3 | north 3
        true  | matrix: {generators: [{list: {elements: [{e: a, s: null}]}}, {list: {elements: [{s: 5}]}}]} | {{ .e }} | {{ or .s 7 }} | a 7
        true  | matrix: {generators: [{list: {elements: [{s: 5}]}}, {git: {repoURL: own, directories: [{path: envs/east}], values: {first: '{{ .s }}', own: '{{ lower .path.basename }}'}}}]} | {{ .values.own }} | {{ .values.first }} | east 5
        false | {git: {repoURL: own, files: [{path: 'envs/*'}]}, selector: {matchLabels: {quota: '8.589934592e+09', class: <nil>}}} | {{path.basename}} | 3 | east 3

        """)
    void eachGeneratorGivesItsApplications(boolean go, String generator, String name, String size, String expected)
            throws Exception {
        estate.chart("chart")
                .write("envs/east/kv.json", "{\"kv\": {\"size\": 3}, \"quota\": 8589934592, \"class\": null}")
                .write("envs/west/kv.json", "{\"kv\": {\"size\": 5}}")
                .write(
                        "clusters.yaml",
                        CLUSTER.formatted("north", "gold", 7) + "---\n" + CLUSTER.formatted("south", "tin", 5))
                .write("set.yaml", SET.formatted(go, generator, name, size))
                .commit();
        assertThat(estate.ensembles())
                .containsExactly(Arrays.stream(expected.split(", "))
                        .map(it -> "db/" + it.replace(" ", "-kv "))
                        .toArray(String[]::new));
    }

    @Test
    void anEditToOneElementRendersOnlyItsApplicationAndPointsAtIt() throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(
                                true,
                                "list:\n        elements:\n          - {e: a, s: 3}\n          - {e: b, s: 5}",
                                "{{ .e }}",
                                "{{ .s }}"))
                .commit();
        estate.edit("set.yaml", "s: 5", "s: 1");
        assertThat(estate.findings())
                .containsExactly("set.yaml:10" + SHRINKS + "Application argocd/b in ApplicationSet argocd/kv");
        assertThat(estate.renderings()).containsExactly(2, 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {}                                  | true
        {preserveResourcesOnDeletion: true} | false
        {applicationsSync: create-update}   | false
        """)
    void droppingAnElementDeletesItsEnsembleUnlessThePolicyKeepsIt(String policy, boolean deletes) throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(false, "list: {elements: [{e: a}, {e: b}]}", "{{e}}", 3) + "  syncPolicy: "
                                + policy + "\n")
                .commit();
        assertThat(estate.edit("set.yaml", ", {e: b}", "").findings())
                .hasSize(deletes ? 1 : 0)
                .allMatch(it -> it.startsWith("set.yaml:3 cluster-deletion Application argocd/b"));
    }

    @Test
    void aTemplatePatchIsApplied() throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(true, "list: {elements: [{e: a, big: true}, {e: b, big: false}]}", "{{ .e }}", 3)
                                + "  templatePatch: '{{ if .big }}spec: {source: {helm: {parameters: [{name: replicas, value: \"5\"}]}}}{{ end }}'\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv 5", "db/b-kv 3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {e: b} | metadata: {finalizers: [example.com/backup]} | true
        {e: b} | metadata: {finalizers: null}                 | false
        {}     | metadata: {}                                 | false
        """)
    void aPatchMeetsTheFinalizerThatParametersBring(String element, String patch, boolean deletes) throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(false, "list: {elements: [" + element + "]}", "b", 3) + "  templatePatch: '"
                                + patch + "'\n")
                .commit();
        assertThat(estate.edit("set.yaml", "[" + element + "]", "[]").findings())
                .hasSize(deletes ? 1 : 0)
                .allMatch(it -> it.contains("cluster-deletion"));
    }

    @Test
    void aPatchCannotChangeTheProject() throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(false, "list: {elements: [{e: a}]}", "a", "$ARGOCD_APP_PROJECT_NAME")
                                + "      project: '5'\n  templatePatch: 'spec: {project: \"7\"}'\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        valuesObject: {replicas: 5}                            | valuesObject: {memory: 2Gi}    | 3
        valuesObject: {replicas: null}                         | releaseName: a                 | 3
        valueFiles: [none.yaml], ignoreMissingValueFiles: true | ignoreMissingValueFiles: false | 3
        valuesObject: {replicas: 5}                            | releaseName: a                 | 5
        """)
    void aGeneratorsTemplateInheritsAsTheControllerHasIt(String shared, String own, int size) throws Exception {
        String generator = "list: {elements: [{e: a}], template: {spec: {source: {helm: {" + own + "}}}}}";
        estate.chart("chart")
                .write("set.yaml", SET.formatted(false, generator, "a", 0))
                .edit("set.yaml", "parameters: [{name: replicas, value: '0'}]", shared)
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv " + size);
        assertThat(estate.edit("chart/values.yaml", "1Gi", "3Gi").gaps()).isEmpty();
    }

    @Test
    void aClustersSecretIsNeverQuoted() throws Exception {
        estate.chart("chart")
                .write("north.yaml", CLUSTER.formatted("north", "gold", 3))
                .write(
                        "set.yaml",
                        SET.formatted(
                                false,
                                "clusters: {selector: {matchLabels: {tier: gold}}}",
                                "{{name}}",
                                "{{metadata.annotations.size}}"))
                .commit();
        estate.edit("north.yaml", "'3'", "'1'").edit("north.yaml", "hunter2", "hunter3");
        assertThat(estate.run("lint", "--base", "HEAD").out())
                .contains("scale-in-below-quorum")
                .doesNotContain("hunter");
    }

    @Test
    void aGeneratorThatAsksAServerIsNotCheckedAndHidesNoOther() throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(
                                false,
                                "list: {elements: [{e: a, s: '3'}]}\n    - plugin: {configMapRef: {name: a}}",
                                "{{e}}",
                                "{{s}}"))
                .commit();
        assertThat(estate.edit("set.yaml", "'3'", "'1'").findings())
                .contains("set.yaml:7" + SHRINKS + "Application argocd/a in ApplicationSet argocd/kv");
        estate.edit("set.yaml", "'1'", "'3'").edit("set.yaml", "{name: a}", "{name: b}");
        assertThat(estate.gaps()).containsExactly("error set.yaml");
        estate.commit().edit("chart/values.yaml", "1Gi", "2Gi");
        assertThat(estate.findings()).as("the chart itself was judged").isEmpty();
    }

    @Test
    void oneApplicationStandsForClustersThatAreNotDeclared() throws Exception {
        estate.chart("chart")
                .write(
                        "set.yaml",
                        SET.formatted(false, "clusters: {selector: {matchLabels: {tier: gold}}}", "{{name}}", 3))
                .commit();
        assertThat(estate.edit("set.yaml", "'3'", "'1'").findings())
                .containsExactly("set.yaml:12" + SHRINKS + "Application argocd/any in ApplicationSet argocd/kv");
    }

    @Test
    void anExpansionPastTheLimitIsRefused() throws Exception {
        Function<String, String> list = key -> IntStream.range(0, 101)
                .mapToObj(i -> "{%s: x%d}".formatted(key, i))
                .collect(Collectors.joining(", ", "{list: {elements: [", "]}}"));
        estate.chart("chart")
                .commit()
                .write(
                        "set.yaml",
                        SET.formatted(
                                false,
                                "matrix: {generators: [%s, %s]}".formatted(list.apply("a"), list.apply("b")),
                                "{{a}}{{b}}",
                                3));
        assertThat(estate.lint().status()).isEqualTo(2);
        assertThat(estate.lint().err())
                .contains("ApplicationSet argocd/kv in set.yaml", "limit of 10,000 Applications");
    }

    @Test
    void aChartThatDeploysItselfForEverIsRefused() throws Exception {
        estate.chart("chart").commit().write("chart/templates/app.yaml", """
            {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: "{{ .Release.Name }}x"}, spec: {source: {repoURL: own, path: chart}}}
            """);
        Workspace.Run run = estate.lint();
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("past the limit of 12 in a row");
    }
}
