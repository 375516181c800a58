package dev.quorate.source.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree.Kind;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What Git holds of one side of a change, by the paths of the working tree. Of a commit that is all. Of the index it is
 * the links, and the files that are not checked out. A submodule is opened when something in it is asked for.
 */
final class GitSnapshot {
    private static final int MOST_LINKS = 40;
    /** The two sides ask each other while they open a submodule, so they cannot have one each. */
    private static final Object LOCK = new Object();

    private final Submodules submodules;
    private final TreeMap<String, Blob> files = new TreeMap<>();
    private final TreeMap<String, Blob> links = new TreeMap<>();
    private final Map<String, Optional<String>> targets = new HashMap<>();
    private final TreeMap<String, Blob> gitlinks = new TreeMap<>();
    private final Set<String> opened = new HashSet<>();
    private final Map<String, HiddenContent> lost = new TreeMap<>();
    private final TreeMap<String, GitObjectStore> stores = new TreeMap<>();
    /** Checkouts of submodules that do not show the commit that is recorded for them. */
    private final Set<String> outdated = new HashSet<>();

    private @Nullable GitSnapshot other;

    GitSnapshot(GitObjectStore store, Submodules submodules) {
        this.submodules = submodules;
        add(store);
    }

    /** Makes them the two sides of one change. */
    void compareWith(GitSnapshot baseline) {
        other = baseline;
        baseline.other = this;
    }

    private void add(GitObjectStore store) {
        stores.put(store.folder(), store);
        for (Blob blob : store.entries()) {
            if (!store.isIndex() || isLeftToGit(blob)) {
                (blob.isSubmodule() ? gitlinks : blob.isLink() ? links : files).put(blob.path(), blob);
            }
        }
    }

    /** Where {@code core.symlinks} is off, a link is checked out as a file that names its target. */
    private static boolean isLeftToGit(Blob entry) {
        if (!entry.store().watches(entry.path()) && !Files.exists(Path.of(entry.path()), LinkOption.NOFOLLOW_LINKS)) {
            return true;
        }
        if (entry.isLink()) {
            return Files.isSymbolicLink(Path.of(entry.path()))
                    || entry.onDisk().filter(entry::holds).isPresent();
        }
        return entry.isSubmodule() && Files.isDirectory(Path.of(entry.path()), LinkOption.NOFOLLOW_LINKS);
    }

    private void open(Blob link) {
        if (!opened.add(link.path())) {
            return;
        }
        Optional<String> opposite = Optional.ofNullable(other)
                .flatMap(it -> it.submodule(link.path()))
                .map(Blob::id);
        if (link.store().isIndex() && Submodules.isCheckedOut(link.path())) {
            if (opposite.filter(id -> Submodules.isBehind(link, id)).isEmpty()) {
                openCheckout(link.path());
                return;
            }
            if (Submodules.hasEdits(link)) {
                lost.put(
                        link.path(),
                        new HiddenContent(
                                "it is a submodule that has been bumped, and whose checkout has edits to another commit",
                                "Run `git submodule update`, or add the submodule as it is checked out.",
                                link.id()));
                outdated.add(link.path());
                return;
            }
            outdated.add(link.path());
        } else if (link.store().isIndex() && holdsFiles(link.path())) {
            return;
        }
        submodules
                .find(link, !opposite.equals(Optional.of(link.id())))
                .ifPresentOrElse(this::add, () -> lost.put(link.path(), submodules.whyMissing(link)));
    }

    private void openCheckout(String folder) {
        try {
            add(GitObjectStore.ofIndex(folder));
        } catch (SourceException e) {
            // It has been copied away from its repository. Its files are read as they stand, and the user is told so.
        }
    }

    /** As in a copy from which {@code .git} was left out. */
    private static boolean holdsFiles(String folder) {
        String[] names = new File(folder).list();
        return names != null && names.length > 0;
    }

    /** The nearest key that is the path or a folder above it. */
    private static Optional<String> nearest(Set<String> keys, String path) {
        return keys.isEmpty()
                ? Optional.empty()
                : PosixPaths.upwards(path, "/").filter(keys::contains).findFirst();
    }

    /** The character after the slash is 0. */
    private static List<Blob> within(NavigableMap<String, Blob> blobs, String path) {
        String folder = path.equals("/") ? "" : path;
        List<Blob> found =
                new ArrayList<>(blobs.subMap(folder + "/", folder + "0").values());
        Optional.ofNullable(blobs.get(path)).ifPresent(found::add);
        return found;
    }

    /** Answers with the submodules that hold the path open. */
    private <T> T at(String path, Supplier<T> answer) {
        synchronized (LOCK) {
            for (Optional<String> next = nearest(gitlinks.keySet(), path);
                    next.filter(it -> !opened.contains(it)).isPresent();
                    next = nearest(gitlinks.keySet(), path)) {
                next.map(gitlinks::get).ifPresent(this::open);
            }
            return answer.get();
        }
    }

