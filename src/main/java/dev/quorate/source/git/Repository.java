package dev.quorate.source.git;

import dev.quorate.source.ManifestFinder;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Git repository, and its commits. */
public final class Repository {
    public static final String AUTO = "auto";
    /** By which {@code --fetch} lets Git pull what a file of the repository names. */
    public static final String PROTOCOLS = "https:http:ssh:git:file";

    private static final String DEEPEN =
            "run `git fetch --unshallow`, or check out the whole history (fetch-depth: 0 on GitHub Actions, GIT_DEPTH: 0 on GitLab CI)";

    private final Path top;
    private final GitCommand git;
    private final Map<String, SourceTree> trees = new ConcurrentHashMap<>();

    private final Map<String, Optional<String>> commits = new ConcurrentHashMap<>();
    private @Nullable List<String> remotes;

    public Repository(Path top) {
        this.top = top;
        this.git = new GitCommand(top);
    }

    /**
     * The one that holds all the roots. A submodule that is named from outside is part of the repository around it, whose
     * commits record the submodule's, unless only the submodule knows the ref.
     */
    public static Repository of(List<ManifestFinder.Root> roots, ManifestFinder.Root here, String ref) {
        ManifestFinder.Root first = roots.get(0);
        String need = "--base needs %s to be in a Git repository".formatted(first.given());
        GitCommand git = new GitCommand(first.nearestFolder());
        Path top = folder(git.require(need, "rev-parse", "--show-toplevel").text());
        List<Repository> outwards = new ArrayList<>();
        while (true) {
            Path inner = top;
            Optional<ManifestFinder.Root> outside = roots.stream()
                    .filter(root -> !root.real().startsWith(inner))
                    .findFirst();
            if (outside.isEmpty()) {
                outwards.add(new Repository(top));
            }
            Optional<Path> outer = outside.isEmpty() && here.real().startsWith(top) ? Optional.empty() : around(top);
            if (outer.isEmpty() && outside.isPresent()) {
                throw new SourceException("--base needs all paths in one repository, and %s is outside %s"
                        .formatted(outside.get().given(), top));
            }
            if (outer.isEmpty()) {
                break;
            }
            top = outer.get();
        }
        return outwards.stream()
                .filter(it -> outwards.size() > 1 && it.commit(ref).isPresent())
                .reduce((inner, outer) -> outer)
                .orElse(outwards.get(outwards.size() - 1));
    }

    /** The repository of which this one is a submodule. */
    private static Optional<Path> around(Path top) {
        return Optional.ofNullable(top.getParent())
                .flatMap(Repository::topAbove)
                .map(it -> new GitCommand(top)
                        .run("rev-parse", "--show-superproject-working-tree")
                        .text())
                .filter(printed -> !printed.isEmpty())
                .map(Repository::folder);
    }

    private static Path folder(String printed) {
        return ManifestFinder.Root.of(printed.replaceFirst("\n$", ""), Path.of("/"))
                .real();
    }

    /** Needs no git program. */
    public static Optional<Path> topAbove(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(it -> Files.exists(it.resolve(".git")))
                .findFirst();
    }

    public String top() {
        return ManifestFinder.toPosix(top);
    }

    /** A commit that something is pinned to. */
    public SourceTree tree(String commit) {
        IgnoredPaths ignored = new IgnoredPaths(List.of(), complaint -> {});
        return trees.computeIfAbsent(commit, key -> {
            GitObjectStore store = GitObjectStore.ofCommit(git, top(), commit, true);
            return GitTree.ofCommit(
                    new GitSnapshot(store, new Submodules(Optional.empty())), top(), ignored, blob -> Optional.empty());
        });
    }

    public Optional<String> commit(String ref) {
        return commits.computeIfAbsent(
                ref, key -> git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"));
    }

    public List<String> tags() {
        return git.ask("tag", "--list").stream().flatMap(String::lines).toList();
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
