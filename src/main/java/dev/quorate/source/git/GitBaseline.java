package dev.quorate.source.git;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.DiskTree;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestFinder.Root;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.SourceTree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A working tree and the commit that it is compared with, under the same paths. */
public final class GitBaseline {
    private final WorkingTree working;
    private final String top;
    private final GitObjectStore store;
    private final GitSnapshot commit;
    private final GitSnapshot index;
    private final BlobLoader blobs;
    private final Map<String, ManifestFile> current = new LinkedHashMap<>();
    private final List<ManifestFile> files = new ArrayList<>();
    /** What the roots were in the commit, and what its links led to from there. */
    private final Set<String> scopes = new HashSet<>();
    /** The files that the change leaves alone. */
    private final Set<String> same = new HashSet<>();

    /** Objects that have left the paths for a file outside them. */
    private final Set<ObjectId> moved = new HashSet<>();

    public GitBaseline(Repository repository, String id, WorkingTree working) {
        WorkingTree.ReadOptions reading = working.options();
        this.working = working;
        this.top = repository.top();
        this.store = GitObjectStore.ofCommit(new GitCommand(Path.of(top)), top, id, true);
        this.commit = new GitSnapshot(store, new Submodules(reading.fetching()));
        this.index = working.index(top);
        index.compareWith(commit);
        this.blobs = new BlobLoader(
                commit,
                reading.loader(),
                reading.excluded(),
                path -> PosixPaths.relative(path, top).orElse(path),
                path -> path,
                path -> commit.file(path).isPresent());
        working.load().forEach(file -> current.put(file.path(), file));
        (working.roots().isEmpty() ? List.of(reading.here()) : working.roots()).forEach(it -> scopes.add(scopeOf(it)));
        followLinks();
        read(blobs.manifestsIn(scopes));
        files.addAll(blobs.lostIn(scopes));
        files.addAll(working.foreignRepositories());
        working.roots().stream()
                .filter(root -> isNew(root) && working.ignored().wouldHide(root))
                .forEach(root -> files.add(ManifestFile.unrecorded(
                        root.path(), "cannot hold %s, which Git ignores".formatted(root.given()))));
        if (!isInScope(top)) {
            addMoves();
        }
    }

    /** Whether the change touches a file under the paths that is not read for manifests, as a chart's helper or a script is. */
    public boolean touchesOtherFiles() {
        return store.changes().keySet().stream()
                .anyMatch(path -> isInScope(path) && !ManifestLoader.hasManifestName(path));
    }

    /** The manifests of the working tree. */
    public List<ManifestFile> files() {
        // A stream is compared with a folder that has no side of its own, and touches nothing that is lost there.
        return working.roots().isEmpty()
                ? files.stream()
                        .filter(file -> file.hiddenContent().isPresent())
                        .toList()
                : List.copyOf(current.values());
    }

    public Baseline baseline() {
        // A stream holds only some of what the folder declares.
        return new Baseline(
                files,
                old -> working.roots().isEmpty()
                        || moved.contains(old.id())
                        || !isInScope(old.source().path()));
    }

    public SourceTree tree() {
        return GitTree.ofCommit(commit, top, working.ignored(), this::asOnDisk);
    }

    /** Both sides share the bytes of a manifest that is known to be the same, so it is read once. */
    private Optional<byte[]> asOnDisk(Blob blob) {
        return same.contains(blob.path())
                ? working.disk().file(blob.path())
                : blob.onDisk().filter(now -> blob.holds(now) || isUntouched(blob));
    }

    /** Only the others are worth a question to Git. */
    private boolean isNew(Root root) {
        String path = root.path();
        return root.folder() ? !path.equals(top) : commit.file(path).isEmpty();
    }

    /** A path that is given through a link is compared with where the link led. */
    private String scopeOf(Root root) {
        Path typed = working.options().here().real().resolve(root.given()).normalize();
        return Stream.of(typed, root.real())
                .filter(path -> isSameFile(path, root.real()))
                .map(path -> commit.real(ManifestFinder.toPosix(path)))
                .filter(path -> commit.kind(path) != SourceTree.Kind.NONE)
                .findFirst()
                .or(() -> inOtherCase(root))
                .orElse(root.path());
    }

    /** Where the disk takes names in any case, Git does not notice that one has been spelt anew. */
    private Optional<String> inOtherCase(Root root) {
        String path = root.path();
        return store.entries().stream()
                .map(it -> it.path() + "/")
                .filter(it -> it.regionMatches(true, 0, path + "/", 0, path.length() + 1))
                .map(it -> it.substring(0, path.length()))
                .filter(it -> isSameFile(Path.of(it), root.real()))
                .findFirst();
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }

    private boolean isInScope(String path) {
        return PosixPaths.upwards(path, "/").anyMatch(scopes::contains) || scopes.contains("/");
    }

