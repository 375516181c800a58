package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Flux's objects and k3s's HelmCharts deploy. */
@Tag("e2e")
class FluxTest {
    private static final String SHRINKS = " scale-in-below-quorum ";

    private static final String RELEASE = """
            apiVersion: helm.toolkit.fluxcd.io/v2
            kind: HelmRelease
            metadata: {name: a, namespace: db}
            spec:
              chart: {spec: {chart: chart, sourceRef: {kind: GitRepository, name: own}}}
              %s
            """;
    private static final String KUSTOMIZATION = """
            apiVersion: kustomize.toolkit.fluxcd.io/v1
            kind: Kustomization
            metadata: {name: apps, namespace: db}
            spec:
              path: prod
              sourceRef: {kind: GitRepository, name: own}
              %s
            """;
    private static final String SECRET = "apiVersion: v1\nkind: Secret\nmetadata: {name: v, namespace: db}\n%s\n";

    private final Estate estate;

    FluxTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @Test
    void valuesInASecretAreReadAndNeverShown() throws Exception {
        Function<Integer, String> encoded = size -> Base64.getEncoder()
                .encodeToString(("password: hunter2\nreplicas: " + size).getBytes(StandardCharsets.UTF_8));
        estate.chart("chart")
                .write("release.yaml", RELEASE.formatted("valuesFrom: [{kind: Secret, name: v}]"))
                .write("v.yaml", SECRET.formatted("data: {values.yaml: " + encoded.apply(5) + "}"))
                .commit();
        estate.edit("v.yaml", encoded.apply(5), encoded.apply(1));
        assertThat(estate.run("lint", "--base", "HEAD").out())
                .contains("v.yaml:4", "scale-in-below-quorum")
                .doesNotContain("hunter2", encoded.apply(1));
        Workspace.Run broken = estate.write(
                        "v.yaml", SECRET.formatted("stringData: {values.yaml: 'password: *hunter2'}"))
                .lint();
        assertThat(broken.status()).isOne();
        assertThat(broken.out() + broken.err()).contains("is no YAML").doesNotContain("hunter2");
    }

    @Test
    void valuesThatAnOverlayGeneratesAreRead() throws Exception {
        estate.chart("chart")
                .write(
                        "prod/release.yaml",
                        RELEASE.formatted(
                                "valuesFrom: [{kind: Secret, name: v, valuesKey: size, targetPath: replicas}]"))
                .write(
                        "prod/kustomization.yaml",
                        "namespace: db\nresources: [release.yaml]\nsecretGenerator: [{name: v, literals: [size=5], options: {disableNameSuffixHash: true}}]\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv 5");
    }

    @Test
    void encryptedValuesThatChangeAreAWarningAndOthersInfo() throws Exception {
        estate.chart("chart")
                .write("release.yaml", RELEASE.formatted("valuesFrom: [{kind: Secret, name: v}]"))
                .write("v.yaml", SECRET.formatted("stringData: {values.yaml: 'ENC[AES256_GCM,data:a]'}"))
                .commit();
        assertThat(estate.edit("chart/values.yaml", "1Gi", "2Gi").gaps()).containsExactly("info release.yaml");
        assertThat(estate.edit("v.yaml", "data:a", "data:b").gaps()).containsExactly("warning release.yaml");
    }

    @Test
    void valuesFilesTakeThePlaceOfTheDefaults() throws Exception {
        estate.chart("chart")
                .edit("chart/templates/kv.yaml", ".Values.replicas", ".Values.replicas | default 7")
                .write("chart/prod.yaml", "memory: 1Gi\n")
                .write(
                        "release.yaml",
                        RELEASE.formatted("").replace("chart: chart,", "chart: chart, valuesFiles: [chart/prod.yaml],"))
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv 7");
    }

    @Test
    void aPostRenderersPatchIsJudged() throws Exception {
        estate.chart("chart")
                .write(
                        "release.yaml",
                        RELEASE.formatted(
                                "postRenderers: [{kustomize: {patches: [{target: {kind: StatefulSet}, patch: '- {op: replace, path: /spec/replicas, value: 5}'}]}}]"))
                .commit();
        assertThat(estate.edit("release.yaml", "value: 5", "value: 1").findings())
                .containsExactly("release.yaml:6" + SHRINKS + "HelmRelease db/a");
    }

