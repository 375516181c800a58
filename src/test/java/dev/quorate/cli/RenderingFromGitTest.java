package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Charts and overlays are made from what Git would commit, on both sides. */
@Tag("e2e")
class RenderingFromGitTest {
    private static final String SHRINKS = " scale-in-below-quorum ";
    private static final String APP = "apiVersion: v2\nname: app\nversion: 1.0.0\n";
    private static final String DEPENDENCY =
            "dependencies: [{name: kv, version: '%s', repository: 'https://charts.example.com'}]\n";

    private final Workspace outside;
    private final Estate estate;

    RenderingFromGitTest(@TempDir Path folder) throws Exception {
        outside = new Workspace(folder);
        estate = new Estate(outside.in("repo"));
    }

    @Test
    void whatIsIgnoredIsNeitherAnEnvironmentNorPartOfOne() throws Exception {
        estate.chart("chart").overlays().write(".gitignore", "*local*\n").commit();
        estate.write("chart/values-local.yaml", "memory: 0.6\n")
                .write("chart/templates/local.yaml", "{{ fail \"on purpose\" }}")
                .write("local/kustomization.yaml", "resources: [../prod, missing.yaml]\n");
        assertThat(estate.findings()).isEmpty();
        assertThat(estate.run("lint").status()).isZero();

        Files.move(
                estate.here().folder().resolve("chart/templates/kv.yaml"),
                estate.here().folder().resolve("chart/templates/local.yaml"),
                StandardCopyOption.REPLACE_EXISTING);
        assertThat(estate.findings()).containsExactly("chart/Chart.yaml:1 cluster-deletion the chart chart");
    }

    @Test
    void anOverlayThatBecomesIgnoredIsDeletedAndOneThatIsNamedIsRendered() throws Exception {
        estate.overlays().commit().here().git("rm", "-r", "--cached", "prod");
        assertThat(estate.findings()).isEmpty();
        estate.write(".gitignore", "prod/\n");
        assertThat(estate.findings()).containsExactly("prod/kustomization.yaml:1 cluster-deletion the overlay prod");

        estate.commit().edit("prod/size.yaml", "replicas: 3", "replicas: 4");
        for (String path : new String[] {"prod", "prod/size.yaml"}) {
            assertThat(estate.run("lint", path).out()).as(path).contains("even-voters", "the overlay prod");
        }
    }

