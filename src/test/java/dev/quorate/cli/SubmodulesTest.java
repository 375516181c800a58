package dev.quorate.cli;

import static dev.quorate.cli.Workspace.CONFIG;
import static dev.quorate.cli.Workspace.DELETES;
import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.SHRINKS;
import static dev.quorate.cli.Workspace.THREE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmodulesTest {
    private static final String FILE = "sub/db/kv.yaml";

    private final Workspace outside;
    private final Workspace parent;
    private final Workspace sub;

    SubmodulesTest(@TempDir Path folder) throws Exception {
        outside = new Workspace(folder);
        Workspace remote = outside.in("manifests");
        remote.write("db/kv.yaml", THREE);
        remote.commit();
        remote.git("config", "receive.denyCurrentBranch", "ignore");
        parent = outside.in("parent");
        parent.write("settings.yaml", CONFIG);
        parent.commit();
        parent.git("submodule", "add", "../manifests", "sub");
        parent.commit();
        parent.git("switch", "--create", "change");
        sub = parent.in("sub");
    }

    private void bump(String text) throws Exception {
        sub.write("db/kv.yaml", text);
        sub.commit();
        sub.git("push", "origin", "HEAD:main");
        parent.commit();
    }

    /** As a pipeline has it, without the submodule. */
    private Workspace cloned() throws Exception {
        outside.git("clone", parent.folder().toString(), "clone");
        return outside.in("clone");
    }

    @Test
    void oneThatIsNamedIsComparedWithTheCommitThatWasRecorded() throws Exception {
        sub.git("tag", "first");
        assertThat(parent.lint("sub", "--base", "main")).isEmpty();
        bump(ONE);

        for (String path : List.of(".", "sub", "sub/db", FILE)) {
            assertThat(parent.lint(path, "--base", "main")).as(path).contains(SHRINKS + FILE);
        }
        assertThat(parent.lint("sub", "settings.yaml", "--base", "main")).contains(SHRINKS + FILE);
        assertThat(outside.lint("parent/sub", "--base", "main")).contains(SHRINKS + "parent/" + FILE);
        assertThat(parent.lint("sub", "--base", "first")).contains(SHRINKS + FILE);
        assertThat(sub.lint("--base", "main"))
                .as("from inside, the ref is its own")
                .noneMatch(it -> it.contains("error"));
    }

    @Test
    void removingOneDeletesItsEnsemblesAndMovingItDoesNot() throws Exception {
        parent.git("mv", "sub", "moved");
        assertThat(parent.lint("--base", "main")).isEmpty();
        assertThat(parent.lint("moved", "--base", "main")).isEmpty();
        parent.git("rm", "--force", "moved");
        assertThat(parent.lint("--base", "main")).containsExactly(DELETES + FILE);
        parent.write("own/kv.yaml", THREE);
        assertThat(parent.lint("--base", "main")).isEmpty();
        parent.write("own/kv.yaml", ONE);
        assertThat(parent.lint("own", "--base", "main")).contains(SHRINKS + "own/kv.yaml");
    }

    @Test
    void oneThatIsNotCheckedOutIsReadFromGit() throws Exception {
        bump(THREE + "# a remark\n");
        bump(ONE);
        parent.git("submodule", "deinit", "sub");

        assertThat(parent.lint("--base", "main")).contains(SHRINKS + FILE);
        assertThat(parent.lint("sub", "--base", "main")).contains(SHRINKS + FILE);
        parent.git("reset", "--hard", "HEAD~1");
        assertThat(parent.lint("--base", "main")).isEmpty();
    }

    @Test
    void aLinkedWorktreeUsesTheObjectsOfTheMainOne() throws Exception {
        parent.git("worktree", "add", "../old", "main");
        assertThat(parent.lint("--before", "../old")).isEmpty();
        bump(ONE);
        parent.git("worktree", "add", "../linked");

        assertThat(outside.in("linked").lint("--base", "main")).contains(SHRINKS + FILE);
        assertThat(parent.lint("--before", "../old")).contains(SHRINKS + FILE);
    }

    @Test
    void aBumpCountsThoughTheCheckoutHasNotFollowed() throws Exception {
        bump(ONE);
        sub.git("checkout", "HEAD~1");
        assertThat(parent.lint("--base", "main")).contains(SHRINKS + FILE);
        sub.write("db/kv.yaml", THREE + "# a remark\n");
        assertThat(parent.lint("--base", "main")).containsExactly("error not-checked sub");

        sub.git("checkout", "--force", "main");
        sub.write("db/kv.yaml", THREE);
        sub.commit();
        assertThat(parent.lint("--base", "main"))
                .as("it has gone on from there")
                .isEmpty();
    }

    @Test
    void oneThatCannotBeHadIsNotedUnlessSomethingSuggestsAnEnsemble() throws Exception {
        bump(ONE);
        Workspace clone = cloned();

        assertThat(clone.lint("--base", "HEAD")).containsExactly("info not-checked sub");
        assertThat(clone.run("lint", "--base", "origin/main").out())
                .contains("info  not-checked", "the change to it was not judged", "Pass --fetch");
        clone.git("config", "--file", ".gitmodules", "submodule.sub.url", "../etcd-manifests.git");
        clone.commit();
        assertThat(clone.lint("--base", "HEAD")).containsExactly("info not-checked sub");
        assertThat(clone.lint("--base", "origin/main")).containsExactly("error not-checked sub");
        assertThat(clone.lint("--base", "origin/main", "--fetch")).containsExactly("error not-checked sub");
        assertThat(clone.lint("--base", "origin/main", "--exclude", "sub")).isEmpty();
        clone.git("rm", "sub");
        assertThat(clone.lint("--base", "HEAD")).containsExactly("error not-checked sub");
    }

    @Test
    void fetchPullsTheCommitsOfOneThatHasChanged() throws Exception {
        bump(ONE);
        Workspace clone = cloned();

        assertThat(clone.lint("--base", "origin/main", "--fetch")).contains(SHRINKS + FILE);
        assertThat(clone.lint("--base", "HEAD", "--fetch")).containsExactly("info not-checked sub");
        clone.git("rm", "sub");
        assertThat(clone.lint("--base", "origin/main", "--fetch")).containsExactly(DELETES + FILE);
        assertThat(clone.folder().resolve(".git/modules")).doesNotExist();
    }

    @Test
    void whereOnlyOneSideCanBeHadThatSideTells() throws Exception {
        bump(ONE);
        Workspace clone = cloned();
        clone.git(
                "clone",
                "--depth=1",
                outside.folder().resolve("manifests").toUri().toString(),
                "sub");
        assertThat(clone.lint("--base", "origin/main")).contains("error not-checked sub");

        parent.git("submodule", "deinit", "sub");
        parent.git("update-index", "--cacheinfo", "160000," + "1".repeat(40) + ",sub");
        assertThat(parent.lint("--base", "main")).containsExactly("error not-checked sub");
    }

    @Test
    void oneInsideAnotherHasABaselineToo() throws Exception {
        Workspace top = outside.in("top");
        top.commit();
        top.git("submodule", "add", "../parent", "outer");
        top.git("submodule", "update", "--init", "--recursive");
        top.commit();

        assertThat(top.lint("--base", "HEAD")).isEmpty();
        top.write("outer/" + FILE, ONE);
        assertThat(top.lint("outer/sub", "--base", "HEAD")).contains(SHRINKS + "outer/" + FILE);
        top.git("rm", "--force", "outer");
        assertThat(top.lint("--base", "HEAD")).containsExactly(DELETES + "outer/" + FILE);
    }

    @Test
    void oneThatHasLostItsRepositoryIsReadAsItStands() throws Exception {
        outside.write("export/settings.yaml", CONFIG);
        outside.write("export/" + FILE, THREE);
        sub.write(".git", "gitdir: /nowhere\n");
        sub.write("db/kv.yaml", ONE);

        assertThat(parent.lint("--before", "../export")).contains(SHRINKS + FILE);
        assertThat(parent.lint("--base", "main")).contains(SHRINKS + FILE);
        assertThat(parent.run("lint", "--base", "main").err()).contains("sub as a plain folder");
    }

    @Test
    void anExportThatLacksItSaysSo() throws Exception {
        outside.write("export/settings.yaml", CONFIG);
        assertThat(parent.lint("--before", "../export")).isEmpty();
        outside.in("export/sub");
        assertThat(parent.lint("--before", "../export")).containsExactly("warning not-checked " + FILE);
    }
}
