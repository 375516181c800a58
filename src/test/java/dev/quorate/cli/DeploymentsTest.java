package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Argo CD's and Flux's objects, and remote sources on loopback. */
@Tag("e2e")
class DeploymentsTest {
    private static final String SHRINKS = " scale-in-below-quorum ";
    private static final String APPLICATION = """
            apiVersion: argoproj.io/v1alpha1
            kind: Application
            metadata: {name: %s, namespace: argocd, finalizers: [resources-finalizer.argocd.argoproj.io]}
            spec:
              destination: {namespace: %1$s}
              %s
            """;
    private static final String LOCAL = "source: {repoURL: 'https://example.com/estate.git', targetRevision: HEAD, %s}";
    private static final String RELEASE = """
            apiVersion: helm.toolkit.fluxcd.io/v2
            kind: HelmRelease
            metadata: {name: kv, namespace: db}
            spec:
              chart: {spec: {chart: %s, version: 1.0.0, sourceRef: {kind: %s, name: source}}}
              values:
                replicas: 3
            """;

    private final Estate estate;

    DeploymentsTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @Test
    void anApplicationGivesItsChartValues() throws Exception {
        estate.chart("chart")
                .write("env/prod.yaml", "replicas: 5\n")
                .write(
                        "apps/prod.yaml",
                        APPLICATION.formatted(
                                "prod", LOCAL.formatted("path: chart, helm: {valueFiles: [../env/prod.yaml]}")))
                .write(
                        "apps/dev.yaml",
                        APPLICATION.formatted(
                                "dev",
                                LOCAL.formatted("path: chart, helm: {parameters: [{name: replicas, value: '3'}]}")))
                .commit()
                .edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).isEmpty();
        estate.edit("env/prod.yaml", "5", "1").edit("apps/dev.yaml", "'3'", "'1'");
        assertThat(estate.findings())
                .containsExactly(
                        "apps/dev.yaml:6" + SHRINKS + "Application argocd/dev",
                        "env/prod.yaml:1" + SHRINKS + "Application argocd/prod");
    }

    @Test
    void anApplicationsOwnEditsToAnOverlayCount() throws Exception {
        estate.overlays()
                .write(
                        "app.yaml",
                        APPLICATION.formatted(
                                "prod", LOCAL.formatted("path: prod, kustomize: {images: ['etcd:v3.5.21']}")))
                .commit();
        estate.edit("app.yaml", "v3.5.21", "v3.7.1");
        assertThat(estate.findings()).containsExactly("app.yaml:6 version-path Application argocd/prod");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anApplicationsReplaceAndAnObjectsForceDeleteItTogether(boolean rendered) throws Exception {
        String replace = "\n  syncPolicy: {syncOptions: [Replace=true]}";
        String source = LOCAL.formatted("path: kv");
        String plain = """
                apiVersion: etcd.aenix.io/v1alpha1
                kind: EtcdCluster
                metadata: {name: kv}
                spec: {replicas: 3}
                """;
        String forced =
                plain.replace("name: kv", "name: kv, annotations: {argocd.argoproj.io/sync-options: Force=true}");
        if (rendered) {
            estate.write("kv/kustomization.yaml", "resources: [kv.yaml]\n");
        }
        estate.write("kv/kv.yaml", plain)
                .write("app.yaml", APPLICATION.formatted("prod", source))
                .commit();
        assertThat(estate.write("kv/kv.yaml", forced).findings()).isEmpty();

        estate.commit().write("app.yaml", APPLICATION.formatted("prod", source + replace));
        assertThat(estate.findings()).singleElement().asString().contains("cluster-deletion");
        assertThat(estate.write("kv/kv.yaml", plain).findings()).isEmpty();

        estate.commit().write("kv/kv.yaml", forced);
        assertThat(estate.findings()).singleElement().asString().startsWith("kv/kv.yaml:3 cluster-deletion");
        estate.commit().write("app.yaml", APPLICATION.formatted("prod", source));
        assertThat(estate.findings()).isEmpty();
    }

    @Test
    void deletingAnApplicationDeletesWhatItOwns() throws Exception {
        estate.overlays()
                .write("app.yaml", APPLICATION.formatted("prod", LOCAL.formatted("path: prod")))
                .commit()
                .write("app.yaml", "");
        assertThat(estate.findings()).containsExactly("app.yaml:1 cluster-deletion Application argocd/prod");
        estate.write(
                        "app.yaml",
                        APPLICATION
                                .formatted("prod", LOCAL.formatted("path: prod"))
                                .replaceFirst(", finalizers.*]", ""))
                .commit()
                .write("app.yaml", "");
        assertThat(estate.findings()).isEmpty();
    }

    @Test
    void anEditToAnApplicationOfPlainManifestsIsJudged() throws Exception {
        String application = APPLICATION.formatted("prod", LOCAL.formatted("path: big"));
        estate.write("big/kv.yaml", Workspace.THREE)
                .write("small/kv.yaml", Workspace.ONE)
                .write("app.yaml", application)
                .commit();
        assertThat(estate.write("app.yaml", application.replace("big", "small")).findings())
                .singleElement()
                .asString()
                .contains(SHRINKS);
        assertThat(estate.write("app.yaml", "").findings())
                .containsExactly("app.yaml:1 cluster-deletion Application argocd/prod");
        assertThat(estate.write("app.yaml", application.replace("HEAD", "experiment"))
                        .findings())
                .containsExactly("app.yaml:3 not-checked");
        assertThat(estate.write("app.yaml", "").write("moved.yaml", application).findings())
                .isEmpty();
        assertThat(estate.write("moved.yaml", "")
                        .write("app.yaml", application)
                        .write("big/kv.yaml", Workspace.ONE)
                        .findings())
                .containsExactly("big/kv.yaml:5" + SHRINKS.stripTrailing());
        estate.commit().here().git("tag", "v1.0");
        estate.write("app.yaml", application.replace("HEAD", "v1.0")).commit();
        assertThat(estate.write("app.yaml", application).findings())
                .as("unpinning")
                .isEmpty();
    }

    @Test
    void renamingAnApplicationThatOwnsAnEnsembleIsNotPassedInSilence() throws Exception {
        estate.overlays()
                .write("app.yaml", APPLICATION.formatted("prod", LOCAL.formatted("path: prod")))
                .commit();
        assertThat(estate.edit("app.yaml", "name: prod", "name: production").findings())
                .containsExactly("app.yaml:3 not-checked");
    }

    @Test
    void valuesThatNothingCanRenderAreNotPassedInSilence() throws Exception {
        estate.chart("chart")
                .write("envs/prod.yaml", "replicas: 3\n")
                .write("other/values.yaml", "replicas: 3\ncolour: red\n")
                .write(
                        "set.yaml",
                        "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: a}, spec: {template: {spec: {source: {helm: {valueFiles: ['../envs/{{env}}.yaml']}}}}}}")
                .commit();
        assertThat(estate.edit("other/values.yaml", "red", "blue").findings()).isEmpty();
        assertThat(estate.edit("envs/prod.yaml", "3", "1")
                        .edit("other/values.yaml", "3", "1")
                        .findings())
                .containsExactly("envs/prod.yaml:1" + SHRINKS + "the chart chart with envs/prod.yaml");
        assertThat(estate.gaps()).containsExactly("info other/values.yaml");
        assertThat(estate.write("other/values.yaml", "replicas: 3\ncolour: red\netcd: {replicaCount: 1}\n")
                        .gaps())
                .containsExactly("error other/values.yaml");
    }

    @Test
    void fluxTakesEachClustersOwnVariables() throws Exception {
        estate.overlays().edit("prod/size.yaml", "replicas: 3", "replicas: ${SIZE}");
        for (String cluster : List.of("east", "west")) {
            estate.write(
                            cluster + "/vars.yaml",
                            "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: vars}\ndata: {SIZE: '3'}\n")
                    .write(
                            cluster + "/apps.yaml",
                            "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps}, spec: {path: prod, sourceRef: {kind: GitRepository, name: a}, postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}}}");
        }
        assertThat(estate.commit().edit("west/vars.yaml", "'3'", "'1'").findings())
                .containsExactly("west/vars.yaml:4" + SHRINKS + "Kustomization default/apps");
    }

    @Test
    void fluxSubstitutesInEachObjectThatDoesNotOptOut() throws Exception {
        String sized = Workspace.THREE.replace("replicas: 3", "replicas: ${SIZE}");
        String optOut = "name: kept, labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}, namespace: db";
        estate.write("db/kustomization.yaml", "resources: [kv.yaml, kept.yaml]\n")
                .write("db/kv.yaml", sized)
                .write("db/kept.yaml", sized.replace("name: kv, namespace: db", optOut))
                .write("apps.yaml", """
                        apiVersion: kustomize.toolkit.fluxcd.io/v1
                        kind: Kustomization
                        metadata: {name: apps}
                        spec:
                          path: db
                          sourceRef: {kind: GitRepository, name: a}
                          postBuild: {substitute: {SIZE: '3'}}
                        """)
                .commit()
                .edit("apps.yaml", "'3'", "'1'");
        assertThat(estate.findings()).containsExactly("apps.yaml:7" + SHRINKS + "Kustomization default/apps");
    }

    @Test
    void anApplicationPinnedToATagChangesOnlyWithItsTag() throws Exception {
        estate.chart("chart")
                .write(
                        "app.yaml",
                        APPLICATION.formatted(
                                "prod", LOCAL.formatted("path: chart").replace("HEAD", "v1.0")))
                .commit()
                .here()
                .git("tag", "v1.0");
        estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).isEmpty();
        estate.commit().here().git("tag", "v1.1");
        assertThat(estate.edit("app.yaml", "v1.0", "v1.1").findings())
                .containsExactly("app.yaml:6" + SHRINKS + "Application argocd/prod");
        assertThat(estate.edit("app.yaml", "v1.1", "v1.2").findings()).containsExactly("app.yaml:3 not-checked");
    }

    @Test
    void fluxReachesAPatchedReleaseThroughItsKustomization() throws Exception {
        estate.chart("charts/kv")
                .write("apps/base/kustomization.yaml", "resources: [release.yaml]\n")
                .write("apps/base/release.yaml", RELEASE.formatted("./charts/kv", "GitRepository"))
                .write("apps/prod/kustomization.yaml", "resources: [../base]\npatches: [{path: values.yaml}]\n")
                .write(
                        "apps/prod/values.yaml",
                        RELEASE.formatted("./charts/kv", "GitRepository")
                                .replace("replicas: 3", "replicas: ${SIZE:=3}"))
                .write("clusters/prod/apps.yaml", """
                        apiVersion: kustomize.toolkit.fluxcd.io/v1
                        kind: Kustomization
                        metadata: {name: apps, namespace: flux-system}
                        spec:
                          path: ./apps/prod
                          prune: true
                          sourceRef: {kind: GitRepository, name: source}
                          postBuild:
                            substitute:
                              SIZE: "5"
                        """)
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/kv-kv 5");
        estate.edit("clusters/prod/apps.yaml", "\"5\"", "\"1\"");
        assertThat(estate.findings())
                .containsExactly(
                        "clusters/prod/apps.yaml:10" + SHRINKS + "HelmRelease db/kv in Kustomization flux-system/apps");
    }

    @Test
    void aRemoteChartIsPulledOnlyWithFetchAndIsKeptIfPinned(@TempDir Path served) throws Exception {
        try (ChartRepository repository = new ChartRepository(served)) {
            String address = repository.address();
            estate.write(
                            "app.yaml",
                            APPLICATION.formatted(
                                    "a",
                                    "sources: [{repoURL: '%s', chart: kv, targetRevision: 1.0.0, helm: {valueFiles: [$own/env/a.yaml]}}, {repoURL: own, ref: own}]"
                                            .formatted(address)))
                    .write("env/a.yaml", "replicas: 3\n")
                    .write(
                            "flux.yaml",
                            RELEASE.formatted("kv", "HelmRepository")
                                    + "---\n{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: source}, spec: {url: '%s'}}\n"
                                            .formatted(address))
                    .write(
                            "overlay/kustomization.yaml",
                            "helmCharts:\n  - {name: kv, releaseName: b, repo: '%s', version: 1.0.0, valuesInline: {replicas: 3}}\n"
                                    .formatted(address))
                    .write(
                            "umbrella/Chart.yaml",
                            "{apiVersion: v2, name: umbrella, version: 1.0.0, dependencies: [{name: kv, version: 1.0.0, repository: '%s'}]}"
                                    .formatted(address))
                    .write("umbrella/values.yaml", "kv: {replicas: 3}\n")
                    .commit();
            assertThat(estate.findings()).isEmpty();
            for (String file :
                    List.of("env/a.yaml", "flux.yaml", "overlay/kustomization.yaml", "umbrella/values.yaml")) {
                estate.edit(file, "replicas: 3", "replicas: 1");
            }
            assertThat(estate.gaps())
                    .containsExactly(
                            "info app.yaml",
                            "info flux.yaml",
                            "info overlay/kustomization.yaml",
                            "info umbrella/Chart.yaml");
            assertThat(repository.requests).isEmpty();
            assertThat(estate.findings("--fetch"))
                    .containsExactly(
                            "env/a.yaml:1" + SHRINKS + "Application argocd/a (kv)",
                            "flux.yaml:7" + SHRINKS + "HelmRelease db/kv",
                            "overlay/kustomization.yaml:2" + SHRINKS + "the overlay overlay",
                            "umbrella/values.yaml:1" + SHRINKS + "the chart umbrella");
            estate.edit("flux.yaml", "1.0.0", "1.x");
            assertThat(estate.findings("flux.yaml", "--fetch"))
                    .as("a range")
                    .containsExactly("flux.yaml:7" + SHRINKS + "HelmRelease db/kv");
        }
        assertThat(estate.lint("umbrella", "--fetch").status())
                .as("a pinned chart is in the cache")
                .isOne();
        assertThat(estate.lint("flux.yaml", "--fetch").status())
                .as("the repository is down")
                .isEqualTo(2);
        estate.commit().edit("umbrella/values.yaml", "replicas: 1", "replicas: 1, memory: 2Gi");
        assertThat(estate.lint("--fetch").status())
                .as("nothing is pulled for what is untouched")
                .isZero();
    }

    @Test
    void aRemoteBaseIsPulledOnlyWithFetch(@TempDir Path remote) throws Exception {
        new Estate(remote).overlays().commit().here().git("tag", "v1.0");
        estate.overlays()
                .edit("prod/kustomization.yaml", "../base", "'file://" + remote + "//base?ref=v1.0'")
                .commit()
                .edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.gaps()).containsExactly("info prod/kustomization.yaml");
        assertThat(estate.findings("--fetch")).containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");
    }
}
