package dev.quorate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListAndInitTest {
    private static final String BROKEN =
            "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {name: %s}\nspec:\n  image: %s\n  a: [\n";

    private final Workspace here;
    private final Estate estate;

    ListAndInitTest(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        estate = new Estate(here).write("kv.yaml", Workspace.THREE);
    }

    @Test
    void listShowsEnsemblesWaiversAndGapsAndDoesNotFail() throws Exception {
        estate.write("kv.yaml", Workspace.TINY)
                .write("zk.yaml", BROKEN.formatted("zk", "zookeeper"))
                .write(".quorate.yaml", "waivers: [{rules: [even-voters], match: {names: [kv]}, reason: Planned}]");
        Workspace.Run run = here.run("list");

        assertThat(run.status()).isZero();
        assertThat(run.out())
                .containsPattern("StatefulSet db/kv +etcd +3 +1 +kv.yaml")
                .contains(
                        "even-voters at .quorate.yaml:1", "Planned", "zk.yaml (likely an ensemble)", "Cannot be read");
        JsonNode list = here.run("list", "--format", "json").json();
        JsonNode lint = here.run("lint", "--format", "json").json();
        assertThat(List.of("ensembles", "notChecked", "waivers"))
                .allSatisfy(key -> assertThat(list.path(key)).hasSize(1).isEqualTo(lint.path(key)));
        assertThat(here.run("list", "--exclude", "zk.yaml").out()).contains("0 parts not checked");
        assertThat(here.run("list", "--base", "HEAD").err()).contains("Unknown option");
    }

    @ParameterizedTest
    @ValueSource(strings = {"web.yaml", "!a: #b'\".yaml", "*.yaml", "k?.yaml", "[k]v{a,b}\\.yaml", "a\npack: b.yaml"})
    void initExcludesExactlyWhatStopsLintAndIsNoEnsemble(String name) throws Exception {
        estate.write(name, BROKEN.formatted("web", "nginx"));
        assertThat(here.run("lint").status()).isEqualTo(2);

        assertThat(here.run("init").out()).contains("with 1 exclusion", "Found 1 ensemble");
        Workspace.Run lint = here.run("lint");
        assertThat(lint.status()).isZero();
        assertThat(lint.out()).contains("Checked 1 ensemble");
    }

    @Test
    void initExcludesNoLikelyEnsemble() throws Exception {
        estate.write("zk.yaml", BROKEN.formatted("zk", "zookeeper"))
                .write("patch.yaml", BROKEN.formatted("kv", ""))
                .write("kv.yaml", Workspace.THREE + "---\n" + BROKEN.formatted("web", "nginx"));
        assertThat(here.run("init").out())
                .contains("with 0 exclusions", "Put zk.yaml:", "Put patch.yaml:", "Put kv.yaml:");
    }

    @ParameterizedTest
    @ValueSource(strings = {".quorate.yaml", ".quorate.yml"})
    void initNeverOverwrites(String name) throws Exception {
        estate.write(name, "pack: strict");
        assertThat(here.run("init").status()).isEqualTo(2);
        assertThat(estate.read(name)).isEqualTo("pack: strict");
        assertThat(here.folder().toFile().list()).containsExactlyInAnyOrder(name, "kv.yaml");
    }

    @ParameterizedTest
    @CsvSource({
        "git@github.example.com:a/gitlab.git, # .github/",
        "https://user:github@gitlab.example.com/a.git, # .gitlab-ci"
    })
    void initPrintsTheDocumentedSnippetForTheHost(String remote, String start) throws Exception {
        here.commit();
        here.git("remote", "add", "origin", remote);
        String out = here.in("sub").run("init").out();

        assertThat(Checks.read(Path.of("docs/pipelines.md")))
                .contains("```yaml\n" + out.substring(out.indexOf(start)) + "```");
        assertThat(estate.read(".quorate.yaml")).contains("version: 1");
    }

    @Test
    @Tag("e2e")
    void initSaysWhatChartsNeed() throws Exception {
        estate.chart("etcd")
                .edit(
                        "etcd/templates/kv.yaml",
                        "{{ .Values.replicas }}",
                        "{{ required \"size is needed\" .Values.size }}")
                .write(
                        "app.yaml",
                        "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: zk}, spec: {destination: {namespace: db}, source: {repoURL: 'https://charts.example.com', chart: zookeeper, targetRevision: 1.0.0}}}");
        assertThat(here.run("init").err()).contains("helm is not on the PATH", "Nothing was written");

        assertThat(estate.run("init").out()).contains("quorate lint --base auto --fetch", "The chart etcd");
        assertThat(estate.read(".quorate.yaml")).contains("size is needed").doesNotContain("exclude");
        assertThat(estate.run("lint").status()).isOne();

        estate.edit(".quorate.yaml", "# charts:", "charts:")
                .edit(".quorate.yaml", "\n#  ", "\n ")
                .edit(".quorate.yaml", "set: {}", "set: {size: 5}");
        assertThat(estate.run("list").out()).containsPattern("release-name-kv +etcd +5 +2 +the chart etcd");
    }
}
