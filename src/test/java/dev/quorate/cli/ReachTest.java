package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change is followed to every environment that it reaches, however the repository is rearranged with it. */
@Tag("e2e")
class ReachTest {

    private static final String SHRINKS = " scale-in-below-quorum ";
    private static final String APPLICATION = """
            apiVersion: argoproj.io/v1alpha1
            kind: Application
            metadata: {name: %s, namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io]}
            spec:
              syncPolicy: {automated: {prune: true}}
              destination: {name: in-cluster, namespace: db}
              source: {repoURL: own, path: %s}
            """;
    private static final String KUSTOMIZATION = """
            apiVersion: kustomize.toolkit.fluxcd.io/v1
            kind: Kustomization
            metadata: {name: apps, namespace: db}
            spec:
              path: db
              prune: true
              sourceRef: {kind: GitRepository, name: own}
            """;
    private static final String RELEASE = """
            apiVersion: helm.toolkit.fluxcd.io/v2
            kind: HelmRelease
            metadata: {name: a, namespace: db}
            spec:
              chart: {spec: {chart: etcd, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}
              valuesFrom: [{kind: ConfigMap, name: sizes, optional: true}]
            """;

    private final Estate estate;

    ReachTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @Test
    void aFileThatIsMovedOutOfWhatIsDeployedIsDeleted() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("db/a.yaml", Workspace.CONFIG)
                .write("app.yaml", APPLICATION.formatted("prod", "db"))
                .commit();
        estate.here().git("mv", "db/kv.yaml", "db/etcd.yaml");
        assertThat(estate.findings()).isEmpty();
        estate.here().git("mv", "db/etcd.yaml", "archived.yaml");
        assertThat(estate.findings()).singleElement().asString().contains("cluster-deletion");
    }

    @Test
    void aReleaseThatIsTakenOffAListIsRemovedThoughItsBaseStays() throws Exception {
        estate.write("base/kustomization.yaml", "resources: [a.yaml]\n")
                .write("base/a.yaml", RELEASE)
                .write("prod/kustomization.yaml", "resources: [../base]\n")
                .commit();
        assertThat(estate.write("prod/kustomization.yaml", "resources: []\n").gaps())
                .containsExactly("error base/a.yaml");
    }

    @Test
    void anOverlaysEditIsJudgedThoughItGainsAUserWithIt() throws Exception {
        estate.overlays().commit().write("app.yaml", APPLICATION.formatted("prod", "prod"));
        assertThat(estate.write("prod/kustomization.yaml", "# Live.\n" + estate.read("prod/kustomization.yaml"))
                        .findings())
                .isEmpty();
        assertThat(estate.write("prod/kustomization.yaml", "resources: []\n")
                        .write("prod/size.yaml", "")
                        .findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void anApplicationForOneOverlayDoesNotHideTheOneBelowIt() throws Exception {
        estate.overlays()
                .edit("staging/kustomization.yaml", "../base", "../prod")
                .write("app.yaml", APPLICATION.formatted("staging", "staging"))
                .commit();
        assertThat(estate.edit("prod/size.yaml", "replicas: 3", "replicas: 1").findings())
                .containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");
    }

    @Test
    void aDeployedFileIsJudgedThoughAnOverlayUsesItToo() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("app.yaml", APPLICATION.formatted("prod", "db"))
                .write(
                        "dev/kustomization.yaml",
                        "namespace: dev\nresources: [../db/kv.yaml]\nreplicas: [{name: kv, count: 3}]\n")
                .commit();
        assertThat(estate.edit("db/kv.yaml", "replicas: 3", "replicas: 1").findings())
                .containsExactly("db/kv.yaml:5" + SHRINKS.stripTrailing());
    }

    @Test
    void aReleaseIsReachedByItsValuesFromAnywhereAndByAnyPath() throws Exception {
        estate.write("db/kustomization.yaml", "resources: [a.yaml]\n")
                .write("db/a.yaml", RELEASE)
                .write(
                        "config/web.yaml",
                        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: db}}\n")
                .write(
                        "config/sizes.yaml",
                        "{apiVersion: v1, kind: ConfigMap, metadata: {name: sizes, namespace: db}, data: {values.yaml: 'replicaCount: 3'}}\n")
                .commit();
        estate.edit("config/sizes.yaml", "3", "1");
        for (String path : List.of(".", "config", "config/sizes.yaml")) {
            assertThat(estate.gaps(path)).as(path).containsExactly("error db/a.yaml");
        }
    }

    @Test
    void valuesOfAnyNameAreJudgedThroughAnApplicationOutsideThePaths() throws Exception {
        estate.chart("chart")
                .overlays()
                .write("env/prod.conf", "replicas: 5\n")
                .write("app.yaml", APPLICATION.formatted("prod", "chart, helm: {valueFiles: [/env/prod.conf]}"))
                .commit();
        estate.edit("env/prod.conf", "5", "1").edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings("env")).containsExactly("env/prod.conf:1" + SHRINKS + "Application argocd/prod");
    }

    @Test
    void aKustomizationThatDeploysItsOwnFolderEditsIt() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("db/sync.yaml", KUSTOMIZATION)
                .write("db/kustomization.yaml", "resources: [kv.yaml, sync.yaml]\n")
                .commit();
        estate.write(
                "db/sync.yaml",
                KUSTOMIZATION
                        + "  patches: [{target: {kind: StatefulSet}, patch: '- {op: replace, path: /spec/replicas, value: 1}'}]\n");
        assertThat(estate.findings()).singleElement().asString().startsWith("db/sync.yaml:8" + SHRINKS);
    }

    @Test
    void whatFluxIsToldToIgnoreIsPruned() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("db/a.yaml", Workspace.CONFIG)
                .write("sync.yaml", KUSTOMIZATION)
                .commit();
        assertThat(estate.write(".sourceignore", "/*\n!/db\n").findings()).isEmpty();
        assertThat(estate.write(".sourceignore", "kv.yaml\n").findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void aValueThatBecomesRandomIsAChange() throws Exception {
        estate.chart("chart")
                .commit()
                .edit("chart/templates/kv.yaml", "mountPath: /srv/etcd", "mountPath: /srv/{{ randAlpha 8 }}");
        assertThat(estate.findings()).anyMatch(it -> it.contains("ephemeral-data"));
    }

    @Test
    void rearrangingIsNoChange() throws Exception {
        estate.overlays()
                .chart("chart")
                .write("chart/values-eu.yaml", "replicas: 5\n")
                .write("app.yaml", APPLICATION.formatted("live", "staging"))
                .write(
                        "shop/Chart.yaml",
                        "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: etcd, version: 1.0.0, repository: 'https://charts.example.com'}]\n")
                .commit();
        for (List<String> move : List.of(
                List.of("staging", "qa"), List.of("chart/values-eu.yaml", "europe.yaml"), List.of("shop", "store"))) {
            estate.here().git("mv", move.get(0), move.get(1));
        }
        estate.edit("app.yaml", "staging", "qa")
                .edit("app.yaml", "name: in-cluster", "server: 'https://kubernetes.default.svc'");
        assertThat(estate.findings()).isEmpty();
    }

    @Test
    void aChartsFirstApplicationTakesOverFromNoDefaults() throws Exception {
        estate.chart("chart").write("chart/values-prod.yaml", "replicas: 5\n").commit();
        estate.write(
                "app.yaml",
                APPLICATION.formatted("dev", "chart, helm: {releaseName: release-name, values: 'replicas: 1'}"));
        assertThat(estate.findings()).noneMatch(it -> it.contains(SHRINKS));
    }

    @Test
    void aCommentOrAnotherImageDoesNotTouchWhatCannotBeRendered() throws Exception {
        estate.write("db/values.yaml", "replicaCount: 3\n")
                .write(
                        "db/kustomization.yaml",
                        "images: [{name: web, newTag: a1}]\nhelmCharts: [{name: etcd, version: 1.0.0, repo: 'https://charts.example.com', valuesFile: values.yaml}]\n")
                .commit();
        assertThat(estate.write("db/values.yaml", "# Odd.\nreplicaCount: 3\n")
                        .edit("db/kustomization.yaml", "a1", "a2")
                        .gaps())
                .containsExactly("info db/kustomization.yaml");
        assertThat(estate.edit("db/values.yaml", "3", "1").gaps()).containsExactly("error db/kustomization.yaml");
    }

    @Test
    void anEditToASetThatCannotBeExpandedIsJudgedByTheFoldersThatItMayName() throws Exception {
        estate.overlays().write("set.yaml", """
            apiVersion: argoproj.io/v1alpha1
            kind: ApplicationSet
            metadata: {name: a, namespace: argocd}
            spec:
              generators: [{clusters: {selector: {matchLabels: {tier: gold}}}}]
              template:
                metadata: {name: '{{name}}'}
                spec: {destination: {namespace: db}, source: {repoURL: own, path: '{{name}}'}}
            """).commit();
        assertThat(estate.edit("set.yaml", "namespace: db", "namespace: other").gaps())
                .containsExactly("error set.yaml");
        assertThat(estate.write("set.yaml", "").gaps()).containsExactly("error set.yaml");
    }

    @Test
    void aPolicysPathsChooseTheFilesOfABootstrappedClusterAndNotItsBootstrap() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("db/flux-system/sync.yaml", KUSTOMIZATION)
                .write("db/flux-system/kustomization.yaml", "resources: [sync.yaml]\n")
                .write(
                        ".quorate.yaml",
                        "overrides: [{match: {paths: [flux-system/]}, rules: {scale-in-below-quorum: off}}]\n")
                .commit();
        assertThat(estate.edit("db/kv.yaml", "replicas: 3", "replicas: 1").findings())
                .singleElement()
                .asString()
                .startsWith("db/kv.yaml:5" + SHRINKS);
        assertThat(estate.write(
                                ".quorate.yaml",
                                "waivers: [{rules: [scale-in-below-quorum], match: {paths: [db/kv.yaml]}, reason: Planned}]\n")
                        .findings())
                .isEmpty();
    }

    @Test
    void anEditToThePolicysValuesIsJudgedAndARenameWithThemIsNone() throws Exception {
        estate.chart("chart")
                .write("chart/values-dev.yaml", "replicas: 3\n")
                .write("chart/values-prod.yaml", "replicas: 5\n")
                .write("a.yaml", "memory: 2Gi\n")
                .write(
                        ".quorate.yaml",
                        "charts: [{path: chart, values: [chart/values-dev.yaml, a.yaml], set: 'replicas=3'}]\n")
                .commit();
        assertThat(estate.edit(".quorate.yaml", "replicas=3", "replicas=1").findings())
                .singleElement()
                .asString()
                .contains(SHRINKS);
        estate.edit(".quorate.yaml", "replicas=1", "replicas=3")
                .edit(".quorate.yaml", " a.yaml", " b.yaml")
                .here()
                .git("mv", "a.yaml", "b.yaml");
        assertThat(estate.findings()).isEmpty();
        assertThat(estate.edit("chart/values-prod.yaml", "5", "1").findings())
                .containsExactly("chart/values-prod.yaml:1" + SHRINKS + "the chart chart with values-prod.yaml");
    }

    @Test
    void aFirstEntryOfThePolicyHidesNoEditThatComesWithIt() throws Exception {
        estate.chart("chart")
                .commit()
                .edit("chart/values.yaml", "replicas: 3", "replicas: 1")
                .write(".quorate.yaml", "charts: [{path: chart, set: {replicas: 3}}]\n");
        assertThat(estate.findings()).singleElement().asString().contains(SHRINKS);
    }

    @Test
    void anOverlaysFirstDeployerThatRenamesItsEnsembleIsAWarning() throws Exception {
        estate.overlays()
                .commit()
                .write("app.yaml", APPLICATION.formatted("prod", "prod, kustomize: {nameSuffix: -a}"));
        assertThat(estate.gaps()).containsExactly("warning app.yaml");
    }

    @Test
    void aRangeOfVersionsMeansItsNewestTag() throws Exception {
        estate.chart("chart")
                .write("app.yaml", APPLICATION.formatted("prod", "chart, targetRevision: '1.x'"))
                .commit()
                .here()
                .git("tag", "v1.0.0");
        estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1")
                .commit()
                .here()
                .git("tag", "v2.0.0");
        assertThat(estate.edit("app.yaml", "1.x", ">=1.0.0").findings())
                .singleElement()
                .asString()
                .contains(SHRINKS);
    }

    @Test
    void theFieldsOfFluxsEarlierApisCountAndSoDoesAReleasesStorage() throws Exception {
        estate.write("db/kv.yaml", Workspace.THREE)
                .write("sync.yaml", KUSTOMIZATION)
                .write("a.yaml", RELEASE)
                .commit();
        estate.write(
                        "sync.yaml",
                        KUSTOMIZATION
                                + "  patchesJson6902: [{target: {kind: StatefulSet}, patch: [{op: replace, path: /spec/replicas, value: 1}]}]\n")
                .write("a.yaml", RELEASE + "  storageNamespace: other\n");
        assertThat(estate.findings())
                .containsExactly("a.yaml:3 not-checked", "sync.yaml:8" + SHRINKS + "Kustomization db/apps");
    }

    @ParameterizedTest
    @ValueSource(strings = {"kv.yaml.j2", "kv.yml.tmpl", "kv.libsonnet"})
    void aTemplateIsKnownByItsNameToo(String name) throws Exception {
        estate.write(name, Workspace.THREE).commit();
        assertThat(estate.edit(name, "replicas: 3", "replicas: 1").gaps()).containsExactly("error " + name);
    }
}
