package dev.quorate.cli;

import static dev.quorate.cli.Workspace.ONE;
import static dev.quorate.cli.Workspace.THREE;
import static dev.quorate.cli.Workspace.TINY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quorate.cli.Workspace.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitBaselineTest {
    private static final String FILE = "db/my kv.yaml";

    @TempDir
    Path outside;

    private Workspace repo;

    @BeforeEach
    void branch() throws Exception {
        repo = new Workspace(outside.resolve("repo"));
        repo.write(FILE, THREE);
        repo.write("other/old-problem.yaml", TINY.replace("name: kv,", "name: old,"));
        repo.commit();
        repo.git("switch", "--create", "change");
    }

    @Test
    void threeToOneIsRefusedAndNothingIsTouched() throws Exception {
        repo.write(FILE, ONE);
        String status = repo.git("status", "--porcelain");
        byte[] index = Files.readAllBytes(repo.folder().resolve(".git/index"));

        assertRefused(repo.run("lint", "--base", "main"));
        assertRefused(repo.run("lint", FILE, "--base", "main"));
        assertRefused(new Workspace(repo.folder().resolve("db")).run("lint", "--base", "HEAD"));
        assertRefused(new Workspace(outside).run("lint", "repo/db", "--base", "main"));
        assertThat(repo.folder().resolve(".git/index")).hasBinaryContent(index);
        assertThat(repo.git("status", "--porcelain")).isEqualTo(status);
    }

    @Test
    void movingAFileIsNoChange() throws Exception {
        repo.git("mv", "other", "moved");
        repo.git("mv", FILE, "moved/kv.yml");
        repo.commit();

        assertThat(repo.run("lint", "--base", "main").status()).isZero();
        assertThat(repo.run("lint", "moved", "--base", "main").status()).isZero();
        repo.write("moved/kv.yml", ONE);
        assertRefused(repo.run("lint", "moved", "--base", "main"));
    }

    @Test
    void whatTheTargetBranchDidSinceIsNoPartOfTheChange() throws Exception {
        repo.git("switch", "main");
        repo.write(FILE, THREE.replace("replicas: 3", "replicas: 7"));
        repo.commit();
        repo.git("switch", "change");

        assertThat(repo.run("lint", "--base", "main").status()).isZero();
    }

    @Test
    void aLinkIsFollowedInTheBaselineToo() throws Exception {
        Files.createDirectory(repo.folder().resolve("prod"));
        Files.createSymbolicLink(repo.folder().resolve("prod/db"), Path.of("../db"));
        repo.commit();
        repo.write(FILE, ONE);

        assertRefused(repo.run("lint", "prod", "--base", "HEAD"));
    }

    @Test
    void aSubmoduleHasABaseline() throws Exception {
        Workspace parent = new Workspace(Files.createDirectory(outside.resolve("parent")));
        parent.commit();
        parent.git("submodule", "add", repo.folder().toString(), "sub");
        parent.commit();
        parent.write("sub/" + FILE, ONE);

        assertRefused(parent.run("lint", "--base", "HEAD"));
    }

    @Test
    void anUnknownRefExitsTwo() {
        assertTrouble(repo.run("lint", "--base", "mian"), "Git knows no commit called mian");
        assertTrouble(repo.run("lint", "--base=--all"), "Git knows no commit");
    }

    @Test
    void aShallowCloneIsToldHowToDeepen() throws Exception {
        repo.commit();
        new Workspace(outside)
                .git(
                        "clone",
                        "--depth=1",
                        "--no-single-branch",
                        repo.folder().toUri().toString(),
                        "shallow");
        Workspace shallow = new Workspace(outside.resolve("shallow"));

        assertTrouble(shallow.run("lint", "--base", "origin/main"), "git fetch --unshallow");
        assertTrouble(shallow.run("lint", "--base", "HEAD~1"), "git fetch --unshallow");
        assertTrouble(shallow.run("lint", "--base", "main"), "did you mean origin/main?");
    }

    private static void assertRefused(Run run) {
        assertThat(run.status()).as(run.err()).isOne();
        assertThat(run.out()).contains("error  scale-in-below-quorum", "1 error,");
    }

    private static void assertTrouble(Run run, String cause) {
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }

    @Test
    void anObjectMayCrossTheEdgeOfThePaths() throws Exception {
        repo.write(FILE, "# moved away\n");
        repo.write("new/kv.yaml", THREE);

        assertThat(repo.run("lint", "db", "--base", "main").status()).isZero();
        repo.write("new/kv.yaml", ONE);
        assertRefused(repo.run("lint", "new", "--base", "main"));
        Files.delete(repo.folder().resolve("new/kv.yaml"));
        assertThat(repo.run("lint", "db", "--base", "main").out()).contains("error  cluster-deletion");
        assertThat(repo.run("lint", "other", "--base", "main").status()).isZero();
    }

    @Test
    void aLinkThatBecomesACopyKeepsItsBaseline() throws Exception {
        Path link = Files.createSymbolicLink(repo.folder().resolve("prod.yaml"), Path.of(FILE));
        repo.commit();
        Files.delete(link);
        repo.write("prod.yaml", ONE);

        assertRefused(repo.run("lint", "--base", "HEAD"));
    }

    @Test
    void aLinkThatBecomesACopyDeletesNothing() throws Exception {
        Path file = Files.createSymbolicLink(repo.in("one").folder().resolve("kv.yaml"), Path.of("../" + FILE));
        Path folder = Files.createSymbolicLink(repo.folder().resolve("two"), Path.of("db"));
        repo.commit();
        Files.delete(file);
        Files.delete(folder);
        repo.write("one/kv.yaml", THREE);
        repo.write("two/my kv.yaml", THREE);

        for (String path : List.of("one", "two", ".")) {
            assertThat(repo.lint(path, "--base", "HEAD")).as(path).noneMatch(it -> it.startsWith("error"));
        }
        repo.write("two/my kv.yaml", ONE);
        assertRefused(repo.run("lint", "two", "--base", "HEAD"));
        assertRefused(repo.run("lint", "--base", "HEAD"));
    }

    @Test
    void aPathThatIsALinkIsComparedWithWhereItLed() throws Exception {
        repo.write("small/kv.yaml", ONE);
        repo.write("same/kv.yaml", THREE);
        Path link = Files.createSymbolicLink(repo.folder().resolve("current"), Path.of("db"));
        repo.commit();

        Files.delete(link);
        Files.createSymbolicLink(link, Path.of("same"));
        assertThat(repo.lint("current", "--base", "HEAD")).isEmpty();
        Files.delete(link);
        Files.createSymbolicLink(link, Path.of("small"));
        assertRefused(repo.run("lint", "current", "--base", "HEAD"));
    }

    @Test
    void aLinkMayLeadThroughAnother() throws Exception {
        Files.createSymbolicLink(repo.folder().resolve("current"), Path.of("db"));
        Files.createSymbolicLink(repo.in("prod").folder().resolve("kv.yaml"), Path.of("../current/my kv.yaml"));
        repo.commit();

        assertThat(repo.lint("prod", "--base", "HEAD")).isEmpty();
        repo.write(FILE, ONE);
        assertRefused(repo.run("lint", "prod", "--base", "HEAD"));
    }

    @Test
    void whatALinkShowsOutsideTheRepositoryIsNoPartOfTheChange() throws Exception {
        Path faulty = new Workspace(outside).write("shared/kv.yaml", TINY.replace("name: kv,", "name: far,"));
        Files.createSymbolicLink(repo.folder().resolve("db/far.yaml"), faulty);

        assertThat(repo.lint("db", "--base", "HEAD")).contains("error implausible-resources db/far.yaml");
        repo.commit();
        assertThat(repo.lint("db", "--base", "HEAD")).containsOnly("info implausible-resources db/far.yaml");
    }

    @Test
    void aLinkThatIsCheckedOutAsAFileIsStillALink() throws Exception {
        Path link = Files.createSymbolicLink(repo.in("prod").folder().resolve("kv.yaml"), Path.of("../" + FILE));
        repo.commit();
        repo.git("config", "core.symlinks", "false");
        Files.delete(link);
        repo.git("checkout", ".");

        assertThat(Files.isSymbolicLink(link)).isFalse();
        assertThat(repo.lint("prod", "--base", "HEAD")).isEmpty();
        repo.write(FILE, ONE);
        assertRefused(repo.run("lint", "prod", "--base", "HEAD"));
    }

    @Test
    void aFileMayBecomeAFolderAndAFolderAFile() throws Exception {
        Files.delete(repo.folder().resolve(FILE));
        repo.write(FILE + "/kv.yaml", THREE);
        assertThat(repo.lint(FILE, "--base", "HEAD")).isEmpty();
        repo.write(FILE + "/kv.yaml", ONE);
        assertRefused(repo.run("lint", FILE, "--base", "HEAD"));

        repo.write(FILE + "/kv.yaml", THREE);
        repo.commit();
        repo.git("rm", "-r", FILE);
        repo.write(FILE, ONE);
        assertRefused(repo.run("lint", FILE, "--base", "HEAD"));
    }

    /** A link under the old name stands in for a disk that takes names in any case. */
    @Test
    void aNameMayChangeOnlyInCase() throws Exception {
        Files.move(repo.folder().resolve("db"), repo.folder().resolve("DB"));
        assertThat(repo.lint("DB", "--base", "HEAD")).isEmpty();
        repo.write("DB/my kv.yaml", ONE);
        assertRefused(repo.run("lint", "DB", "--base", "HEAD"));

        if (!Files.exists(repo.folder().resolve("db"))) {
            Files.createSymbolicLink(repo.folder().resolve("db"), Path.of("DB"));
        }
        assertRefused(repo.run("lint", "DB", "--base", "HEAD"));
    }

    @Test
    void aBaselineIsFoundBehindManyMegabytes() throws Exception {
        for (int i = 0; i < 4; i++) {
            repo.write("data/%d.yaml".formatted(i), ("# " + i + "x".repeat(1000) + "\n").repeat(9000));
        }
        repo.commit();
        repo.git("rm", "-r", "data", "other");
        repo.write(FILE, ONE);

        assertThat(repo.lint("--base", "HEAD"))
                .contains(Workspace.SHRINKS + FILE, Workspace.DELETES + "other/old-problem.yaml")
                .noneMatch(it -> it.contains("not-checked"));
    }

    @Test
    void aLinkedWorktreeHasTheSameBaseline() throws Exception {
        repo.git("worktree", "add", "../linked");
        Workspace linked = new Workspace(outside.resolve("linked"));

        assertThat(linked.lint("db", "--base", "main")).isEmpty();
        linked.write(FILE, ONE);
        assertRefused(linked.run("lint", "db", "--base", "main"));
    }
}
