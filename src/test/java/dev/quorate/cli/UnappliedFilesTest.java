package dev.quorate.cli;

import static dev.quorate.cli.Workspace.CONFIG;
import static dev.quorate.cli.Workspace.DELETES;
import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.SHRINKS;
import static dev.quorate.cli.Workspace.THREE;
import static dev.quorate.cli.Workspace.TINY;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.manifest.parse.InputLimits;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files may fail a run, and which are left out of it. */
class UnappliedFilesTest {
    private static final String FAILS = "error invalid-manifest ";
    private static final String NOTED = "info invalid-manifest ";
    private static final String DAMAGE = "a: [\n";
    private static final String SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n";
    private static final String PADDING = "# padding\n".repeat(InputLimits.UNSCANNED_BYTES / 8);

    private Workspace outside;
    private Workspace repo;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        outside = new Workspace(folder.toRealPath());
        repo = outside.in("repo");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "on: push\njobs:\n  a:\n    run: echo a: b\n",
                "Resources:\n  Topic: !Ref [a\n",
                "kind: pipeline\nsteps:\n\t- a\n",
                "kind: role\nversion: v5\nmetadata: {name: a}\nspec: {}\n",
                "apiVersion: 1\ndatasources: [${SOURCE\n",
                "openapi: 3.0.0\nexample:\n  apiVersion: apps/v1\n  kind: StatefulSet\n  metadata: [\n",
                "- hosts: all\n  tasks:\n  - k8s:\n      definition:\n        apiVersion: v1\n        kind: Secret\n   - a\n",
                "{\n  // why\n  packageRules: [{kind: 'a'}],,\n}\n",
                "{\"a\": 1}\n{\"a\": \n",
                "\u0001\u0002\u0003"
            })
    void whatSuggestsNoObjectIsSkippedUnlessItIsNamed(String text) throws Exception {
        repo.write("a.yaml", text);
        Workspace.Run run = repo.run("lint");

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Skipped 1 file with no manifest");
        assertThat(repo.lint()).isEmpty();

        assertThat(repo.lint(".", "a.yaml")).containsExactly(FAILS + "a.yaml");
        assertThat(repo.run(text, false, Map.of(), "lint", "-").status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: v1\nkind: Service\nspec:\n\tports: []\n",
                "apiVersion: postgresql.cnpg.io/v1\nkind: Cluster\nspec: [\n",
                "apiVersion: autoscaling.k8s.io/v1\nkind: VerticalPodAutoscaler\ntarget:\n  apiVersion: apps/v1\n  kind: StatefulSet\n a: b\n",
                "{\"apiVersion\": \"v1\", \"kind\": \"Service\" \"a\": 1, \"kind\": \"Service\"}",
                "kind: Dashboard\nmetadata: {name: a}\nspec: {}\n",
                SERVICE + "---\nDone\nin: 2s\n"
            })
    void aBrokenObjectOfAnotherKindIsInfoUnlessItIsNamed(String text) throws Exception {
        repo.write("a.yaml", text);

        assertThat(repo.lint()).containsExactly(NOTED + "a.yaml");
        assertThat(repo.lint("a.yaml")).containsExactly(FAILS + "a.yaml");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "apiVersion: apps/v1\nkind: Statefulset\n" + DAMAGE,
                "apiVersion: v1\nkind: ConfigMap\n" + DAMAGE,
                "apiVersion: cert-manager.io/v1\nkind: Certificate\n" + DAMAGE,
                "apiVersion: argoproj.io/v1alpha1\nkind: Application\n" + DAMAGE,
                "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\n" + DAMAGE,
                "kind: HelmRelease\nmetadata: {name: a}\nspec: {}\n",
                "apiVersion:\u00A0apps/v1\nkind:\u00A0StatefulSet\n" + DAMAGE,
                "apiVersion: apps/v1\nkind StatefulSet\nspec:\n  claims:\n  - kind: PersistentVolumeClaim\n",
                "apiVersion: v1\nkind: List\nitems:\n- apiVersion: apps/v1\n  kind: StatefulSet\n" + DAMAGE,
                "Warning: old\n{\n  \"apiVersion\": \"apps/v1\",\n  \"kind\": \"StatefulSet\"\n}\n",
                "+apiVersion: apps/v1\n+kind: StatefulSet\n+" + DAMAGE,
                SERVICE + "apiVersion: apps/v1\nkind: StatefulSet\n" + DAMAGE,
                SERVICE + "---\nspec:\n  replicas: [\n",
                CONFIG + "---\n" + DAMAGE
            })
    void whatMayBearOnAnEnsembleFailsTheRun(String text) throws Exception {
        repo.write("a.yaml", text);

        assertThat(repo.lint("--no-render")).containsExactly(FAILS + "a.yaml");
    }

    @Test
    void soDoesAKustomizationOrAnEnsembleInAnotherEncoding() throws Exception {
        repo.write("kustomization.yaml", "resources: [");
        Files.write(repo.folder().resolve("a.yaml"), THREE.getBytes(UTF_16LE));
        Files.write(repo.folder().resolve("b.yaml"), "theme: dark\n".getBytes(UTF_16LE));

        assertThat(repo.lint("--no-render")).containsExactly(FAILS + "a.yaml", FAILS + "kustomization.yaml");
    }

    @ParameterizedTest
    @ValueSource(strings = {DAMAGE, SERVICE + DAMAGE})
    void anythingBrokenFailsTheRunInThePlaceOfAnEnsemble(String text) throws Exception {
        repo.write("a.yaml", THREE);
        repo.commit();
        repo.write("a.yaml", text);
        assertThat(repo.lint("--base", "HEAD")).containsExactly(FAILS + "a.yaml");

        repo.write("moved.yaml", THREE);
        assertThat(repo.lint("--base", "HEAD")).noneMatch(it -> it.startsWith("error"));
    }

    @Test
    void aDocumentThatWasAlreadyBrokenHidesNoDeletion() throws Exception {
        repo.write("a.yaml", THREE + "---\n" + SERVICE + DAMAGE);
        repo.commit();
        repo.write("a.yaml", ONE + "---\n" + SERVICE + DAMAGE);
        assertThat(repo.lint("--base", "HEAD")).contains(SHRINKS + "a.yaml", NOTED + "a.yaml");

        repo.write("a.yaml", SERVICE + DAMAGE);
        assertThat(repo.lint("--base", "HEAD")).containsExactly(FAILS + "a.yaml");
    }

    @Test
    void inAChartOnlyTemplatesAndCrdsAreApplied() throws Exception {
        repo.write("chart/Chart.yaml", "apiVersion: v2\nname: kv\nversion: 1.0.0\n");
        repo.write("chart/examples/kv.yaml", THREE);
        repo.commit();
        repo.write("chart/tests/kv_test.yaml", "pattern: \"v3\\.6\"\n");
        repo.write("chart/examples/kv.yaml", THREE + DAMAGE);
        assertThat(repo.lint("--no-render", "--base", "HEAD")).containsExactly(NOTED + "chart/examples/kv.yaml");
        assertThat(repo.lint("--no-render", "chart/tests")).isEmpty();

        repo.write("chart/examples/kv.yaml", TINY);
        repo.write("chart/crds/a.yaml", THREE + DAMAGE);
        repo.write("chart/templates/a.yaml", THREE + DAMAGE);
        assertThat(repo.lint("--no-render"))
                .contains(
                        FAILS + "chart/crds/a.yaml",
                        "error implausible-resources chart/examples/kv.yaml",
                        FAILS + "chart/templates/a.yaml");
    }

    @Test
    void aFileBeyondTheLimitIsSkippedOnBothSidesIfItIsNoManifest() throws Exception {
        repo.write("kv.yaml", THREE);
        Path data = repo.write("data.json", "");
        try (RandomAccessFile huge = new RandomAccessFile(data.toFile(), "rw")) {
            huge.setLength(InputLimits.FILE_BYTES + 1L);
        }
        repo.commit();
        repo.write("data.json", "a: b\n" + PADDING);
        assertThat(repo.lint("--base", "HEAD")).isEmpty();

        repo.git("checkout", "data.json");
        assertThat(repo.lint("--base", "HEAD")).isEmpty();
    }

    @Test
    void aLargeManifestIsReadOnBothSides() throws Exception {
        repo.write("kv.yaml", PADDING + THREE);
        repo.commit();
        repo.write("kv.yaml", PADDING + ONE);
        assertThat(repo.lint("--base", "HEAD")).contains(SHRINKS + "kv.yaml");

        repo.write("kv.yaml", PADDING);
        assertThat(repo.lint("--base", "HEAD")).containsExactly(DELETES + "kv.yaml");
    }

    @ParameterizedTest
    @ValueSource(strings = {"apps/old", "old", "apps/old/**"})
    void anExclusionHoldsWhicheverPathIsLinted(String pattern) throws Exception {
        Path file = repo.write("apps/old/deep/kv.yaml", THREE);
        String policy = outside.write("policies/a.yaml", "exclude: ['%s']".formatted(pattern))
                .toString();
        repo.commit();
        repo.write("apps/old/deep/kv.yaml", ONE);
        assertThat(repo.lint("--base", "HEAD")).isNotEmpty();

        for (List<String> option : List.of(List.of("--exclude", pattern), List.of("--policy", policy))) {
            for (Workspace from : List.of(repo, repo.in("apps"), repo.in("apps/old/deep"), outside.in("other"))) {
                for (String path : List.of(file.toString(), repo.folder() + "/apps/old", repo.folder() + "")) {
                    assertThat(from.lint(path, option.get(0), option.get(1), "--base", "HEAD"))
                            .as("%s from %s with %s", path, from.folder(), option)
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void aPolicyNeverExcludesItsOwnFolder() throws Exception {
        repo.write(".quorate.yaml", "exclude: [repo]");
        repo.write("kv.yaml", TINY);
        repo.write("repo/deep/kv.yaml", TINY);

        assertThat(repo.lint()).containsExactly("error implausible-resources kv.yaml");
        assertThat(outside.lint("repo")).containsExactly("error implausible-resources repo/kv.yaml");
        assertThat(repo.in("repo/deep").lint("kv.yaml")).isEmpty();
    }
}
