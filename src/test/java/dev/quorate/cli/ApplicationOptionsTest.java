package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The options of an Application's source. */
@Tag("e2e")
class ApplicationOptionsTest {
    private static final String SHRINKS = " scale-in-below-quorum ";

    private static final String APPLICATION = """
            apiVersion: argoproj.io/v1alpha1
            kind: Application
            metadata: {name: %s, namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io]}
            spec:
              destination: {namespace: db}
              source: {repoURL: own, %s}
            """;
    private static final String PRUNES = "  syncPolicy: {automated: {prune: true}}\n";

    private final Estate estate;

    ApplicationOptionsTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        valueFiles: [envs/$ARGOCD_APP_NAME.yaml]               | db/prod-kv 5
        valueFiles: ['envs/*.yaml']                            | db/prod-kv 7
        valueFiles: ['envs/*.yaml', envs/prod.yaml]            | db/prod-kv 5
        valueFiles: ['/chart/**/prod.yaml']                    | db/prod-kv 5
        valueFiles: [none.yaml], ignoreMissingValueFiles: true | db/prod-kv 3
        fileParameters: [{name: replicas, path: size.txt}]     | db/prod-kv 9
        releaseName: other, values: 'replicas: 5'              | db/other-kv 5
        """)
    void helmsOptionsAreHonoured(String options, String expected) throws Exception {
        estate.chart("chart")
                .write("chart/envs/prod.yaml", "replicas: 5\n")
                .write("chart/envs/z.yaml", "replicas: 7\n")
                .write("chart/size.txt", "9")
                .write("app.yaml", APPLICATION.formatted("prod", "path: chart, helm: {" + options + "}"))
                .commit();
        assertThat(estate.ensembles())
                .contains(expected)
                .filteredOn(it -> it.startsWith("db/"))
                .hasSize(1);
    }

    @Test
    void aPatternTakesAllOfOneFolderBeforeTheNext() throws Exception {
        estate.chart("chart")
                .write("chart/envs/a/b/v.yaml", "replicas: 5\n")
                .write("chart/envs/a-b/v.yaml", "replicas: 7\n")
                .write("app.yaml", APPLICATION.formatted("prod", "path: chart, helm: {valueFiles: ['envs/**/*.yaml']}"))
                .commit();
        assertThat(estate.ensembles()).contains("db/prod-kv 7");
    }

    @Test
    void aVendorsVersionOfKubernetesIsNoPreRelease() throws Exception {
        estate.chart("chart")
                .edit(
                        "chart/templates/kv.yaml",
                        ".Values.replicas",
                        "semverCompare \">=1.21\" .Capabilities.KubeVersion.Version | ternary 5 3")
                .write("app.yaml", APPLICATION.formatted("prod", "path: chart, helm: {kubeVersion: v1.30.2-eks.1}"))
                .commit();
        assertThat(estate.ensembles()).contains("db/prod-kv 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        valueFiles: [], skipCrds: false | db/kv 3
        skipCrds: true                  | db/prod-kv 3
        """)
    void optionsAtTheirDefaultsChooseNoTool(String options, String expected) throws Exception {
        estate.chart("both")
                .write("both/kustomization.yaml", "resources: [kv.yaml]\n")
                .write("both/kv.yaml", Workspace.THREE)
                .write("app.yaml", APPLICATION.formatted("prod", "path: both, helm: {" + options + "}"))
                .commit();
        assertThat(estate.ensembles())
                .contains(expected)
                .filteredOn("db/prod-kv 3"::equals)
                .hasSize(expected.contains("prod") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({"mirror/etcd, true", "docker/etcd, false"})
    void anImageSeesTheOverlaysNewNameOnlyIfItSortsLater(String name, boolean applies) throws Exception {
        estate.overlays()
                .write(
                        "prod/kustomization.yaml",
                        "resources: [../base]\nimages: [{name: etcd, newName: " + name + "}]\n")
                .write(
                        "app.yaml",
                        APPLICATION.formatted("prod", "path: prod, kustomize: {images: ['" + name + ":v3.5.21']}"))
                .commit();
        assertThat(estate.edit("app.yaml", "v3.5.21", "v3.7.0").findings().stream()
                        .anyMatch(it -> it.contains("version-path")))
                .isEqualTo(applies);
    }

    @Test
    void aPatchThatTheOverlayHasTooIsAppliedTwice() throws Exception {
        String patches =
                "patches: [{target: {kind: StatefulSet}, patch: \"- {op: move, from: /spec/minReadySeconds, path: /spec/replicas}\\n- {op: add, path: /spec/minReadySeconds, value: 7}\"}]";
        estate.overlays()
                .edit("base/kv.yaml", "replicas: 3", "replicas: 3\n  minReadySeconds: 5")
                .write("prod/kustomization.yaml", "resources: [../base]\n" + patches + "\n")
                .write("app.yaml", APPLICATION.formatted("prod", "path: prod, kustomize: {" + patches + "}"))
                .commit();
        assertThat(estate.ensembles()).contains("db/kv 7");
    }

    @Test
    void aFileBesideTheSourceOverridesItsOptions() throws Exception {
        estate.chart("chart")
                .write("chart/.argocd-source.yaml", "helm: {parameters: [{name: replicas, value: '5'}]}\n")
                .write("app.yaml", APPLICATION.formatted("prod", "path: chart"))
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/prod-kv 5");
        assertThat(estate.write(
                                "chart/.argocd-source-other.yaml",
                                "helm: {parameters: [{name: replicas, value: '1'}]}\n")
                        .findings())
                .isEmpty();
        assertThat(estate.write(
                                "chart/.argocd-source-prod.yaml",
                                "helm:\n  parameters: [{name: replicas, value: '1'}]\n")
                        .findings())
                .containsExactly("chart/.argocd-source-prod.yaml:2" + SHRINKS + "Application argocd/prod");
    }

    @Test
    void argoNeverRendersAnUpgrade() throws Exception {
        estate.chart("chart")
                .edit(
                        "chart/templates/kv.yaml",
                        ".Values.replicas",
                        "ternary .Values.later .Values.replicas .Release.IsUpgrade")
                .write("chart/values.yaml", Estate.VALUES + "later: 3\n")
                .commit();
        assertThat(estate.edit("chart/values.yaml", "later: 3", "later: 1").findings())
                .singleElement()
                .asString()
                .contains(SHRINKS);
        estate.edit("chart/values.yaml", "later: 1", "later: 3")
                .write("app.yaml", APPLICATION.formatted("prod", "path: chart"))
                .commit();
        assertThat(estate.edit("chart/values.yaml", "later: 3", "later: 1").findings())
                .isEmpty();
    }

    @Test
    void aLabelReachesTheSelectorUnlessItIsKeptOut() throws Exception {
        estate.overlays()
                .write("app.yaml", APPLICATION.formatted("prod", "path: prod, kustomize: {labelWithoutSelector: true}"))
                .commit();
        assertThat(estate.edit("app.yaml", "true}", "true, commonLabels: {team: a}}")
                        .findings())
                .isEmpty();
        assertThat(estate.edit("app.yaml", "Selector: true", "Selector: false").findings())
                .isNotEmpty();
    }

    @Test
    void replicasTakeThePlaceOfTheOverlaysOwn() throws Exception {
        estate.overlays()
                .write("prod/kustomization.yaml", "resources: [../base]\nreplicas: [{name: kv, count: 5}]\n")
                .write(
                        "app.yaml",
                        APPLICATION.formatted(
                                "prod",
                                "path: prod, kustomize: {namePrefix: a-, replicas: [{name: kv, count: '7'}], components: [../none], ignoreMissingComponents: true}"))
                .commit();
        assertThat(estate.ensembles()).contains("db/a-kv 7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"exclude: '*kv.yaml'", "include: '{a,b}.yaml'", "recurse: false"})
    void leavingAFileOutDeletesItsEnsembleWhereTheApplicationPrunes(String option) throws Exception {
        String narrowed = APPLICATION.formatted(
                "prod",
                "path: d, directory: {" + (option.startsWith("recurse") ? "" : "recurse: true, ") + option + "}");
        String whole = APPLICATION.formatted("prod", "path: d, directory: {recurse: true}");
        estate.write("d/deep/kv.yaml", Workspace.THREE)
                .write("d/a.yaml", Workspace.CONFIG)
                .write("app.yaml", whole)
                .commit();
        assertThat(estate.write("app.yaml", narrowed).findings()).isEmpty();
        estate.write("app.yaml", whole + PRUNES).commit();
        assertThat(estate.write("app.yaml", narrowed + PRUNES).findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void anAppOfAppsTakesItsChildrensEnsemblesWithIt() throws Exception {
        estate.chart("chart")
                .write("apps/kv.yaml", APPLICATION.formatted("prod", "path: chart"))
                .write("root.yaml", APPLICATION.formatted("root", "path: apps") + PRUNES)
                .commit();
        assertThat(estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1")
                        .findings())
                .containsExactly(
                        "chart/values.yaml:3" + SHRINKS + "Application argocd/prod in Application argocd/root");
        estate.edit("chart/values.yaml", "replicas: 1\nmemory", "replicas: 3\nmemory");
        assertThat(estate.edit("root.yaml", "path: apps", "path: apps, directory: {exclude: kv.yaml}")
                        .findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
        assertThat(estate.write("root.yaml", "").findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void aSiblingThatDoesNotRenderExcusesNoDeletion() throws Exception {
        String remote = APPLICATION.formatted("web", "chart: web, targetRevision: 1.0.0");
        estate.chart("chart")
                .write("apps.yaml", remote + "---\n" + APPLICATION.formatted("prod", "path: chart"))
                .commit();
        assertThat(estate.write("apps.yaml", remote.replace("1.0.0", "1.0.1")).findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void aPluginIsNotRunAndBlocksOnlyWhatNothingElseJudges() throws Exception {
        estate.chart("chart")
                .write(
                        "app.yaml",
                        APPLICATION.formatted("prod", "path: chart, plugin: {env: [{name: SIZE, value: '3'}]}"))
                .commit();
        assertThat(estate.edit("chart/values.yaml", "1Gi", "2Gi").gaps()).containsExactly("info app.yaml");
        assertThat(estate.edit("app.yaml", "'3'", "'1'").gaps()).containsExactly("error app.yaml");
    }
}
