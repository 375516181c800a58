package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.DiskTree;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestFinder.Root;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * What some paths hold, as a commit of them would: without what Git ignores and, where there is a baseline, with what it
 * tracks and has not checked out.
 */
public final class WorkingTree {
    /**
     * How manifests are read.
     *
     * @param here the current folder
     * @param fetching how long a submodule's remote may take, if that may be asked
     */
    public record ReadOptions(
            Root here,
            ManifestLoader loader,
            Predicate<String> excluded,
            Optional<Duration> fetching,
            Consumer<String> complaints) {}

    private final ReadOptions options;
    private final List<Root> roots;
    private final Path folder;
    private final UnaryOperator<String> placed;
    private final IgnoredPaths ignored;
    private final SourceTree disk;
    /** What only the other side's repository could tell to be ignored. */
    private final Set<String> alsoIgnored = new HashSet<>();

    private final Map<String, Boolean> foreign = new ConcurrentHashMap<>();
    private boolean compared;
    private Optional<GitSnapshot> index = Optional.empty();

    /**
     * Takes the paths.
     *
     * @param folder that holds all the roots
     * @param placed from a real path to the one under which it is compared
     */
    public WorkingTree(ReadOptions reading, List<Root> roots, Path folder, UnaryOperator<String> placed) {
        this.options = reading;
        this.roots = roots;
        this.folder = folder;
        this.placed = placed;
        this.ignored = new IgnoredPaths(roots, reading.complaints);
        this.disk = new DiskTree(Repository.topAbove(folder), path -> alsoIgnored.contains(path) || ignored.test(path));
    }

    /** As one of two sides, where what is merely not checked out would look created or deleted. */
    public WorkingTree compared() {
        compared = true;
        Repository.topAbove(folder)
                .filter(top -> roots.stream().anyMatch(Root::folder))
                .map(ManifestFinder::toPosix)
                .ifPresent(top -> {
                    try {
                        index(top);
                    } catch (SourceException e) {
                        ignored.complain(top, String.valueOf(e.getMessage()));
                    }
                });
        return this;
    }

    /** Likewise, for a repository that must answer. */
    GitSnapshot index(String top) {
        compared = true;
        index = Optional.of(new GitSnapshot(GitObjectStore.ofIndex(top), new Submodules(options.fetching)));
        return index.get();
    }

    ReadOptions options() {
        return options;
    }

    List<Root> roots() {
        return roots;
    }

    IgnoredPaths ignored() {
        return ignored;
    }

    SourceTree disk() {
        return disk;
    }

    public SourceTree tree() {
        return index.map(it -> GitTree.ofIndex(it, disk)).orElse(disk);
    }

    public List<ManifestFile> load() {
        List<ManifestFile> files = load(roots, scopes(), entries -> entries);
        files.addAll(foreignRepositories());
        return files;
    }

    /**
     * Loads a {@code --before} folder. If it is a plain copy, no Git of its own says what is ignored in it or where it
     * had a submodule, so that of the change does.
     */
    public List<ManifestFile> loadBefore(WorkingTree change, List<ManifestFile> current) {
        Root root = roots.get(0);
        boolean copy = root.folder() && (Repository.topAbove(folder).isEmpty() || ignored.wouldHide(root));
        List<ManifestFile> files = load(roots, scopes(), entries -> {
            Set<String> paths = current.stream().map(ManifestFile::path).collect(Collectors.toSet());
            Set<String> unwanted = change.ignored.among(
                    entries.stream()
                            .map(ManifestFinder.Entry::path)
                            .filter(path -> copy && !paths.contains(path))
                            .toList(),
                    ManifestFinder.toPosix(change.folder));
            entries.stream()
                    .filter(it -> unwanted.contains(it.path()))
                    .forEach(it -> alsoIgnored.add(ManifestFinder.toPosix(it.file())));
            return entries.stream().filter(it -> !unwanted.contains(it.path())).toList();
        });
        // A repository that is left out of the change is no more deleted than it is created.
        files.addAll(change.foreignRepositories());
        if (copy) {
            change.index.stream()
                    .flatMap(it -> it.submodules(ManifestFinder.toPosix(change.folder)).stream())
                    .filter(it -> isEmptyFolder(folder.resolve(change.folder.relativize(Path.of(it.path())))))
                    .forEach(it -> files.add(ManifestFile.unrecorded(
                            it.path(), "has an empty folder in place of the submodule " + change.nameOf(it.path()))));
        }
        return files;
    }