    @Test
    void anImageKeepsTheNameThatTheOverlayGaveIt() throws Exception {
        estate.overlays()
                .edit("base/kv.yaml", "image: etcd", "image: stand-in")
                .edit("prod/kustomization.yaml", "patches:", "images: [{name: stand-in, newName: etcd}]\npatches:")
                .write("apps.yaml", KUSTOMIZATION.formatted("images: [{name: stand-in, newTag: v3.5.21}]"))
                .commit();
        assertThat(estate.edit("apps.yaml", "v3.5.21", "v3.7.1").findings())
                .containsExactly("apps.yaml:7 version-path Kustomization db/apps");
    }

    @Test
    void aVariableThatIsNowhereIsEmptyUnlessASourceIsOutOfView() throws Exception {
        estate.overlays()
                .edit("prod/size.yaml", "replicas: 3", "replicas: ${SIZE}")
                .write("apps.yaml", KUSTOMIZATION.formatted("postBuild: {substitute: {SIZE: '3'}}"))
                .commit();
        assertThat(estate.edit("apps.yaml", "SIZE", "SIZ").findings())
                .singleElement()
                .asString()
                .contains(SHRINKS);
        assertThat(estate.edit("apps.yaml", "{substitute:", "{substituteFrom: [{kind: Secret, name: v}], substitute:")
                        .findings())
                .singleElement()
                .asString()
                .contains("not-checked");
        assertThat(estate.write("v.yaml", SECRET.formatted("stringData: {SIZE: '3'}"))
                        .findings())
                .isEmpty();
    }

    @Test
    void aResourceSetIsFilledInForEachInput() throws Exception {
        estate.chart("chart").write("set.yaml", """
            apiVersion: fluxcd.controlplane.io/v1
            kind: ResourceSet
            metadata: {name: kv, namespace: db}
            spec:
              inputs:
                - {team: Blue Team, size: 3}
                - {team: red, size: 5}
              resources:
                - apiVersion: helm.toolkit.fluxcd.io/v2
                  kind: HelmRelease
                  metadata:
                    name: << inputs.team | slugify >>
                    namespace: << inputs.provider.namespace >>
                    annotations: {alert: '{{ $labels.pod }}'}
                  spec:
                    chart: {spec: {chart: chart, sourceRef: {kind: GitRepository, name: own}}}
                    values:
                      replicas: << inputs.size | int >>
            """).commit();
        assertThat(estate.ensembles()).containsExactly("db/blue-team-kv 3", "db/red-kv 5");
        assertThat(estate.edit("set.yaml", "size: 5", "size: 1").findings())
                .containsExactly("set.yaml:7" + SHRINKS + "HelmRelease db/red in ResourceSet db/kv");
        assertThat(estate.edit("set.yaml", "    - {team: red, size: 1}\n", "").findings())
                .singleElement()
                .asString()
                .contains("cluster-deletion");
    }

    @Test
    void aHelmChartTakesItsValuesInOrder(@TempDir Path elsewhere) throws Exception {
        new Estate(elsewhere).chart("kv");
        assertThat(new ProcessBuilder("helm", "package", "kv")
                        .directory(elsewhere.toFile())
                        .start()
                        .waitFor())
                .isZero();
        String object =
                "apiVersion: helm.cattle.io/v1\nkind: %s\nmetadata: {name: a, namespace: kube-system}\nspec:\n  valuesContent: 'replicas: %d'\n";
        estate.write(
                        "chart.yaml",
                        object.formatted("HelmChart", 5) + "  targetNamespace: db\n  chartContent: "
                                + Base64.getEncoder()
                                        .encodeToString(Files.readAllBytes(elsewhere.resolve("kv-1.0.0.tgz")))
                                + "\n")
                .commit();
        assertThat(estate.ensembles()).containsExactly("db/a-kv 5");
        assertThat(estate.write("config.yaml", object.formatted("HelmChartConfig", 1))
                        .findings())
                .containsExactly("config.yaml:5" + SHRINKS + "HelmChart kube-system/a");
        assertThat(estate.write("chart.yaml", estate.read("chart.yaml") + "  set: {replicas: 5}\n")
                        .findings())
                .isEmpty();
    }
}