    /** What a link pointed at then is part of the baseline, even if it points elsewhere now. */
    private void followLinks() {
        blobs.links(List.copyOf(scopes)).forEach((link, target) -> {
            boolean copied = new File(link).exists() && !Files.isSymbolicLink(Path.of(link)) && !index.isLink(link);
            if (!PosixPaths.isWithin(target, top)) {
                // No commit changes what lies outside the repository.
                String real = new DiskTree(Optional.empty(), path -> false).real(target);
                current.values().stream()
                        .filter(file ->
                                !PosixPaths.isWithin(file.path(), top) && PosixPaths.isWithin(file.path(), real))
                        .filter(file -> !files.contains(file))
                        .forEach(files::add);
            } else if (copied && isInScope(target) && new File(target).exists()) {
                // The target is its own baseline, and that of the copy too.
                files.addAll(
                        blobs.read(blobs.manifestsIn(List.of(target)), path -> link + path.substring(target.length())));
            } else {
                scopes.add(target);
            }
            if (ManifestLoader.hasManifestName(link)
                    && commit.kind(target) == SourceTree.Kind.NONE
                    && !new File(link).exists()) {
                files.add(ManifestFile.unread(blobs.names().apply(link), link, ManifestLoader.DANGLING));
            }
        });
    }

    /** Both sides share the files that the change leaves alone. */
    private void read(List<Blob> wanted) {
        same.addAll(
                wanted.parallelStream().filter(this::isAsNow).map(Blob::path).toList());
        new PlaceholderResolver(working, index).apply(current, same);
        Iterator<ManifestFile> read =
                blobs.read(wanted.stream().filter(it -> !isShared(it)).toList()).iterator();
        wanted.forEach(blob -> files.add(isShared(blob) ? current.get(blob.path()) : read.next()));
    }

    /** Whether a file is a chart's template depends on other files too. */
    private boolean isShared(Blob blob) {
        String path = blob.path();
        return same.contains(path)
                && ManifestLoader.isInChart(path, blobs.exists())
                        == ManifestLoader.isInChart(path, working.blobs(index).exists());
    }

    private boolean isAsNow(Blob blob) {
        ManifestFile file = current.get(blob.path());
        if (file == null) {
            return false;
        }
        Optional<Blob> absent = index.file(blob.path());
        if (absent.isPresent()) {
            return absent.get().id().equals(blob.id());
        }
        return file.manifests().stream()
                .findFirst()
                .map(it -> it.source().bytes())
                .or(() ->
                        new File(blob.path()).length() > InputLimits.UNSCANNED_BYTES ? Optional.empty() : blob.onDisk())
                .map(bytes -> blob.holds(bytes) || isUntouched(blob))
                .orElseGet(() -> new File(blob.path()).isFile() && isUntouched(blob));
    }

    /** Spares a filter its work on every file. Git's word does not count where it has been told not to look. */
    private boolean isUntouched(Blob blob) {
        return index.store(blob.path()).filter(it -> it.watches(blob.path())).isPresent()
                && blob.store().isUntouched(blob);
    }

    /** Objects move between files, also across the edge of the paths. This adds those that have left a file outside. */
    private void addMoves() {
        Set<String> before = new TreeSet<>();
        List<String> after = new ArrayList<>();
        Map<String, Boolean> changes = new LinkedHashMap<>(store.changes());
        store.git()
                .require("cannot list new files", "ls-files", "--others", "--exclude-standard", "-z")
                .records()
                .forEach(name -> changes.put(store.pathOf(name), true));
        changes.forEach((path, present) -> {
            if (isInScope(path) || !blobs.isReadable(path, top)) {
                return;
            }
            boolean manifest = ManifestLoader.hasManifestName(path);
            if (commit.submodule(path).isPresent()
                    || (manifest && commit.file(path).isPresent())) {
                before.add(path);
            }
            boolean file = Files.isRegularFile(Path.of(path), LinkOption.NOFOLLOW_LINKS)
                    || index.file(path).isPresent();
            if (present && (index.submodule(path).isPresent() || (manifest && file))) {
                after.add(path);
            }
        });
        Map<String, Set<ObjectId>> arrivals = new LinkedHashMap<>();
        working.loadOthers(after).stream()
                .filter(file -> !isInScope(file.path()) && !current.containsKey(file.path()))
                .forEach(file -> arrivals.put(file.path(), idsOf(file)));
        boolean mayHaveArrived =
                current.keySet().stream().anyMatch(it -> commit.file(it).isEmpty());
        List<ManifestFile> earlier = new ArrayList<>(blobs.read(blobs.manifestsIn(before).stream()
                .filter(it -> !isInScope(it.path()))
                .toList()));
        earlier.addAll(blobs.lostIn(before));
        for (ManifestFile old : earlier) {
            Set<ObjectId> now = arrivals.getOrDefault(old.path(), new HashSet<>());
            if (old.hiddenContent().isEmpty()) {
                files.add(ManifestFile.of(
                        old.keeping(manifest -> !now.contains(manifest.id())).manifests()));
                now.removeAll(idsOf(old));
            } else if (mayHaveArrived && !after.contains(old.path()) && !arrivals.containsKey(old.path())) {
                files.add(old);
            }
        }
        arrivals.values().forEach(moved::addAll);
    }

    private static Set<ObjectId> idsOf(ManifestFile file) {
        return file.manifests().stream().map(it -> it.id()).collect(Collectors.toCollection(HashSet::new));
    }
}
