package dev.quorate.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Limits;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.source.Git.Blob;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The manifests of a commit, under the paths that their files have in the working tree. */
public final class GitBaseline {
    private static final int BYTES_PER_BATCH = 16 << 20;
    private static final String DEEPEN = "run `git fetch --unshallow`, or check out the whole history "
            + "(fetch-depth: 0 on GitHub Actions, GIT_DEPTH: 0 on GitLab CI)";

    private final Git git;
    private final Loader loader;
    private final Predicate<String> excluded;
    private final String top;
    private final Map<String, Blob> tree = new TreeMap<>();
    private final Set<String> scopes;
    private final List<ManifestFile> files = new ArrayList<>();

    private GitBaseline(String top, String commit, Set<String> scopes, Loader loader, Predicate<String> excluded) {
        this.git = new Git(Path.of(top));
        this.top = top;
        this.scopes = new HashSet<>(scopes);
        this.loader = loader;
        this.excluded = excluded;
        git.tree(commit).forEach(blob -> tree.put(pathOf(blob), blob));
    }

    /** Reads what the roots held where the current branch left the ref. */
    public static List<ManifestFile> read(
            String ref, List<FileTree.Root> roots, Loader loader, Predicate<String> excluded) {
        FileTree.Root first = roots.get(0);
        String printed = new Git(first.nearestFolder())
                .require(
                        "--base needs %s to be in a Git repository".formatted(first.given()),
                        "rev-parse",
                        "--show-toplevel");
        Path top = FileTree.Root.of(printed.replaceFirst("\n$", ""), first.nearestFolder())
                .real();
        Set<String> scopes = new HashSet<>();
        for (FileTree.Root root : roots) {
            if (!root.real().startsWith(top)) {
                throw new SourceException(
                        "--base needs all paths in one repository, and %s is outside %s".formatted(root.given(), top));
            }
            scopes.add(FileTree.slashed(root.real()));
        }
        return new GitBaseline(FileTree.slashed(top), mergeBase(new Git(top), ref), scopes, loader, excluded).read();
    }

    private static String mergeBase(Git git, String ref) {
        String commit = git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}")
                .orElseThrow(() -> new SourceException(unknown(git, ref)));
        return git.ask("merge-base", commit, "HEAD")
                .orElseThrow(() -> new SourceException(
                        isShallow(git)
                                ? "this clone is too shallow to show where HEAD left %s: %s".formatted(ref, DEEPEN)
                                : "HEAD and %s have no commit in common".formatted(ref)));
    }

    private static String unknown(Git git, String ref) {
        String message = "Git knows no commit called " + ref;
        if (git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", "origin/" + ref)
                .isPresent()) {
            return message + "; did you mean origin/" + ref + "?";
        }
        return isShallow(git)
                ? message + ", and this clone is shallow: fetch that branch and " + DEEPEN
                : message + "; check its spelling, or fetch it";
    }

    private static boolean isShallow(Git git) {
        return git.ask("rev-parse", "--is-shallow-repository")
                .filter("true"::equals)
                .isPresent();
    }

    private List<ManifestFile> read() {
        followLinks();
        List<Blob> batch = new ArrayList<>();
        long bytes = 0;
        for (Blob blob : tree.values()) {
            String path = pathOf(blob);
            if (blob.isSubmodule()) {
                readSubmodule(blob);
            } else if (!blob.isLink() && (scopes.contains(path) || Loader.hasManifestName(path)) && isWanted(blob)) {
                if (blob.size() > Limits.FILE_BYTES) {
                    files.add(Loader.tooLarge(blob.path(), path));
                    continue;
                }
                batch.add(blob);
                bytes += blob.size();
                if (bytes > BYTES_PER_BATCH) {
                    load(batch);
                    batch.clear();
                    bytes = 0;
                }
            }
        }
        load(batch);
        return files;
    }

    /** A file that has left the working tree counts wherever it was, since it may have moved into the paths. */
    private boolean isWanted(Blob blob) {
        String path = pathOf(blob);
        return Collections.disjoint(Arrays.asList(blob.path().split("/", -1)), FileTree.NEVER_ENTERED)
                && !excluded.test(path)
                && (isInScope(path) || !Files.exists(Path.of(path), LinkOption.NOFOLLOW_LINKS));
    }

    private boolean isInScope(String path) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (scopes.contains(path.substring(0, end))) {
                return true;
            }
        }
        return scopes.contains("/");
    }

    /** What a link pointed at then is part of the baseline, even if it points elsewhere now. */
    private void followLinks() {
        List<Blob> unfollowed =
                new ArrayList<>(tree.values().stream().filter(Blob::isLink).toList());
        while (true) {
            List<Blob> links = unfollowed.stream()
                    .filter(link -> isInScope(pathOf(link)) && !excluded.test(pathOf(link)))
                    .toList();
            if (links.isEmpty()) {
                return;
            }
            unfollowed.removeAll(new HashSet<>(links));
            List<byte[]> targets = git.contents(links);
            for (int i = 0; i < links.size(); i++) {
                follow(links.get(i), new String(targets.get(i), UTF_8));
            }
        }
    }

    private void follow(Blob link, String written) {
        String path = pathOf(link);
        String target = SlashPaths.normalise(written.startsWith("/") ? written : path + "/../" + written);
        boolean manifest = Loader.hasManifestName(path);
        Blob found = tree.get(target);
        if (found == null || manifest || found.isLink()) {
            scopes.add(target);
        }
        if (manifest && (found == null || found.isLink())) {
            files.add(ManifestFile.unread(link.path(), path, Loader.DANGLING));
        }
    }

    private void readSubmodule(Blob blob) {
        String path = pathOf(blob);
        if (isInScope(path) && !excluded.test(path) && Files.exists(Path.of(path, ".git"))) {
            files.addAll(new GitBaseline(path, blob.id(), Set.of(path), loader, excluded).read());
        }
    }

    private void load(List<Blob> blobs) {
        if (blobs.isEmpty()) {
            return;
        }
        loader.progress().found(blobs.size());
        List<byte[]> contents = git.contents(blobs);
        files.addAll(IntStream.range(0, blobs.size())
                .parallel()
                .mapToObj(i -> {
                    String path = pathOf(blobs.get(i));
                    return loader.parse(
                            blobs.get(i).path(), path, contents.get(i), Loader.isInChart(path, tree::containsKey));
                })
                .toList());
    }

    private String pathOf(Blob blob) {
        return (top.endsWith("/") ? top : top + "/") + blob.path();
    }
}
