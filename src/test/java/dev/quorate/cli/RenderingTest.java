package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.quorate.cli.Workspace.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("e2e")
class RenderingTest {
    private static final String SHRINKS = " scale-in-below-quorum ";

    private final Estate estate;

    RenderingTest(@TempDir Path folder) {
        estate = new Estate(folder);
    }

    @Test
    void anEditToValuesIsJudgedByItsEffectAtItsOwnLine() throws Exception {
        estate.chart("chart").overlays().commit().edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings(".")).containsExactly("chart/values.yaml:3" + SHRINKS + "the chart chart");
        Run run = estate.run("lint", ".", "--base", "HEAD");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains(
                        "3 | replicas: 1",
                        "Rendered as:",
                        "| spec:",
                        "|   replicas: 1  # was 3",
                        "Changed: StatefulSet default/release-name-kv (etcd, 1 voter) in the chart chart.",
                        "Rendered 1 of 1 environment.",
                        "Left out 2 environments");
    }

    /** There are more of them than a run has trials. */
    @Test
    void findingsThatOneLineCausesShareItsTrial() throws Exception {
        String sets = IntStream.range(0, 160)
                .mapToObj(number -> Workspace.THREE
                        .replace("kv", "kv" + number + "x")
                        .replace("replicas: 3", "replicas: {{ .Values.replicas }}"))
                .collect(Collectors.joining("---\n"));
        estate.write("chart/Chart.yaml", "{apiVersion: v2, name: many, version: 1.0.0}\n")
                .write("chart/templates/all.yaml", sets)
                .write("chart/values.yaml", "unused: a\n\nreplicas: 3\n")
                .commit()
                .write("chart/values.yaml", "unused: b\n\nreplicas: 1\n");

        assertThat(estate.findings(".")).hasSize(160).containsOnly("chart/values.yaml:3" + SHRINKS + "the chart chart");
    }

    @Test
    void eachOfManyLikeLinesInABaseIsFoundWithoutATrial() throws Exception {
        String set = Workspace.THREE.replace("replicas: 3", "replicas: 5");
        String sets = IntStream.range(0, 160)
                .mapToObj(number -> set.replace("kv", "kv" + number + "x"))
                .collect(Collectors.joining("---\n"));
        estate.write("db/kustomization.yaml", "namespace: db\nresources: [all.yaml]\n")
                .write("db/all.yaml", sets)
                .commit()
                .write("db/all.yaml", sets.replace("replicas: 5", "replicas: 2"));
        List<String> lines = sets.lines().toList();

        assertThat(estate.findings("."))
                .filteredOn(it -> it.contains(SHRINKS))
                .containsExactlyElementsOf(IntStream.range(0, lines.size())
                        .filter(at -> lines.get(at).contains("replicas: 5"))
                        .mapToObj(at -> "db/all.yaml:" + (at + 1) + SHRINKS + "the overlay db")
                        .toList());
        assertThat(estate.run("fix", ".", "--base", "HEAD", "--suggested", "--diff")
                        .out()
                        .lines())
                .filteredOn(it -> it.matches("- +replicas: 2"))
                .hasSize(160);
    }

    @Test
    void aLikeValueIsNotTakenForTheSourceWhereAPatchReordersOrAReplacementCopies() throws Exception {
        String set = Workspace.withSidecar(Workspace.THREE.replace("memory: 1Gi", "memory: 512m"), "512m");
        List<String> lines = set.lines().toList();
        int engine = Iterables.indexOf(lines, it -> it.contains("512m") && !it.contains("backup")) + 1;
        estate.write("db/kv.yaml", set).write("db/kustomization.yaml", """
        resources: [kv.yaml]
        patches:
          - patch: '{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: kv}, spec: {template: {spec: {containers: [{name: etcd, tty: true}]}}}}'
            target: {kind: StatefulSet}
        """);
        assertThat(lineOfFirstContainersMemory()).isEqualTo(engine);

        estate.write(
                        "db/kv.yaml",
                        set + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: sizes}, data: {memory: 512m}}\n")
                .write("db/kustomization.yaml", """
        resources: [kv.yaml]
        replacements:
          - source: {kind: ConfigMap, fieldPath: data.memory}
            targets: [{select: {kind: StatefulSet}, fieldPaths: [spec.template.spec.containers.0.resources.limits.memory]}]
        """);
        assertThat(lineOfFirstContainersMemory()).isEqualTo(lines.size() + 2);
    }

    private int lineOfFirstContainersMemory() throws Exception {
        return estate.run("lint", "db", "--format", "json")
                .json()
                .path("findings")
                .valueStream()
                .filter(it -> it.path("field").asText().endsWith("containers[0].resources.limits.memory"))
                .findFirst()
                .orElseThrow()
                .path("line")
                .asInt();
    }

    @Test
    void anEditToOnePatchReachesOnlyItsOverlay() throws Exception {
        estate.chart("chart").overlays().commit().edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        for (String path : List.of(".", "prod", "prod/size.yaml")) {
            assertThat(estate.findings(path))
                    .as(path)
                    .containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");
        }
        assertThat(estate.findings("staging")).isEmpty();
    }

    @Test
    void aBaseIsJudgedOnceForEachOverlayAndNotAlone() throws Exception {
        estate.overlays().commit().edit("base/kv.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).as("both overlays override the size").isEmpty();
        estate.edit("base/kv.yaml", "memory: 1Gi", "memory: 600m");
        assertThat(estate.findings())
                .containsExactly(
                        "base/kv.yaml:20 implausible-resources the overlay prod",
                        "base/kv.yaml:20 implausible-resources the overlay staging");
    }

    @Test
    void aChartsDefaultsReachOnlyTheOverlaysThatKeepThem() throws Exception {
        String overlay =
                "helmGlobals: {chartHome: ../charts}\nhelmCharts:\n  - {name: kv, releaseName: a, namespace: %s}\n";
        estate.chart("charts/kv")
                .write("prod/kustomization.yaml", overlay.formatted("prod, valuesInline: {replicas: 5}"))
                .write("dev/kustomization.yaml", overlay.formatted("dev"))
                .commit();
        estate.edit("charts/kv/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).containsExactly("charts/kv/values.yaml:3" + SHRINKS + "the overlay dev");
        assertThat(estate.here().git("status", "--porcelain")).isEqualTo(" M charts/kv/values.yaml\n");
    }

    @Test
    void everyWayToSetASizeIsTracedAmongOtherEdits() throws Exception {
        estate.overlays()
                .write("prod/kustomization.yaml", "resources: [../base]\n")
                .commit();
        for (String way : List.of(
                "replicas:\n  - name: kv\n\n    count: 1\n",
                "patches:\n  - target: {kind: StatefulSet}\n    patch: |-\n      - {op: replace, path: /spec/replicas, value: 1}\n")) {
            estate.write("prod/kustomization.yaml", "labels: [{pairs: {count: '1'}}]\nresources: [../base]\n" + way);
            assertThat(estate.findings()).containsExactly("prod/kustomization.yaml:6" + SHRINKS + "the overlay prod");
        }
    }

    @Test
    void aSwitchThatRemovesAVolumeIsTracedToTheSwitch() throws Exception {
        estate.chart("chart")
                .edit(
                        "chart/templates/kv.yaml",
                        "  volumeClaimTemplates:",
                        "{{- if not .Values.persist }}\n      volumes: [{name: data, emptyDir: {}}]\n{{- else }}\n  volumeClaimTemplates:");
        estate.write("chart/templates/kv.yaml", estate.read("chart/templates/kv.yaml") + "{{- end }}\n")
                .write("chart/values.yaml", "other: a\n" + Estate.VALUES + "persist: true\n")
                .commit();
        estate.edit("chart/values.yaml", "persist: true", "persist: false")
                .edit("chart/values.yaml", "other: a", "other: b");
        assertThat(estate.findings()).contains("chart/values.yaml:6 ephemeral-data the chart chart");
    }

    @Test
    void filesOfValuesAreEnvironmentsUnlessOthersAreNamed() throws Exception {
        estate.chart("chart")
                .write("chart/values-prod.yaml", "replicas: 5\n")
                .write("env/big.yaml", "replicas: 7\n")
                .commit();
        estate.edit("chart/values-prod.yaml", "5", "1").edit("env/big.yaml", "7", "3");
        assertThat(estate.findings())
                .containsExactly(
                        "chart/values-prod.yaml:1" + SHRINKS + "the chart chart with values-prod.yaml",
                        "env/big.yaml:1" + SHRINKS + "the chart chart with env/big.yaml");
        assertThat(estate.findings("chart", "--values", "env/big.yaml"))
                .containsExactly("env/big.yaml:1" + SHRINKS + "the chart chart");
        assertThat(estate.findings("chart", "--values", "env/big.yaml", "--set", "replicas=3"))
                .isEmpty();
        assertThat(estate.write("plain/kv.yaml", Workspace.THREE)
                        .lint("plain", "--set", "a=b")
                        .err())
                .contains("apply to no chart");
    }

    @Test
    void aGeneratedValueIsNoChange() throws Exception {
        estate.chart("chart")
                .edit(
                        "chart/templates/kv.yaml",
                        "metadata: {labels: {app: kv}}",
                        "metadata: {labels: {app: kv}, annotations: {sum: {{ randAlphaNum 20 | sha256sum | quote }}, size: '{{ .Values.size }}'}}")
                .edit("chart/templates/kv.yaml", "mountPath: /srv/etcd", "mountPath: /elsewhere")
                .commit()
                .edit("chart/values.yaml", "  replicas: 1", "  replicas: 2");
        assertThat(estate.findings()).isEmpty();
        estate.write("chart/values.yaml", Estate.VALUES + "size: large\n");
        assertThat(estate.findings())
                .as("a real change restarts members that have no volume")
                .containsExactly("chart/values.yaml:5 ephemeral-data the chart chart");
    }

    @Test
    void aLocalDependencyIsBuiltFromItsSource() throws Exception {
        estate.chart("kv")
                .write(
                        "app/Chart.yaml",
                        "apiVersion: v2\nname: app\nversion: 1.0.0\ndependencies: [{name: kv, version: 1.0.0, repository: 'file://../kv'}]\n")
                .commit();
        estate.edit("kv/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).containsExactly("kv/values.yaml:3" + SHRINKS + "the chart app");
    }

    @Test
    void fixEditsOnlyWhatItCanTrace() throws Exception {
        estate.chart("chart")
                .overlays()
                .commit()
                .edit("chart/values.yaml", "replicas: 3", "replicas: 1")
                .edit("prod/size.yaml", "replicas: 3", "replicas: 1 # small");
        assertThat(estate.run("fix", "--base", "HEAD", "--suggested").status()).isZero();
        assertThat(estate.read("chart/values.yaml")).isEqualTo(Estate.VALUES);
        assertThat(estate.read("prod/size.yaml")).endsWith("replicas: 3 # small\n");

        estate.edit("chart/templates/kv.yaml", ".Values.replicas", "sub .Values.replicas 2");
        Run run = estate.run("fix", "--base", "HEAD", "--suggested", "--diff");
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("chart/templates/kv.yaml:5").doesNotContain("Fix (");
    }

    @Test
    void deletingAnOverlayDeletesItsEnsembleAndWrappingABaseDoesNot() throws Exception {
        estate.overlays().commit().here().git("rm", "-r", "staging");
        assertThat(estate.findings())
                .containsExactly("staging/kustomization.yaml:1 cluster-deletion the overlay staging");
        estate.here().git("rm", "-r", "prod");
        estate.commit().write("new/kustomization.yaml", "namePrefix: a-\nresources: [../base]\n");
        assertThat(estate.findings()).isEmpty();
    }

    @Test
    void whatIsTakenOffAListIsDeletedThoughItsFileStays() throws Exception {
        estate.overlays()
                .write("staging/kustomization.yaml", "resources: []\n")
                .write("staging/size.yaml", "")
                .write("prod/kustomization.yaml", "resources:\n  - ../base\n")
                .write("prod/size.yaml", "")
                .commit();
        assertThat(estate.write("base/kustomization.yaml", "resources: []\n").findings())
                .containsExactly("base/kustomization.yaml:1 cluster-deletion the overlay prod");
        estate.here().git("checkout", ".");
        assertThat(estate.edit("prod/kustomization.yaml", "  - ../base", "  []").findings())
                .containsExactly("prod/kustomization.yaml:2 cluster-deletion the overlay prod");
        estate.here().git("rm", "-rf", "prod");
        assertThat(estate.findings()).containsExactly("prod/kustomization.yaml:1 cluster-deletion the overlay prod");
        estate.commit().here().git("rm", "base/kustomization.yaml");
        assertThat(estate.findings())
                .as("it is a folder of plain manifests now")
                .isEmpty();
    }

    @Test
    void anOverlayThatAnotherExtendsCountsIfItSaysSo() throws Exception {
        estate.overlays()
                .edit("staging/kustomization.yaml", "../base", "../prod")
                .edit(
                        "prod/kustomization.yaml",
                        "namespace:",
                        "metadata: {annotations: {quorate.dev/environment: 'true'}}\nnamespace:")
                .commit();
        assertThat(estate.edit("prod/size.yaml", "replicas: 3", "replicas: 1").findings())
                .containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");
    }

    @Test
    void aLinkLeadsToItsFileAndAnIgnoredFileServesBothSides() throws Exception {
        estate.chart("chart")
                .overlays()
                .write("shared/prod.yaml", "replicas: 3\n")
                .write(".gitignore", "*.env\n")
                .write("prod/a.env", "A=b\n")
                .edit("prod/kustomization.yaml", "patches:", "secretGenerator: [{name: a, envs: [a.env]}]\npatches:");
        Path link = Files.createSymbolicLink(
                estate.here().folder().resolve("chart/values-prod.yaml"), Path.of("../shared/prod.yaml"));
        estate.commit().edit("shared/prod.yaml", "3", "1").edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings())
                .containsExactly(
                        "prod/size.yaml:6" + SHRINKS + "the overlay prod",
                        "shared/prod.yaml:1" + SHRINKS + "the chart chart with values-prod.yaml");
        assertThat(estate.run("fix", "--base", "HEAD", "--suggested").status()).isZero();
        assertThat(link).isSymbolicLink().hasContent("replicas: 3");
    }

    @Test
    void fixLeavesAloneWhatAnotherEnvironmentHasAlwaysHad() throws Exception {
        estate.overlays()
                .edit("staging/size.yaml", "replicas: 3", "replicas: 1")
                .commit()
                .edit("prod/kustomization.yaml", "size.yaml", "../staging/size.yaml");
        assertThat(estate.run("fix", "--base", "HEAD", "--suggested").status()).isEqualTo(1);
        assertThat(estate.read("staging/size.yaml")).contains("replicas: 1");
    }

    @Test
    void aFolderServesAsTheBaseline() throws Exception {
        estate.chart("old/chart").chart("new/chart").edit("new/chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.run("lint", "new", "--before", "old").out())
                .contains("new/chart/values.yaml:3:11  error  scale-in-below-quorum");
    }

    @Test
    void whatDoesNotRenderExitsTwoUnlessItIsUnchangedAndItsRepairLands() throws Exception {
        estate.chart("chart")
                .edit("chart/templates/kv.yaml", "mountPath: /srv/etcd", "mountPath: /elsewhere")
                .commit()
                .write("chart/templates/bad.yaml", "{{ fail \"on purpose\" }}");
        Run broken = estate.lint();
        assertThat(broken.status()).isEqualTo(2);
        assertThat(broken.err()).contains("The chart chart does not render", "on purpose");
        assertThat(estate.findings()).containsExactly("chart/Chart.yaml:1 invalid-manifest");

        assertThat(estate.commit().lint().status()).isZero();
        estate.write("chart/templates/bad.yaml", "").write(".quorate.yaml", "pack: strict\n");
        assertThat(estate.lint().status()).isZero();
        assertThat(estate.findings()).containsExactly("chart/Chart.yaml:1 not-checked");
        estate.edit("chart/values.yaml", "1Gi", "0.6");
        assertThat(estate.findings()).contains("chart/values.yaml:4 implausible-resources the chart chart");
    }

    @Test
    void kubectlStandsInForKustomize(@TempDir Path programs) throws Exception {
        Path kubectl = Arrays.stream(System.getenv("PATH").split(":"))
                .map(it -> Path.of(it, "kubectl"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        Files.createSymbolicLink(programs.resolve("kubectl"), kubectl);
        estate.overlays().commit().edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.here()
                        .run("", false, Map.of("PATH", programs.toString()), "lint", "--base", "HEAD")
                        .out())
                .contains("prod/size.yaml:6:13  error");
    }

    @Test
    void aChartThatNeverEndsIsStopped() throws Exception {
        estate.chart("chart")
                .commit()
                .write(
                        "chart/templates/loop.yaml",
                        "{{ $l := until 3000 }}{{ range $l }}{{ range $l }}{{ range $l }}{{ end }}{{ end }}{{ end }}");
        Run run = estate.lint("--render-timeout", "2");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("did not finish in 2 s");
    }

    @Test
    void noPluginRunsAndNothingOutsideTheRepositoryIsRead(@TempDir Path outside) throws Exception {
        Path mark = outside.resolve("ran");
        estate.overlays()
                .commit()
                .write("prod/plugin.sh", "#!/bin/sh\ntouch " + mark + "\n")
                .here()
                .folder()
                .resolve("prod/plugin.sh")
                .toFile()
                .setExecutable(true);
        estate.write(
                "prod/plugin.yaml",
                "apiVersion: example.com/v1\nkind: Maker\nmetadata:\n  name: a\n  annotations:\n    config.kubernetes.io/function: 'exec: {path: ./plugin.sh}'\n");
        estate.edit("prod/kustomization.yaml", "patches:", "generators: [plugin.yaml]\npatches:")
                .edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings())
                .containsExactly(
                        "prod/kustomization.yaml:1 not-checked", "prod/size.yaml:6" + SHRINKS + "the overlay prod");
        assertThat(mark).doesNotExist();

        Path secret = Files.writeString(outside.resolve("private"), "private");
        Files.createSymbolicLink(estate.here().folder().resolve("staging/link"), secret);
        for (String name : List.of(secret.toString(), "link", "../".repeat(30) + secret)) {
            estate.write(
                    "staging/kustomization.yaml", "configMapGenerator: [{name: a, files: ['%s']}]\n".formatted(name));
            assertThat(estate.lint("staging").status()).as(name).isEqualTo(2);
        }
    }

    @Test
    void theLineOfAFileThatFeedsASecretIsNeverQuoted() throws Exception {
        String overlay =
                "{resources: [../base], secretGenerator: [{name: s,\n  literals: [pin=canary]}], replicas: [{name: kv, count: 3}]}\n";
        estate.overlays().write("prod/kustomization.yaml", overlay).commit();
        estate.edit("prod/kustomization.yaml", "count: 3", "count: 1");
        assertThat(estate.run("lint", ".", "--base", "HEAD").out())
                .contains("prod/kustomization.yaml:2:", SHRINKS)
                .doesNotContain("count: 1", "canary");
    }

    @Test
    void norIsALineOfValuesThatNamesACredential() throws Exception {
        estate.chart("chart")
                .edit("chart/values.yaml", "replicas: 3", "kv: {replicas: 3, password: canary}")
                .edit("chart/templates/kv.yaml", ".Values.replicas", ".Values.kv.replicas")
                .write(
                        "chart/templates/secret.yaml",
                        "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData: {pin: {{ .Values.kv.password }} }\n")
                .commit();
        estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        Run lint = estate.run("lint", ".", "--base", "HEAD");
        assertThat(lint.out()).contains("chart/values.yaml:3:", SHRINKS).doesNotContain("canary");
        Run fix = estate.run("fix", ".", "--base", "HEAD", "--suggested", "--diff");
        assertThat(fix.out() + fix.err()).contains("the patch leaves out").doesNotContain("canary");
    }

    @Test
    void aValueThatFeedsASecretIsNotShownWhateverItsName() throws Exception {
        estate.chart("chart")
                .write("chart/templates/secret.yaml", """
   apiVersion: v1
   kind: Secret
   metadata: {name: login}
   data:
     url: {{ printf "https://app:%s@host" .Values.pin | b64enc }}
   """)
                .write("chart/values.yaml", Estate.VALUES + "tier: gold\npin: canary\n")
                .commit()
                .edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.run("fix", "--base", "HEAD", "--suggested", "--diff").out())
                .contains("+replicas: 3")
                .doesNotContain("canary");

        estate.write("chart/values.yaml", "{exporter: {replicas: 1}, replicas: 1, memory: 1Gi, pin: canary}\n");
        Run run = estate.run("fix", "--base", "HEAD", "--suggested", "--diff");
        assertThat(run.out() + run.err()).contains("the patch leaves out").doesNotContain("canary");
        for (String format : List.of("text", "markdown", "json", "sarif")) {
            assertThat(estate.run("lint", "--base", "HEAD", "--format", format).out())
                    .contains("values.yaml")
                    .doesNotContain("canary");
        }
    }
}