    private static boolean isEmptyFolder(Path folder) {
        String[] names = folder.toFile().list();
        return names != null && names.length == 0;
    }

    /** Loads files and folders that are not among the roots. */
    List<ManifestFile> loadOthers(List<String> paths) {
        return load(paths.stream().flatMap(path -> root(path).stream()).toList(), paths, entries -> entries);
    }

    List<String> scopes() {
        return roots.stream().map(root -> root.path()).toList();
    }

    private List<ManifestFile> load(
            List<Root> given, List<String> paths, UnaryOperator<List<ManifestFinder.Entry>> choice) {
        if (index.isEmpty()) {
            return new ArrayList<>(options.loader.load(choice.apply(list(given))));
        }
        GitSnapshot snapshot = index.get();
        BlobLoader blobs = blobs(snapshot);
        List<Root> onDisk = new ArrayList<>(given);
        List<String> scopes = new ArrayList<>(paths);
        blobs.links(paths).forEach((link, target) -> {
            scopes.add(target);
            if (!Files.isSymbolicLink(Path.of(link)) && !ignored.test(target)) {
                root(target).ifPresent(onDisk::add);
            }
        });
        List<ManifestFile> files = new ArrayList<>(options.loader.load(choice.apply(
                list(onDisk).stream().filter(it -> !isLeftToGit(snapshot, it)).toList())));
        List<Blob> absent = blobs.manifestsIn(scopes);
        if (!absent.isEmpty()) {
            files.addAll(blobs.read(absent));
            files.sort(Comparator.comparing(ManifestFile::name));
        }
        files.addAll(blobs.lostIn(scopes));
        return files;
    }

    /** So is a link that was checked out as a file, or that leads to a file that was not checked out. */
    private static boolean isLeftToGit(GitSnapshot snapshot, ManifestFinder.Entry entry) {
        String path = ManifestFinder.toPosix(entry.file());
        return snapshot.overrides(path)
                || (snapshot.isLink(path)
                        && (entry.failure() == null
                                || snapshot.file(snapshot.real(path)).isPresent()));
    }

    BlobLoader blobs(GitSnapshot snapshot) {
        return new BlobLoader(
                snapshot,
                options.loader,
                options.excluded,
                this::nameOf,
                placed,
                path -> new File(path).isFile() || snapshot.file(path).isPresent());
    }

    private List<ManifestFinder.Entry> list(List<Root> given) {
        return ManifestFinder.list(
                given,
                options.excluded,
                placed,
                (path, isFolder) -> ignored.test(path)
                        || (compared && isFolder && foreign.computeIfAbsent(path, ignored::isForeign)));
    }

    /** No commit of the outer repository can hold their files, and one is often a worktree with a copy of everything. */
    List<ManifestFile> foreignRepositories() {
        return foreign.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .sorted()
                .map(path -> ManifestFile.missing(
                        nameOf(path),
                        placed.apply(path),
                        new HiddenContent(
                                "it is a repository of its own, which the one around it does not track",
                                "Lint it by itself, or add it as a submodule.",
                                path)))
                .toList();
    }

    private Optional<Root> root(String path) {
        return new File(path).exists()
                ? Optional.of(new Root(nameOf(path), Root.of(path, folder).real(), new File(path).isDirectory()))
                : Optional.empty();
    }

    /** As the user would type it. */
    public String nameOf(String path) {
        String name = roots.stream()
                .filter(root -> PosixPaths.isWithin(path, root.path()))
                .map(root -> Path.of(root.given())
                        .resolve(root.real().relativize(Path.of(path)))
                        .normalize())
                .findFirst()
                .map(ManifestFinder::toPosix)
                .orElseGet(() -> ManifestFinder.toPosix(options.here.real().relativize(Path.of(path))));
        return name.isEmpty() ? "." : name;
    }
}
