package dev.quorate.cli;

import static dev.quorate.cli.Workspace.CONFIG;
import static dev.quorate.cli.Workspace.DELETES;
import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.SHRINKS;
import static dev.quorate.cli.Workspace.THREE;
import static dev.quorate.cli.Workspace.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IgnoredFilesTest {
    private static final String BROKEN = "apiVersion: v1\nkind: [\n";
    private static final String FAULTY = "error implausible-resources ";

    private final Workspace outside;
    private final Workspace repo;

    IgnoredFilesTest(@TempDir Path folder) throws Exception {
        outside = new Workspace(folder);
        repo = outside.in("repo");
        for (Workspace side : List.of(repo, outside.in("copy"))) {
            side.write(".gitignore", "build/\n*.local.yaml\n");
            side.write("db/kv.yaml", THREE);
        }
        repo.commit();
    }

    @Test
    void anIgnoredCopyIsNoMove() throws Exception {
        Files.delete(repo.folder().resolve("db/kv.yaml"));
        repo.write("build/kv.yaml", THREE);
        repo.write("db/kv.local.yaml", THREE);
        repo.git("add", "--all");

        assertThat(repo.lint("--base", "HEAD")).containsExactly(DELETES + "db/kv.yaml");
        assertThat(repo.lint("db", "--base", "HEAD")).containsExactly(DELETES + "db/kv.yaml");
        assertThat(repo.lint("--before", "../copy")).containsExactly(DELETES + "../copy/db/kv.yaml");
        repo.write("new/kv.yaml", THREE);
        assertThat(repo.lint("--base", "HEAD")).as("a new file counts").isEmpty();
        assertThat(repo.lint("--before", "../copy")).isEmpty();
    }

    @Test
    void aFileThatGitStopsTrackingAndIgnoresIsDeleted() throws Exception {
        repo.git("rm", "--cached", "db/kv.yaml");
        assertThat(repo.lint("--base", "HEAD")).isEmpty();

        repo.write(".gitignore", "kv.yaml\n");
        assertThat(repo.lint("--base", "HEAD")).containsExactly(DELETES + "db/kv.yaml");
        assertThat(repo.lint("--before", "../copy")).containsExactly(DELETES + "../copy/db/kv.yaml");
        repo.write("new/small.yaml", ONE);
        assertThat(repo.lint("new", "--base", "HEAD")).contains(SHRINKS + "new/small.yaml");
    }

    @Test
    void everySourceOfPatternsCountsInEveryMode() throws Exception {
        repo.write("db/.gitignore", "/nested.yaml\n");
        repo.write(".git/info/exclude", "private/\n");
        repo.git(
                "config",
                "core.excludesFile",
                outside.write("excludes", ".venv\n").toString());
        for (String name : List.of("build/a.yaml", "db/nested.yaml", "private/a.yaml", "new/deep/.venv/a.yaml")) {
            repo.write(name, BROKEN);
        }
        repo.write("new/deep/settings.yaml", CONFIG);

        assertThat(repo.lint()).isEmpty();
        assertThat(repo.lint("db", "new/deep")).isEmpty();
        assertThat(repo.lint("--base", "HEAD")).isEmpty();
        assertThat(repo.lint("--before", "../copy")).isEmpty();
        repo.write("nested.yaml", BROKEN);
        assertThat(repo.lint()).containsExactly("error invalid-manifest nested.yaml");
    }

    @Test
    void aTrackedFileCountsThoughItMatchesAPattern() throws Exception {
        String other = THREE.replace("name: kv,", "name: other,");
        repo.write("build/other.yaml", other);
        outside.write("copy/build/other.yaml", other);
        repo.git("add", "--force", "build/other.yaml");
        repo.commit();
        repo.write("build/junk.yaml", BROKEN);

        repo.write("build/other.yaml", other.replace("replicas: 3", "replicas: 1"));
        assertThat(repo.lint("--base", "HEAD")).contains(SHRINKS + "build/other.yaml");
        assertThat(repo.lint("--before", "../copy")).contains(SHRINKS + "build/other.yaml");
        repo.git("rm", "--force", "build/other.yaml");
        repo.commit();
        assertThat(repo.lint("--before", "../copy")).containsExactly(DELETES + "../copy/build/other.yaml");
    }

    @Test
    void whatIsIgnoredInAnEarlierFolderIsNotDeleted() throws Exception {
        String other = THREE.replace("name: kv,", "name: other,");
        repo.git("worktree", "add", "../linked");
        for (String before : List.of("../copy", "../linked")) {
            repo.write(before + "/build/other.yaml", other);
            assertThat(repo.lint("--before", before)).as(before).isEmpty();
            repo.write(before + "/other.yaml", other);
            assertThat(repo.lint("--before", before)).containsExactly(DELETES + before + "/other.yaml");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"out/", "out/*\n!out/.gitkeep", "/out/**/*.yaml"})
    void whatIsNamedIsRead(String pattern) throws Exception {
        repo.write(".gitignore", pattern + "\n");
        repo.write("out/.gitkeep", "");
        repo.commit();
        repo.write("out/prod/kv.yaml", TINY);

        assertThat(repo.lint()).isEmpty();
        for (String path : List.of("out", "out/prod", "out/prod/kv.yaml")) {
            assertThat(repo.lint(path)).as(path).contains(FAULTY + "out/prod/kv.yaml");
            assertThat(repo.lint(".", path)).as(path).contains(FAULTY + "out/prod/kv.yaml");
        }
        assertThat(repo.in("out").lint()).contains(FAULTY + "prod/kv.yaml");
    }

    @Test
    void ignoredOutputHasABaselineOnlyWithBefore() throws Exception {
        repo.write("build/old/kv.yaml", THREE);
        repo.write("build/new/kv.yaml", ONE);

        assertThat(repo.lint("build/new", "--before", "build/old")).contains(SHRINKS + "build/new/kv.yaml");
        assertThat(repo.lint("build/old", "--base", "HEAD")).containsExactly("warning not-checked build/old/kv.yaml");
        assertThat(repo.lint("build/old/kv.yaml", "--base", "HEAD"))
                .containsExactly("warning not-checked build/old/kv.yaml");
        Files.delete(repo.folder().resolve("build/new/kv.yaml"));
        assertThat(repo.lint("build/new", "--before", "build/old")).containsExactly(DELETES + "build/old/kv.yaml");
    }

    @Test
    void aLinkDoesNotBringAnIgnoredFileBack() throws Exception {
        Path file = repo.folder().resolve("db/kv.yaml");
        Files.move(file, repo.in("build").folder().resolve("kv.yaml"));
        Files.createSymbolicLink(file, Path.of("../build/kv.yaml"));

        assertThat(repo.lint("--base", "HEAD")).containsExactly(DELETES + "db/kv.yaml");
    }

    @Test
    void fixEditsAnIgnoredFileOnlyIfItIsNamed() throws Exception {
        String unitless = THREE.replace("memory: 512Mi", "memory: 512m");
        Path file = repo.write("build/kv.yaml", unitless);

        assertThat(repo.run("fix", "--suggested").status()).isZero();
        assertThat(file).hasContent(unitless);
        assertThat(repo.run("fix", "build", "--suggested").status()).isZero();
        assertThat(file).hasContent(THREE);
    }

    @Test
    void eachRepositoryHasItsOwnPatternsAndAPlainFolderNone() throws Exception {
        Workspace inner = repo.in("inner");
        inner.write(".gitignore", "junk/\n");
        inner.commit();
        inner.write("junk/a.yaml", BROKEN);
        inner.write("build/a.yaml", BROKEN);
        repo.write("build/a.yaml", BROKEN);
        outside.write("copy/build/a.yaml", BROKEN);

        assertThat(outside.lint())
                .containsExactly(
                        "error invalid-manifest copy/build/a.yaml", "error invalid-manifest repo/inner/build/a.yaml");
    }

    @Test
    void aWorktreeInsideTheRepositoryIsNoPartOfAChange() throws Exception {
        repo.git("worktree", "add", "trees/other");

        assertThat(repo.lint("--base", "HEAD")).containsExactly("info not-checked trees/other");
        assertThat(repo.lint("--before", "trees/other")).containsExactly("info not-checked trees/other");
        Files.delete(repo.folder().resolve("db/kv.yaml"));
        assertThat(repo.lint("--base", "HEAD")).contains(DELETES + "db/kv.yaml");
        assertThat(repo.lint("db", "--base", "HEAD")).contains(DELETES + "db/kv.yaml");
        assertThat(repo.lint("--before", "trees/other")).contains(DELETES + "trees/other/db/kv.yaml");
        repo.write("trees/other/db/kv.yaml", ONE);
        assertThat(repo.lint("trees/other", "--base", "HEAD")).contains(SHRINKS + "trees/other/db/kv.yaml");
    }

    @Test
    void whereGitCannotAnswerAllIsReadAndANamedFileNeverAsks() throws Exception {
        repo.write("build/kv.yaml", TINY);
        repo.write(".git/config", "[broken");

        for (Run run : List.of(repo.run("lint"), repo.run("lint", "--before", "../copy"))) {
            assertThat(run.status()).isOne();
            assertThat(run.err()).containsOnlyOnce("as a plain folder").contains("bad config line");
        }
        assertThat(repo.run("lint", "db/kv.yaml").err()).isEmpty();
        assertThat(repo.run("lint", "db/kv.yaml", "--before", "build/kv.yaml").err())
                .isEmpty();
    }
}