    @Test
    void anIgnoredBaseServesBothSidesAndIsNotFixed() throws Exception {
        estate.overlays().write(".gitignore", "base/\n").commit().edit("prod/size.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).containsExactly("prod/size.yaml:6" + SHRINKS + "the overlay prod");

        estate.edit("base/kv.yaml", "memory: 512Mi", "memory: 512m");
        assertThat(estate.run("fix", "--suggested").status()).isOne();
        assertThat(estate.read("base/kv.yaml")).contains("memory: 512m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0.0", "~1.0", "unpacked"})
    void anIgnoredDependencyServesBothSidesWhileItIsDeclared(String version) throws Exception {
        estate.write(".gitignore", "charts/\n")
                .write("app/Chart.yaml", APP + DEPENDENCY.formatted(version.replace("unpacked", "1.0.0")))
                .write("app/values.yaml", "kv:\n  replicas: 3\n");
        if (version.equals("unpacked")) {
            estate.chart("app/charts/kv");
        } else {
            new Estate(outside).chart("kv");
            assertThat(new ProcessBuilder("helm", "package", "kv", "--destination=repo/app/charts")
                            .directory(outside.folder().toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        estate.commit().edit("app/values.yaml", "3", "1");
        assertThat(estate.findings()).containsExactly("app/values.yaml:2" + SHRINKS + "the chart app");

        estate.edit("app/values.yaml", "1", "3").write("app/Chart.yaml", APP + DEPENDENCY.formatted("^1"));
        assertThat(estate.findings())
                .as("what was built need not be what the baseline had")
                .hasSize(version.equals("1.0.0") ? 0 : 1)
                .allMatch(it -> it.contains("not-checked"));
        estate.write("app/Chart.yaml", APP);
        assertThat(estate.findings())
                .singleElement()
                .asString()
                .contains(version.equals("1.0.0") ? "cluster-deletion" : "not-checked");
    }

    @Test
    void filteredValuesAreRenderedOnBothSidesOrAreAnError() throws Exception {
        estate.commit().here().git("config", "filter.hide.clean", "base64");
        estate.here().git("config", "filter.hide.smudge", "base64 -d");
        estate.chart("chart")
                .write(".gitattributes", "values.yaml filter=hide\n")
                .commit();
        estate.edit("chart/values.yaml", "replicas: 3", "replicas: 1");
        assertThat(estate.findings()).containsExactly("chart/values.yaml:3" + SHRINKS + "the chart chart");

        estate.here().git("config", "filter.hide.smudge", "false");
        assertThat(estate.lint().status()).isOne();
        assertThat(estate.lint().out()).contains("could not be compared with its baseline", "filter hide fails");
    }

    @Test
    void lineEndsThatACheckoutConvertsRestartNothing() throws Exception {
        estate.chart("chart")
                .write(".gitattributes", "* text eol=crlf\n")
                .write("chart/a.conf", "a\nb\n")
                .edit("chart/templates/kv.yaml", "mountPath: /srv/etcd", "mountPath: /elsewhere")
                .edit(
                        "chart/templates/kv.yaml",
                        "metadata: {labels: {app: kv}}",
                        "metadata: {labels: {app: kv}, annotations: {sum: {{ .Files.Get \"a.conf\" | sha256sum | quote }} }}")
                .commit();
        estate.write("chart/a.conf", "a\r\nb\r\n").edit("chart/values.yaml", "  replicas: 1", "  replicas: 2");
        assertThat(estate.findings()).isEmpty();
        assertThat(estate.write("chart/a.conf", "a\r\nc\r\n").findings())
                .containsExactly("chart/a.conf:2 ephemeral-data the chart chart");
    }

    @Test
    void aKustomizationThatBecomesAPointerDeletesNothing() throws Exception {
        estate.overlays()
                .commit()
                .write("prod/kustomization.yaml", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");

        assertThat(estate.findings())
                .contains("prod/kustomization.yaml:1 not-checked")
                .noneMatch(it -> it.contains("cluster-deletion"));
        assertThat(estate.lint().status()).isOne();
    }

    @Test
    void anOverlayOutsideASparseCheckoutIsReachedByItsBase() throws Exception {
        estate.overlays().commit().here().git("sparse-checkout", "set", "base");
        assertThat(estate.findings()).isEmpty();

        estate.edit("base/kv.yaml", "memory: 1Gi", "memory: 600m");
        assertThat(estate.findings())
                .containsExactly(
                        "base/kv.yaml:20 implausible-resources the overlay prod",
                        "base/kv.yaml:20 implausible-resources the overlay staging");
    }

    @Test
    void aBaseInASubmoduleIsRenderedAtEachCommitOrTheBumpFails() throws Exception {
        Estate remote = new Estate(outside.in("shared"))
                .write("kustomization.yaml", "resources: [kv.yaml]\n")
                .write("kv.yaml", Workspace.THREE)
                .commit();
        estate.commit().here().git("submodule", "add", "../shared", "base");
        estate.write("prod/kustomization.yaml", "resources: [../base]\n").commit();
        remote.write("kv.yaml", Workspace.ONE).commit();
        estate.here().git("submodule", "update", "--remote");
        estate.commit().here().git("submodule", "deinit", "base");
        outside.git("clone", "repo", "clone");
        Workspace clone = outside.in("clone");

        assertThat(estate.here().lint("prod", "--base", "HEAD~1")).contains(Workspace.SHRINKS + "base/kv.yaml");
        assertThat(clone.lint("prod", "--base", "HEAD~1", "--fetch")).contains(Workspace.SHRINKS + "base/kv.yaml");
        assertThat(clone.lint("prod", "--base", "HEAD~1"))
                .containsExactly("error invalid-manifest prod/kustomization.yaml");
        assertThat(clone.lint("prod", "--base", "HEAD"))
                .containsExactly("info invalid-manifest prod/kustomization.yaml");
    }
}
