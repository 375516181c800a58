package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Environments that gain their first deployer, lose their last, or get another name. */
@Tag("e2e")
class HandoverTest {
    private static final String APPLICATION = """
            apiVersion: argoproj.io/v1alpha1
            kind: Application
            metadata: {name: %s, namespace: argocd}
            spec:
              destination: {namespace: db}
              source: {repoURL: own, path: %s}
            """;
    private static final String RELEASE = """
            apiVersion: helm.toolkit.fluxcd.io/v2
            kind: HelmRelease
            metadata: {name: live, namespace: db}
            spec:
              chart: {spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: own}}}
              values: {%s}
            """;
    private final Estate estate;

    HandoverTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    private static String application(String name, String values) {
        return APPLICATION.formatted(name, "chart, helm: {valuesObject: {%s}}".formatted(values));
    }

    @ParameterizedTest
    @CsvSource({"'', info", "'replicas: 5, memory: 512Mi', info", "'replicas: 2', warning", "'replicas: 1', error"})
    void aChartsFirstDeployerMayGiveItAnythingButFewerMembers(String values, String severity) throws Exception {
        estate.chart("chart").commit();
        for (String deployer : List.of(
                application("live", values),
                RELEASE.formatted(values),
                "releases: [{name: live, chart: ./chart, values: [{%s}]}]".formatted(values))) {
            String file = deployer.startsWith("releases") ? "helmfile.yaml" : "app.yaml";
            assertThat(estate.write("app.yaml", "").write(file, deployer).gaps())
                    .as(deployer)
                    .containsExactly(severity + " " + file);
            assertThat(estate.lint().status()).isEqualTo(severity.equals("error") ? 1 : 0);
        }
    }

    @Test
    void aSmallFirstReleaseIsNoCutIfItIsATrialOrStandsBesideAFullOne() throws Exception {
        estate.chart("chart").commit();
        assertThat(estate.write("a.yaml", application("dev", "replicas: 1")).gaps())
                .containsExactly("warning a.yaml");
        assertThat(estate.write("a.yaml", application("small", "replicas: 1"))
                        .write("b.yaml", application("big", ""))
                        .gaps())
                .containsExactly("info b.yaml");
    }