    /** Answers with those below it open too. */
    private <T> T below(String path, Supplier<T> answer) {
        return at(path, () -> {
            while (within(gitlinks, path).stream().anyMatch(it -> !opened.contains(it.path()))) {
                within(gitlinks, path).forEach(this::open);
            }
            return answer.get();
        });
    }

    Optional<Blob> submodule(String path) {
        return at(PosixPaths.parent(path), () -> Optional.ofNullable(gitlinks.get(path)));
    }

    List<Blob> submodules(String path) {
        return below(path, () -> within(gitlinks, path));
    }

    Optional<Blob> file(String path) {
        return at(path, () -> Optional.ofNullable(files.get(path)));
    }

    List<Blob> files(String path) {
        return below(path, () -> within(files, path));
    }

    boolean isLink(String path) {
        return at(path, () -> links.containsKey(path));
    }

    /** The links at or below the path, but for those that only a download could show. */
    List<Blob> links(String path) {
        return below(path, () -> {
            List<Blob> found =
                    within(links, path).stream().filter(it -> !isUnfetched(it)).toList();
            resolve(found);
            return found;
        });
    }

    /** The commit or index that has the path. */
    Optional<GitObjectStore> store(String path) {
        return at(path, () -> nearest(stores.keySet(), path).map(stores::get));
    }

    /** Reads this file from Git from now on. */
    void put(Blob blob) {
        at(blob.path(), () -> Optional.ofNullable(files.put(blob.path(), blob)));
    }

    /** Whether what is on disk there is not what the side holds. */
    boolean overrides(String path) {
        return at(path, () -> files.containsKey(path) || nearest(outdated, path).isPresent());
    }

    /** The submodules at, above or below the path that cannot be had. */
    Map<String, HiddenContent> lost(String path) {
        return below(path, () -> {
            Map<String, HiddenContent> found = new TreeMap<>(lost);
            found.keySet().removeIf(it -> !PosixPaths.isWithin(it, path) && !PosixPaths.isWithin(path, it));
            return found;
        });
    }

    /** Whether it is outside a sparse checkout, left alone by the change, and left at the remote by a partial clone. */
    boolean isUnfetched(Blob blob) {
        return Optional.ofNullable(other)
                        .flatMap(it -> it.counterpartOf(blob))
                        .filter(it -> it.id().equals(blob.id()) && blob.onDisk().isEmpty())
                        .isPresent()
                && blob.store().lacks(blob);
    }

    private Optional<Blob> counterpartOf(Blob blob) {
        return at(blob.path(), () -> Optional.ofNullable((blob.isLink() ? links : files).get(blob.path())));
    }

    /** Of a path without links. */
    Kind kind(String path) {
        return at(path, () -> {
            if (files.containsKey(path)) {
                return Kind.FILE;
            }
            boolean holds = List.of(files, links, gitlinks).stream()
                    .map(it -> it.ceilingKey(path + "/"))
                    .anyMatch(next -> next != null && next.startsWith(path + "/"));
            return holds || gitlinks.containsKey(path) ? Kind.FOLDER : Kind.NONE;
        });
    }

    Set<String> children(String folder) {
        return at(
                folder,
                () -> List.of(files, links, gitlinks).stream()
                        .flatMap(it -> within(it, folder).stream())
                        .flatMap(it -> PosixPaths.relative(it.path(), folder).stream())
                        .map(below -> below.split("/", 2)[0])
                        .collect(Collectors.toSet()));
    }

    /** With the links that Git knows followed. */
    String real(String path) {
        String real = path;
        for (int followed = 0; followed < MOST_LINKS; followed++) {
            String from = real;
            Optional<String> next = at(
                    from,
                    () -> nearest(links.keySet(), from).flatMap(link -> {
                        resolve(within(links, link));
                        return targets.getOrDefault(link, Optional.empty())
                                .map(it -> it + from.substring(link.length()));
                    }));
            if (next.isEmpty()) {
                break;
            }
            real = next.get();
        }
        return real;
    }

    private void resolve(List<Blob> some) {
        some.stream()
                .filter(link -> !targets.containsKey(link.path()))
                .collect(Collectors.groupingBy(Blob::store))
                .forEach((store, unresolved) -> {
                    Map<Blob, byte[]> stored = store.stored(unresolved);
                    unresolved.forEach(link -> targets.put(
                            link.path(),
                            link.onDisk()
                                    .filter(it -> store.isIndex())
                                    .or(() -> Optional.ofNullable(stored.get(link)))
                                    .map(it -> PosixPaths.resolve(
                                            PosixPaths.parent(link.path()), new String(it, UTF_8)))));
                });
    }
}
