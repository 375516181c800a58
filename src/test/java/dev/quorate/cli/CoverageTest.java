package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is reported of the parts that could not be rendered, and what is rendered at all. */
@Tag("e2e")
class CoverageTest {
    private static final String SHRINKS = " scale-in-below-quorum ";

    private static final String REMOTE = """
            apiVersion: helm.toolkit.fluxcd.io/v2
            kind: HelmRelease
            metadata: {name: a, namespace: db}
            spec:
              interval: 1h
              chart: {spec: {chart: %s, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}
              values: {%s}
            """;

    private final Estate estate;

    CoverageTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        etcd          | podLabels: {a: b}                 | podLabels: {a: c}                 | error
        etcd-operator | replicas: 3                       | replicas: 1                       | info
        gatekeeper    | replicas: 3                       | replicas: 1                       | info
        search        | etcd: {replicaCount: 3}           | etcd: {replicaCount: 1}           | error
        search        | etcd: {podLabels: {a: b}}         | etcd: {podLabels: {a: c}}         | info
        search        | etcd: {replicaCount: 3}, size: 1  | etcd: {replicaCount: 3}, size: 2  | info
        search        | a: b                              | zookeeper: {enabled: false}       | error
        search        | etcd: {enabled: false, size: 3}   | etcd: {enabled: false, size: 1}   | info
        search        | a: {keeper: {persistence: {size: 2Gi}}} | a: {keeper: {persistence: {size: 1Gi}}} | error
        monitoring    | kubeEtcd: {enabled: true}, rules: {etcd: true} | kubeEtcd: {enabled: false}, rules: {etcd: false} | info
        crdb          | podLabels: {a: b}                 | podLabels: {a: c}                 | error
        zk            | replicas: 3                       | replicas: 1                       | error
        zk-prover     | replicas: 3                       | replicas: 1                       | info
        search        | crdb: {replicas: 3}               | crdb: {replicas: 1}               | error
        search        | a: b | etcd: {extraArgs: [--force-new-cluster]}                       | error
        search        | a: b | etcd: {forceNewCluster: true}                                  | error
        search        | a: b | etcd: {env: [{name: ETCD_FORCE_NEW_CLUSTER, value: "true"}]}   | error
        search        | a: b | keeper: {config: "<force_recovery>1</force_recovery>"}         | error
        search        | a: b | keeper: {config: "<force_recovery>0</force_recovery>"}         | info
        search        | a: b | etcd: {env: [{name: ETCD_FORCE_NEW_CLUSTER, value: "false"}]}  | info
        search        | a: b | etcd: {forceNewCluster: false}                                 | info
        search        | a: b | mysql: {config: innodb_force_recovery=1}                       | info
        search        | etcd: {forceNewCluster: true}     | a: b                              | info
        generic       | image: {repository: a/etcd}, m: 3 | image: {repository: a/etcd}, m: 1 | error
        """)
    void aRemoteChartBlocksOnlyWhereAnEnsembleIsLikely(String chart, String old, String now, String severity)
            throws Exception {
        estate.write("release.yaml", REMOTE.formatted(chart, old))
                .commit()
                .write("release.yaml", REMOTE.formatted(chart, now));
        assertThat(estate.gaps()).containsExactly(severity + " release.yaml");
        assertThat(estate.lint().json().at("/notChecked/0/likelyEnsemble").asBoolean())
                .isEqualTo(severity.equals("error"));
    }

    @Test
    void aReleaseIsNotTouchedByItsIntervalOrByMoving() throws Exception {
        estate.write("release.yaml", REMOTE.formatted("etcd", "")).commit();
        assertThat(estate.edit("release.yaml", "1h", "2h").gaps()).isEmpty();
        assertThat(estate.write("moved.yaml", estate.read("release.yaml"))
                        .write("release.yaml", "")
                        .gaps())
                .isEmpty();
        assertThat(estate.write("moved.yaml", "").gaps()).containsExactly("error release.yaml");
    }

    @Test
    void aGapCanBeWaivedOnItsDeclarationOrByItsFile() throws Exception {
        estate.write("release.yaml", REMOTE.formatted("etcd", "a: b")).commit().edit("release.yaml", "a: b", "a: c");
        assertThat(estate.lint().status()).isOne();
        estate.write(
                ".quorate.yaml",
                "waivers: [{rules: [not-checked], match: {paths: [release.yaml]}, reason: Read by hand}]\n");
        assertThat(estate.lint().status()).isZero();
        estate.write(".quorate.yaml", "")
                .edit(
                        "release.yaml",
                        "namespace: db",
                        "namespace: db, annotations: {quorate.dev/waive: not-checked, quorate.dev/waive-reason: Read by hand}");
        assertThat(estate.lint().status()).isZero();
    }

    @Test
    void aDependencyCountsOnlyIfItsShapeChanges() throws Exception {
        estate.write(
                        "app/Chart.yaml",
                        "apiVersion: v2\nname: app\nversion: 1.0.0\ndependencies:\n  - {name: etcd, alias: kv, version: 1.0.0, repository: 'https://charts.example.com', condition: store}\n")
                .write("app/values.yaml", "store: true\nreplicas: 2\nkv: {replicaCount: 3}\n")
                .commit();
        assertThat(estate.edit("app/values.yaml", "replicas: 2", "replicas: 1").gaps())
                .containsExactly("info app/Chart.yaml");
        for (List<String> edit : List.of(
                List.of("values", "Count: 3", "Count: 1"),
                List.of("values", "true", "false"),
                List.of("values", "Count: 3", "Count: 3, args: [--force-new-cluster]"),
                List.of("Chart", "1.0.0, repo", "2.0.0, repo"))) {
            estate.here().git("checkout", ".");
            assertThat(estate.edit("app/" + edit.get(0) + ".yaml", edit.get(1), edit.get(2))
                            .gaps())
                    .as(edit.toString())
                    .containsExactly("error app/Chart.yaml");
        }
    }

    @Test
    void aDependencyIsTakenFromAFolderThatHoldsItsVersion() throws Exception {
        String chart =
                "apiVersion: v2\nname: app\nversion: 1.0.0\ndependencies: [{name: kv, version: '%s', repository: 'https://charts.example.com'}]\n";
        estate.chart("charts/kv")
                .write("app/Chart.yaml", chart.formatted("1.x.x"))
                .write("app/values.yaml", "kv: {replicas: 5}\n")
                .commit();
        assertThat(estate.edit("app/values.yaml", "5", "1").findings("app"))
                .containsExactly("app/values.yaml:1" + SHRINKS + "the chart app");
        estate.edit("app/values.yaml", "1", "5").edit("charts/kv/Chart.yaml", "1.0.0", "3.0.0");
        assertThat(estate.gaps())
                .as("the baseline still holds the version that is depended on")
                .isEmpty();
        assertThat(estate.write("app/Chart.yaml", chart.formatted("^2.0.0"))
                        .commit()
                        .ensembles("app"))
                .isEmpty();
    }

    @Test
    void aChartThatNeedsThePlatformsValuesGetsThemFromThePolicy() throws Exception {
        estate.chart("charts/kv")
                .write("charts/kv/templates/host.yaml", "# {{ .Values.platform.host }} {{ .Values.region.name }}\n")
                .write("platform.yaml", "region: {name: a}\n")
                .commit();
        estate.edit("charts/kv/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.gaps()).containsExactly("error charts/kv/Chart.yaml");
        assertThat(estate.lint().status()).isOne();
        estate.write(
                ".quorate.yaml",
                "charts: [{path: 'charts/*', values: [platform.yaml], set: {platform.host: a}, release: live}]\n");
        assertThat(estate.findings()).containsExactly("charts/kv/values.yaml:3" + SHRINKS + "the chart charts/kv");
        assertThat(estate.ensembles()).containsExactly("default/live-kv 1");
        assertThat(estate.lint().err()).doesNotContain("no such chart");
        assertThat(estate.edit(".quorate.yaml", "charts/*", "chart/*").lint().err())
                .contains("chart/* under charts, and there is no such chart");
        estate.edit(".quorate.yaml", "chart/*", "charts/*");
        assertThat(estate.edit("charts/kv/values.yaml", "replicas: 1\nmemory: 1Gi", "replicas: 3\nmemory: 2Gi")
                        .lint()
                        .status())
                .isZero();
    }

    @Test
    void aChartWithNoEnsembleCannotBlockAMerge() throws Exception {
        estate.write("site/Chart.yaml", "apiVersion: v2\nname: site\nversion: 1.0.0\n")
                .commit()
                .write("site/templates/a.yaml", "{{ fail \"on purpose\" }}");
        assertThat(estate.gaps()).containsExactly("info site/Chart.yaml");
        assertThat(estate.run("lint").status()).isZero();
    }

    @Test
    void aRepairLandsUnlessItAlsoResizes() throws Exception {
        estate.chart("chart")
                .write("chart/templates/bad.yaml", "{{ fail \"on purpose\" }}")
                .commit()
                .write("chart/templates/bad.yaml", "");
        assertThat(estate.gaps()).containsExactly("warning chart/Chart.yaml");
        assertThat(estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1")
                        .gaps())
                .containsExactly("error chart/Chart.yaml");
    }

    @Test
    void anotherToolsTemplateIsAnErrorOnlyIfItIsTouchedAndLikelyAnEnsemble() throws Exception {
        String template = "{% if a %}\n" + Workspace.THREE + "{% endif %}\n";
        estate.write("kv.yaml", template)
                .write("web.yaml", template.replace("etcd", "web"))
                .commit();
        assertThat(estate.run("lint").status()).isZero();
        assertThat(estate.edit("web.yaml", "replicas: 3", "replicas: 1").gaps()).isEmpty();
        assertThat(estate.edit("kv.yaml", "replicas: 3", "replicas: 1").gaps()).containsExactly("error kv.yaml");
    }

    @Test
    void valuesAreKnownByTheirKeysAndSamplesAreNoEnvironments() throws Exception {
        estate.chart("chart")
                .write("chart/prod.yaml", "replicas: 5\n")
                .write("chart/ci/small.yaml", "replicas: 3\n")
                .write("chart/notes.yaml", "owner: a\n")
                .write("live/eu.yaml", "replicas: 7\n")
                .commit();
        estate.write(
                        "examples/kustomization.yaml",
                        "helmGlobals: {chartHome: ..}\nhelmCharts: [{name: chart, releaseName: demo}]\n")
                .commit();
        assertThat(estate.ensembles())
                .containsExactly("default/demo-kv 3", "default/release-name-kv 3", "default/release-name-kv 5");
        assertThat(estate.edit("chart/ci/small.yaml", "3", "1")
                        .edit("live/eu.yaml", "7", "1")
                        .findings())
                .containsExactly("live/eu.yaml:1" + SHRINKS + "the chart chart with live/eu.yaml");
    }

    @Test
    void aChartIsToldThatTheClusterHasTheApisThatItAsksAbout() throws Exception {
        estate.chart("chart")
                .write(
                        "chart/templates/kv.yaml",
                        "{{ if and (.Capabilities.APIVersions.Has \"example.com/v1/Thing\") (not (.Capabilities.APIVersions.Has \"route.openshift.io/v1\")) }}\n"
                                + Estate.TEMPLATE + "{{ end }}\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("default/release-name-kv 3");
    }

    @Test
    void aChartThatRefusesAnUpgradeIsRenderedAsAnInstallOnBothSides() throws Exception {
        estate.chart("chart")
                .write(
                        "chart/templates/guard.yaml",
                        "{{ if .Release.IsUpgrade }}{{ fail \"give the password\" }}{{ end }}")
                .commit();
        assertThat(estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1")
                        .findings())
                .containsExactly("chart/values.yaml:3" + SHRINKS + "the chart chart");
    }

    @Test
    void anOverlayThatNeverRendersHidesNoneOfItsParts() throws Exception {
        estate.overlays()
                .write("web/kustomization.yaml", "resources: [a.yaml]\n")
                .write("web/a.yaml", Workspace.CONFIG)
                .write("all/kustomization.yaml", "resources: [../lost, ../prod, ../web]\n")
                .commit();
        assertThat(estate.edit("web/a.yaml", "a: b", "a: c").findings()).isEmpty();
        assertThat(estate.edit("prod/size.yaml", "replicas: 3", "replicas: 1").findings())
                .containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");
        assertThat(estate.edit("all/kustomization.yaml", "resources", "namePrefix: a-\nresources")
                        .gaps())
                .containsExactly("error all/kustomization.yaml");
    }

    @Test
    void aPatchToARemoteBaseHidesNoLocalObjectAndShowsWhatTheBaseHolds() throws Exception {
        estate.overlays()
                .edit(
                        "prod/kustomization.yaml",
                        "[../base]",
                        "[../base, 'https://example.com/suite//base?ref=v1.0']\nreplicas: [{name: web, count: 2}]")
                .write("prod/size.yaml", Estate.PATCH + "---\n" + Estate.PATCH.replace("name: kv", "name: web"))
                .commit();
        estate.write("prod/size.yaml", estate.read("prod/size.yaml").replaceFirst("replicas: 3", "replicas: 1"));
        assertThat(estate.findings()).containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");
        assertThat(estate.commit()
                        .edit("prod/kustomization.yaml", "name: web", "name: etcd")
                        .gaps())
                .containsExactly("error prod/kustomization.yaml");
    }

    @Test
    void anApplicationsRoutineEditIsNotBlockedByAnOverlayThatNeverRenders() throws Exception {
        estate.write(
                        "all/kustomization.yaml",
                        "resources: [lost.yaml, kv.yaml, web.yaml]\nimages: [{name: web, newTag: a1}, {name: etcd, newTag: v3.5.21}]\n")
                .write("all/kv.yaml", Workspace.THREE)
                .write(
                        "all/web.yaml",
                        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 3}\n")
                .commit();
        assertThat(estate.edit("all/web.yaml", "3", "1")
                        .edit("all/kustomization.yaml", "a1", "a2")
                        .gaps())
                .containsExactly("info all/kustomization.yaml");
        assertThat(estate.edit("all/kustomization.yaml", "v3.5.21", "v3.7.1").gaps())
                .containsExactly("error all/kustomization.yaml");
        assertThat(estate.commit()
                        .edit("all/kv.yaml", "replicas: 3", "replicas: 1")
                        .gaps())
                .containsExactly("error all/kustomization.yaml");
    }

    @Test
    void anOverlayThatAnotherAltersIsStillAnEnvironment() throws Exception {
        estate.overlays()
                .edit("staging/kustomization.yaml", "../base", "../prod")
                .commit();
        assertThat(estate.ensembles()).containsExactly("prod/kv 3", "staging/kv 3");
        assertThat(estate.write("staging/kustomization.yaml", "resources: [../prod]\n")
                        .write("staging/size.yaml", "")
                        .ensembles())
                .as("one that only gathers it stands for it")
                .containsExactly("prod/kv 3");
    }

    @Test
    void onlyWhatTheChangeReachesIsRendered() throws Exception {
        estate.chart("chart").overlays().commit();
        assertThat(estate.renderings()).containsExactly(0, 3);
        assertThat(estate.edit("prod/size.yaml", "replicas: 3", "replicas: 5").renderings())
                .containsExactly(1, 2);
        assertThat(estate.lint().json().path("ensembles")).singleElement().hasToString("""
            {"changed":true,"engine":"etcd","environment":"the overlay prod","failuresSurvived":2,"file":"prod/kustomization.yaml",\
            "object":{"kind":"StatefulSet","name":"kv","namespace":"prod"},"voters":5}""");
        assertThat(estate.edit("base/kv.yaml", "1Gi", "2Gi").renderings()).containsExactly(2, 1);
    }

    @Test
    void anUntouchedEnvironmentIsRenderedForWhatBearsOnItsEnsemble() throws Exception {
        estate.write("kv/kustomization.yaml", "resources: [kv.yaml]\n")
                .write("kv/kv.yaml", Workspace.THREE)
                .write("web/kustomization.yaml", "resources: [a.yaml]\n")
                .write("web/a.yaml", Workspace.CONFIG)
                .write("budgets/kustomization.yaml", "resources: [kv.yaml]\n")
                .write(
                        "budgets/kv.yaml",
                        "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: b, namespace: db}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: kv}}}}\n")
                .commit();
        assertThat(estate.edit("budgets/kv.yaml", "able: 1", "able: 2").findings())
                .singleElement()
                .asString()
                .contains("disruption-budget");
        assertThat(estate.renderings()).containsExactly(2, 1);
        estate.edit("kv/kv.yaml", "replicas: 3", "replicas: 5")
                .commit()
                .edit("kv/kv.yaml", "replicas: 5", "replicas: 3");
        assertThat(estate.findings()).anyMatch(it -> it.contains("disruption-budget"));
    }

    @Test
    void anExcludedChartCannotFailTheRunWhicheverPathIsLinted() throws Exception {
        estate.chart("chart")
                .write(".quorate.yaml", "exclude: [chart]\n")
                .commit()
                .write("chart/templates/bad.yaml", "{{ fail \"on purpose\" }}");
        for (String path : List.of(".", "chart", "chart/values.yaml")) {
            assertThat(estate.lint(path).status()).as(path).isZero();
        }
    }
}
