package dev.quorate.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Git repository, and its commits. Nothing here fetches or writes. */
public final class Repository {
    public static final String AUTO = "auto";

    private static final String DEEPEN =
            "run `git fetch --unshallow`, or check out the whole history (fetch-depth: 0 on GitHub Actions, GIT_DEPTH: 0 on GitLab CI)";

    private final Path top;
    private final Git git;
    private final Map<String, Tree> trees = new ConcurrentHashMap<>();

    private @Nullable List<String> remotes;

    public Repository(Path top) {
        this.top = top;
        this.git = new Git(top);
    }

    /** The one that holds all the roots. */
    public static Repository of(List<FileTree.Root> roots) {
        FileTree.Root first = roots.get(0);
        String printed = new Git(first.nearestFolder())
                .require(
                        "--base needs %s to be in a Git repository".formatted(first.given()),
                        "rev-parse",
                        "--show-toplevel");
        Path top = FileTree.Root.of(printed.replaceFirst("\n$", ""), first.nearestFolder())
                .real();
        for (FileTree.Root root : roots) {
            if (!root.real().startsWith(top)) {
                throw new SourceException(
                        "--base needs all paths in one repository, and %s is outside %s".formatted(root.given(), top));
            }
        }
        return new Repository(top);
    }

    /** Needs no git program. */
    public static Optional<Path> topAbove(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(it -> Files.exists(it.resolve(".git")))
                .findFirst();
    }

    public String top() {
        return FileTree.slashed(top);
    }

    public Tree tree(String commit) {
        return trees.computeIfAbsent(commit, key -> new CommitTree(top(), commit));
    }

    public Optional<String> commit(String ref) {
        return git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
    }

    public synchronized List<String> remotes() {
        if (remotes == null) {
            remotes = git.ask("config", "--get-regexp", "^remote\\..*\\.url$").stream()
                    .flatMap(String::lines)
                    .map(line -> line.substring(line.indexOf(' ') + 1))
                    .toList();
        }
        return remotes;
    }

    /** Where the current branch left the ref. */
    public String mergeBase(String ref) {
        String commit = commit(ref).orElseThrow(() -> new SourceException(unknown(ref)));
        return git.ask("merge-base", commit, "HEAD")
                .orElseThrow(() -> new SourceException(
                        isShallow()
                                ? "this clone is too shallow to show where HEAD left %s: %s".formatted(ref, DEEPEN)
                                : "HEAD and %s have no commit in common".formatted(ref)));
    }

    /** As the remote names it, if the clone has recorded that. */
    Optional<String> defaultBranch() {
        List<String> names = git.ask("remote").stream().flatMap(String::lines).toList();
        String remote = names.isEmpty() ? "" : (names.contains("origin") ? "origin" : names.get(0)) + "/";
        return git.ask("symbolic-ref", "--quiet", "--short", "refs/remotes/" + remote + "HEAD")
                .or(() -> Stream.of(remote + "main", remote + "master")
                        .filter(it -> commit(it).isPresent())
                        .findFirst());
    }

    private String unknown(String ref) {
        String message = "Git knows no commit called " + ref;
        if (commit("origin/" + ref).isPresent()) {
            return message + "; did you mean origin/" + ref + "?";
        }
        return isShallow()
                ? message + ", and this clone is shallow: fetch that branch and " + DEEPEN
                : message + "; check its spelling, or fetch it";
    }

    private boolean isShallow() {
        return git.ask("rev-parse", "--is-shallow-repository")
                .filter("true"::equals)
                .isPresent();
    }
}
