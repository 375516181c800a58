package dev.quorate.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Limits;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.source.Git.Blob;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The manifests of a commit, under the paths that their files have in the working tree. */
public final class GitBaseline {
    private static final int BYTES_PER_BATCH = 16 << 20;

    private final Git git;
    private final Loader loader;
    private final Predicate<String> excluded;
    private final Unchanged unchanged;
    private final String top;
    private final Map<String, Blob> tree = new TreeMap<>();
    private final Set<String> scopes;
    private final List<ManifestFile> files = new ArrayList<>();

    private GitBaseline(
            String top,
            String commit,
            Set<String> scopes,
            Loader loader,
            Predicate<String> excluded,
            Unchanged unchanged) {
        this.unchanged = unchanged;
        this.git = new Git(Path.of(top));
        this.top = top;
        this.scopes = new HashSet<>(scopes);
        this.loader = loader;
        this.excluded = excluded;
        git.tree(commit).forEach(blob -> tree.put(pathOf(blob), blob));
    }

    /** Reads what the roots held at the commit. */
    public static Baseline read(
            Repository repository,
            String commit,
            List<FileTree.Root> given,
            FileTree.Root here,
            Loader loader,
            Predicate<String> excluded,
            Unchanged unchanged) {
        Set<String> scopes = (given.isEmpty() ? List.of(here) : given)
                .stream().map(root -> FileTree.slashed(root.real())).collect(Collectors.toSet());
        GitBaseline baseline = new GitBaseline(repository.top(), commit, scopes, loader, excluded, unchanged);
        List<ManifestFile> files = baseline.read();
        Set<ObjectId> moved = baseline.addMoves(commit);
        // A stream holds only some of what the folder declares.
        return new Baseline(
                files,
                old -> given.isEmpty()
                        || moved.contains(old.id())
                        || !baseline.isInScope(old.source().path()));
    }

    /**
     * Objects move between files, also across the edge of the paths. This adds those that have left a file outside, and
     * returns those that have arrived in one.
     */
    private Set<ObjectId> addMoves(String commit) {
        Set<ObjectId> arrived = new HashSet<>();
        if (isInScope(top)) {
            return arrived;
        }
        for (String changed : git.changedSince(commit)) {
            String path = pathOf(changed);
            Blob blob = tree.get(path);
            if (isInScope(path)
                    || !Loader.hasManifestName(path)
                    || !isReadable(changed)
                    || (blob != null && !isPlainFile(blob))) {
                continue;
            }
            Set<ObjectId> now = new HashSet<>();
            if (Files.isRegularFile(Path.of(path))) {
                loader.load(FileTree.list(List.of(FileTree.Root.of(path, Path.of(top))), excluded, it -> it))
                        .forEach(file -> file.manifests().forEach(manifest -> now.add(manifest.id())));
            }
            ManifestFile old = blob == null
                    ? ManifestFile.of(List.of())
                    : parse(List.of(blob)).get(0);
            files.add(ManifestFile.of(
                    old.keeping(manifest -> !now.contains(manifest.id())).manifests()));
            old.manifests().forEach(manifest -> now.remove(manifest.id()));
            arrived.addAll(now);
        }
        return arrived;
    }

    private static boolean isPlainFile(Blob blob) {
        return !blob.isLink() && !blob.isSubmodule() && blob.size() <= Limits.FILE_BYTES;
    }

    private List<ManifestFile> read() {
        followLinks();
        List<Blob> batch = new ArrayList<>();
        long bytes = 0;
        for (Blob blob : tree.values()) {
            String path = pathOf(blob);
            if (blob.isSubmodule()) {
                readSubmodule(blob);
            } else if (!blob.isLink()
                    && (scopes.contains(path) || Loader.hasManifestName(path))
                    && isInScope(path)
                    && isReadable(blob.path())) {
                if (blob.size() > Limits.FILE_BYTES) {
                    files.add(Loader.tooLarge(blob.path(), path));
                    continue;
                }
                batch.add(blob);
                bytes += blob.size();
                if (bytes > BYTES_PER_BATCH) {
                    files.addAll(parse(batch));
                    batch.clear();
                    bytes = 0;
                }
            }
        }
        files.addAll(parse(batch));
        return files;
    }

    private boolean isReadable(String inRepository) {
        return Collections.disjoint(FileTree.NEVER_ENTERED, Arrays.asList(inRepository.split("/", -1)))
                && !excluded.test(pathOf(inRepository));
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
        if (manifest
                && found != null
                && isPlainFile(found)
                && Files.isRegularFile(Path.of(path), LinkOption.NOFOLLOW_LINKS)) {
            // The link has become a copy, whose baseline is what the link showed.
            files.addAll(parse(List.of(new Blob(found.mode(), found.id(), found.size(), link.path()))));
        }
        if (manifest && (found == null || found.isLink()) && !Files.exists(Path.of(path))) {
            files.add(ManifestFile.unread(link.path(), path, Loader.DANGLING));
        }
    }

    private void readSubmodule(Blob blob) {
        String path = pathOf(blob);
        if (isInScope(path) && !excluded.test(path) && Files.exists(Path.of(path, ".git"))) {
            files.addAll(new GitBaseline(path, blob.id(), Set.of(path), loader, excluded, unchanged).read());
        }
    }

    private List<ManifestFile> parse(List<Blob> blobs) {
        if (blobs.isEmpty()) {
            return List.of();
        }
        List<Optional<ManifestFile>> known = blobs.parallelStream()
                .map(blob -> unchanged.holding(blob, pathOf(blob)))
                .toList();
        Iterator<ManifestFile> fetched = fetch(IntStream.range(0, blobs.size())
                        .filter(i -> known.get(i).isEmpty())
                        .mapToObj(blobs::get)
                        .toList())
                .iterator();
        return known.stream().map(file -> file.orElseGet(fetched::next)).toList();
    }

    private List<ManifestFile> fetch(List<Blob> blobs) {
        loader.progress().found(blobs.size());
        List<byte[]> contents = git.contents(blobs);
        return IntStream.range(0, blobs.size())
                .parallel()
                .mapToObj(i -> {
                    String path = pathOf(blobs.get(i));
                    return loader.parse(
                            blobs.get(i).path(), path, contents.get(i), Loader.isInChart(path, tree::containsKey));
                })
                .toList();
    }

    private String pathOf(Blob blob) {
        return pathOf(blob.path());
    }

    private String pathOf(String inRepository) {
        return (top.endsWith("/") ? top : top + "/") + inRepository;
    }
}
