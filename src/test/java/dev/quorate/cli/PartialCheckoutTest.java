package dev.quorate.cli;

import static dev.quorate.cli.Workspace.CONFIG;
import static dev.quorate.cli.Workspace.DELETES;
import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.SHRINKS;
import static dev.quorate.cli.Workspace.THREE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartialCheckoutTest {
    private static final String FILE = "db/kv.yaml";

    private final Workspace outside;
    private final Workspace repo;

    PartialCheckoutTest(@TempDir Path folder) throws Exception {
        outside = new Workspace(folder);
        repo = outside.in("repo");
        repo.write(FILE, THREE);
        repo.write("web/settings.yaml", CONFIG);
        repo.commit();
        repo.git("config", "uploadpack.allowFilter", "true");
        repo.git("switch", "--create", "change");
    }

    private Workspace partialClone(String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of("clone", "--filter=blob:none"));
        command.addAll(List.of(options));
        command.addAll(List.of(repo.folder().toUri().toString(), "clone"));
        outside.git(command.toArray(String[]::new));
        return outside.in("clone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--sparse-index", "--no-sparse-index"})
    void whatIsOutsideASparseCheckoutIsJudgedAsGitHoldsIt(String index) throws Exception {
        outside.write("copy/" + FILE, THREE);
        repo.write(FILE, ONE);
        repo.commit();
        repo.git("sparse-checkout", "set", "--cone", index, "web");

        assertThat(repo.folder().resolve(FILE)).doesNotExist();
        assertThat(repo.lint("--base", "HEAD")).noneMatch(it -> it.startsWith("error"));
        assertThat(repo.lint("--base", "main")).contains(SHRINKS + FILE).doesNotContain(DELETES + FILE);
        assertThat(repo.lint("--before", "../copy")).contains(SHRINKS + FILE);
        assertThat(repo.lint("web", "--base", "main")).isEmpty();
        assertThat(repo.run("fix", "--base", "main", "--suggested").status()).isOne();
        assertThat(repo.folder().resolve(FILE)).doesNotExist();
        repo.git("rm", "--sparse", FILE);
        assertThat(repo.lint("--base", "main")).containsExactly(DELETES + FILE);
    }

    @Test
    void aSparseCheckoutServesAsTheEarlierFolder() throws Exception {
        repo.git("sparse-checkout", "set", "web");
        outside.write("new/" + FILE, ONE);

        assertThat(outside.lint("new", "--before", "repo")).contains(SHRINKS + "new/" + FILE);
    }

    @Test
    void anObjectMayMoveOutOfTheCheckoutAndALinkMayLeadThere() throws Exception {
        repo.git("mv", FILE, "web/kv.yaml");
        Files.createSymbolicLink(repo.in("prod").folder().resolve("kv.yaml"), Path.of("../web/kv.yaml"));
        repo.write("db/settings.yaml", CONFIG);
        repo.commit();
        repo.git("sparse-checkout", "set", "db", "prod");

        assertThat(repo.lint("db", "--base", "main")).isEmpty();
        assertThat(repo.lint("prod", "--base", "HEAD")).isEmpty();
        assertThat(repo.lint("--base", "HEAD")).isEmpty();
    }

    @Test
    void aFileThatGitIsToldToSkipCountsAsItStandsIfItIsThere() throws Exception {
        repo.git("update-index", "--skip-worktree", FILE);
        repo.write(FILE, ONE);
        assertThat(repo.lint("--base", "main")).contains(SHRINKS + FILE);
        Files.delete(repo.folder().resolve(FILE));
        assertThat(repo.lint("--base", "main")).isEmpty();
    }

    @Test
    void aPartialCloneFetchesWhatHasChangedOrSaysThatItCannot() throws Exception {
        repo.write(FILE, ONE);
        repo.write("web/settings.yaml", CONFIG.replace("a: b", "a: c"));
        repo.commit();
        Workspace clone = partialClone();

        clone.git(
                "remote", "set-url", "origin", outside.folder().resolve("gone").toString());
        assertThat(clone.lint("--base", "HEAD")).noneMatch(it -> it.contains("not-checked"));
        assertThat(clone.lint("--base", "origin/main"))
                .contains("error not-checked " + FILE, "info not-checked web/settings.yaml");
        clone.git("remote", "set-url", "origin", repo.folder().toUri().toString());
        assertThat(clone.lint("--base", "origin/main"))
                .contains(SHRINKS + FILE)
                .noneMatch(it -> it.contains("not-checked"));
    }

    @Test
    void aSparseAndPartialCloneDownloadsNothingThatIsUnchanged() throws Exception {
        repo.write(FILE, ONE);
        repo.commit();
        Workspace clone = partialClone("--sparse");
        String objects = clone.git("count-objects", "-v");

        assertThat(clone.lint("--base", "HEAD")).containsExactly("info not-checked " + FILE);
        assertThat(clone.git("count-objects", "-v")).isEqualTo(objects);
        assertThat(clone.lint("--base", "origin/main")).contains(SHRINKS + FILE, "info not-checked web/settings.yaml");
    }
}