    @Test
    void aCutThatComesWithAFirstDeployerIsRefusedOnceWhereverItIsWritten() throws Exception {
        estate.chart("chart")
                .overlays()
                .commit()
                .write("app.yaml", application("live", ""))
                .edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).containsExactly("chart/values.yaml:3 scale-in-below-quorum the chart chart");
        estate.edit("chart/values.yaml", "replicas: 1\nmemory: 1Gi", "replicas: 3\nmemory: 2Gi")
                .write("app.yaml", application("live", "replicas: 1"));
        assertThat(estate.findings()).containsExactly("app.yaml:3 not-checked");
        estate.write(
                "app.yaml",
                APPLICATION.formatted("live", "prod, kustomize: {nameSuffix: -a, replicas: [{name: kv, count: 1}]}"));
        assertThat(estate.gaps()).containsExactly("error app.yaml");
    }

    @Test
    void valuesThatMoveIntoTheirFirstDeployerAreNotDeleted() throws Exception {
        estate.chart("chart")
                .write("chart/values-prod.yaml", "replicas: 5\n")
                .commit()
                .here()
                .git("rm", "chart/values-prod.yaml");
        assertThat(estate.write("app.yaml", application("live", "replicas: 5")).findings())
                .isEmpty();
        assertThat(estate.write("app.yaml", application("dev", "replicas: 5")).findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
        assertThat(estate.write("app.yaml", application("live", "replicas: 1")).findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void deletedValuesThatFitAChartDeleteItsEnsembleUnlessTheyMove() throws Exception {
        estate.chart("chart")
                .write("live/eu.yaml", "replicas: 7\n")
                .commit()
                .here()
                .git("rm", "live/eu.yaml");
        assertThat(estate.findings())
                .containsExactly("live/eu.yaml:1 cluster-deletion the chart chart with live/eu.yaml");
        assertThat(estate.findings("chart")).as("outside the paths").isEmpty();
        assertThat(estate.write("europe.yaml", "replicas: 7\n").findings()).isEmpty();
        assertThat(estate.write("europe.yaml", "replicas: 7\nmemory: 2Gi\n").findings())
                .isEmpty();
        assertThat(estate.write("europe.yaml", "replicas: 1\n").findings())
                .singleElement()
                .asString()
                .startsWith("europe.yaml:1 scale-in-below-quorum");
    }

    @Test
    void deletedValuesThatNoReleaseOfTheirChartNamesAreAWarning() throws Exception {
        estate.chart("chart")
                .write("app.yaml", application("live", ""))
                .write("old/eu.yaml", "replicas: 7\n")
                .commit()
                .here()
                .git("rm", "old/eu.yaml");
        assertThat(estate.gaps()).containsExactly("warning old/eu.yaml");
        assertThat(estate.lint().status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            search/values.yaml | etcd: {replicaCount: 3}                 | error
            etcd/prod.yaml     | replicaCount: 3                         | error
            search/values.yaml | etcd: {enabled: false, replicaCount: 3} | info
            web/values.yaml    | replicaCount: 3                         | info
            versions.yaml      | etcd: {version: 3.5.21}                 |
            """)
    void deletedValuesThatFitNoChartBlockOnlyWhereAnEnsembleIsLikely(String file, String values, String severity)
            throws Exception {
        estate.write(file, values + "\n").commit().here().git("rm", file);
        assertThat(estate.gaps()).isEqualTo(severity == null ? List.of() : List.of(severity + " " + file));
        assertThat(estate.write("moved/" + file, values + "\ncolour: red\n").gaps())
                .as("moved")
                .isEmpty();
    }

    @Test
    void whatIsDroppedAndLeftRunningShowsInTheCoverage() throws Exception {
        String releases =
                "releases: [{name: a, chart: ./chart, values: [{replicas: 5}]}, {name: b, chart: charts/etcd}, {name: c, chart: charts/web}]\n";
        // Its defaults would be a cut, if they were taken for what runs now.
        estate.chart("chart")
                .edit("chart/templates/kv.yaml", "{{ .Release.Name }}-kv", "kv")
                .edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        estate.overlays()
                .write("helmfile.yaml", releases)
                .write("app.yaml", APPLICATION.formatted("live", "prod"))
                .commit();
        estate.write("helmfile.yaml", "releases: []\n").write("app.yaml", "");
        assertThat(estate.findings()).isEmpty();
        assertThat(estate.lint().json().path("notChecked"))
                .hasSize(3)
                .allMatch(it -> it.path("likelyEnsemble").asBoolean()
                        && it.path("reason").asText().contains("go on running"));
        assertThat(estate.write("helmfile.yaml", releases)
                        .write("app.yaml", APPLICATION.formatted("renamed", "prod"))
                        .gaps())
                .isEmpty();
    }

    @Test
    void aFileThatAnApplicationLetsGoOfWithoutPruningShowsInTheCoverage() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("app.yaml", APPLICATION.formatted("live", "db"))
                .commit();
        assertThat(estate.write("app.yaml", APPLICATION.formatted("live", "db, directory: {exclude: kv.yaml}"))
                        .gaps())
                .containsExactly("info app.yaml");
        assertThat(estate.write("app.yaml", APPLICATION.formatted("live", "db, directory: {exclude: other.yaml}"))
                        .gaps())
                .isEmpty();
        assertThat(estate.write("app.yaml", APPLICATION.formatted("live", "db, directory: {exclude: '[a'}"))
                        .lint()
                        .out())
                .contains("[a is not a valid pattern");
    }

    @Test
    void anEnvironmentThatIsRenamedForAnotherStageIsTheSame() throws Exception {
        estate.overlays()
                .chart("chart")
                .write("chart/values-test.yaml", "replicas: 5\n")
                .commit();
        for (List<String> move : List.of(
                List.of("staging", "qa"),
                List.of("prod", "uat"),
                List.of("chart/values-test.yaml", "chart/values-dev.yaml"))) {
            estate.here().git("mv", move.get(0), move.get(1));
        }
        assertThat(estate.findings()).isEmpty();
        assertThat(estate.edit("qa/size.yaml", "replicas: 3", "replicas: 1").findings())
                .containsExactly("qa/size.yaml:6 scale-in-below-quorum the overlay qa");
        assertThat(estate.edit("qa/size.yaml", "replicas: 1", "replicas: 3")
                        .edit("qa/kustomization.yaml", "staging", "qa")
                        .findings())
                .as("another namespace")
                .anyMatch(it -> it.contains("cluster-deletion the overlay staging"));
    }

    @Test
    void anotherEnvironmentDoesNotStandInForProduction() throws Exception {
        estate.overlays()
                .edit("staging/kustomization.yaml", "staging", "prod")
                .commit()
                .here()
                .git("mv", "staging", "qa");
        estate.here().git("rm", "-r", "prod");
        assertThat(estate.findings()).containsExactly("prod/kustomization.yaml:1 cluster-deletion the overlay prod");
        estate.here().git("checkout", "HEAD", "staging");
        assertThat(estate.edit("qa/size.yaml", "replicas: 3", "replicas: 5").findings())
                .containsExactly("prod/kustomization.yaml:1 cluster-deletion the overlay prod");
    }

    @Test
    void thePolicysValuesLieBeneathThoseOfADeclaredRelease() throws Exception {
        estate.chart("chart")
                .write("chart/templates/host.yaml", "# {{ .Values.platform.host }} {{ .Values.region.name }}\n")
                .write("platform.yaml", "region: {name: a}\nreplicas: 7\n")
                .write("app.yaml", application("live", "replicas: 5"))
                .write(
                        ".quorate.yaml",
                        "charts: [{path: chart, values: [platform.yaml], set: 'platform.host=a,replicas=3', release: other}]\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/live-kv 5");
        assertThat(estate.edit("app.yaml", "replicas: 5", "replicas: 1").findings())
                .containsExactly("app.yaml:6 scale-in-below-quorum Application argocd/live");
        estate.write("app.yaml", application("live", "")).commit();
        assertThat(estate.edit(".quorate.yaml", "replicas=3", "replicas=1").findings())
                .singleElement()
                .asString()
                .contains("scale-in-below-quorum");
    }

    @Test
    void aPolicysPathsChooseAReleaseByItsValuesFile() throws Exception {
        for (String name : List.of("east", "west")) {
            estate.write("env/" + name + ".yaml", "replicas: 3\n")
                    .write(
                            "apps/" + name + ".yaml",
                            APPLICATION.formatted(
                                    name, "chart, helm: {valueFiles: [values.yaml, /env/" + name + ".yaml]}"));
        }
        estate.chart("chart")
                .write("env/far.yaml", "replicas: 3\n")
                .write("apps/far.yaml", """
                apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: far, namespace: argocd}
                spec:
                  sources: [{repoURL: charts.invalid, chart: etcd, targetRevision: 1.0.0, helm: {valueFiles: [$own/env/far.yaml]}}, {repoURL: own, ref: own}]
                """)
                .commit();
        for (String name : List.of("east", "west", "far")) {
            estate.edit("env/" + name + ".yaml", "3", "1");
        }
        assertThat(estate.findings()).hasSize(3);
        estate.write(
                ".quorate.yaml",
                "waivers: [{rules: [scale-in-below-quorum, not-checked], match: {paths: [env/east.yaml, env/far.yaml, chart/values.yaml]}, reason: Planned}]\n");
        assertThat(estate.findings()).containsExactly("env/west.yaml:1 scale-in-below-quorum Application argocd/west");
    }
}
