package dev.quorate.source.git;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.parse.InputLimits;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.DiskTree;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What Git holds of one side of a change, and the disk for the rest. */
final class GitTree implements SourceTree {
    private final GitSnapshot snapshot;
    private final SourceTree disk;
    private final boolean isCommit;
    private final Predicate<String> fromDisk;
    private final Function<Blob, Optional<byte[]>> asOnDisk;
    private final Map<String, Map<String, byte[]>> known = new ConcurrentHashMap<>();
    private final Map<String, HiddenContent> lost = new ConcurrentHashMap<>();

    private GitTree(
            GitSnapshot snapshot,
            SourceTree disk,
            boolean isCommit,
            Predicate<String> fromDisk,
            Function<Blob, Optional<byte[]>> asOnDisk) {
        this.snapshot = snapshot;
        this.disk = disk;
        this.isCommit = isCommit;
        this.fromDisk = fromDisk;
        this.asOnDisk = asOnDisk;
    }

    /**
     * A commit.
     *
     * @param ignored such a file, as one of passwords, was as much there before
     * @param asOnDisk the file on disk if it is known to be the blob's, though its bytes may be others
     */
    static SourceTree ofCommit(
            GitSnapshot commit, String top, IgnoredPaths ignored, Function<Blob, Optional<byte[]>> asOnDisk) {
        SourceTree disk = new DiskTree(Optional.of(Path.of(top)), path -> false);
        return new GitTree(commit, disk, true, path -> ignored.below(top, path), asOnDisk);
    }

    static SourceTree ofIndex(GitSnapshot index, SourceTree disk) {
        return new GitTree(index, disk, false, path -> !index.overrides(path), blob -> Optional.empty());
    }

    @Override
    public Kind kind(String path) {
        String real = snapshot.real(path);
        Kind stored = snapshot.kind(real);
        return stored != Kind.NONE ? stored : isOnDisk(real) ? disk.kind(real) : Kind.NONE;
    }

    private boolean isOnDisk(String real) {
        return disk.kind(real) != Kind.NONE && fromDisk.test(real);
    }

    @Override
    public List<String> children(String folder) {
        String real = snapshot.real(folder);
        Set<String> names = new TreeSet<>(snapshot.children(real));
        if ((names.isEmpty() || !isCommit) && isOnDisk(real)) {
            names.addAll(disk.children(real));
        }
        return List.copyOf(names);
    }

    @Override
    public boolean ignores(String path) {
        String place = PosixPaths.resolve(snapshot.real(PosixPaths.parent(path)), PosixPaths.name(path));
        return !snapshot.isLink(place)
                && snapshot.kind(place) == Kind.NONE
                && (isCommit ? isOnDisk(place) : disk.ignores(place));
    }

    @Override
    public Map<String, byte[]> read(String path) {
        // Not computed inside the map, since filters run in parallel.
        Map<String, byte[]> files = known.get(path);
        if (files == null) {
            files = readAfresh(path);
            known.put(path, files);
        }
        return files;
    }

    private Map<String, byte[]> readAfresh(String asked) {
        Map<String, byte[]> files = new ConcurrentSkipListMap<>();
        AtomicLong size = new AtomicLong();
        BiConsumer<String, byte[]> keep = (path, bytes) -> {
            SourceTree.requireSmall(asked, size.addAndGet(bytes.length));
            files.put(path, bytes);
        };
        Map<Blob, List<String>> wanted = new HashMap<>();
        for (String path : list(asked)) {
            String real = snapshot.real(path);
            Optional<Blob> blob = snapshot.file(real);
            // A checkout that Git has not converted, such as a locked one, must be the same on both sides.
            Optional<byte[]> onDisk = blob.isEmpty()
                    ? disk.file(real)
                    : blob.filter(it -> isCommit)
                            .flatMap(it ->
                                    asOnDisk.apply(it).or(() -> it.onDisk().filter(it::holds)));
            onDisk.ifPresentOrElse(
                    bytes -> keep.accept(path, bytes),
                    () -> blob.ifPresent(it ->
                            wanted.computeIfAbsent(it, key -> new ArrayList<>()).add(path)));
        }
        BiConsumer<Blob, CheckoutContent> reader =
                (blob, content) -> wanted.getOrDefault(blob, List.of()).forEach(path -> take(path, content, keep));
        wanted.keySet().stream()
                .collect(Collectors.groupingBy(Blob::store))
                .forEach((store, blobs) -> store.read(blobs, true, reader));
        return files;
    }

    private void take(String path, CheckoutContent content, BiConsumer<String, byte[]> keep) {
        if (content instanceof CheckoutContent.Lost failure) {
            lost.put(path, failure.reason());
        } else if (content instanceof CheckoutContent.Bytes read) {
            if (read.bytes().length > InputLimits.FILE_BYTES) {
                throw new SourceException(path + " cannot be read from Git: " + ManifestLoader.TOO_LARGE);
            }
            keep.accept(path, read.bytes());
        }
    }

    @Override
    public String real(String path) {
        String real = snapshot.real(path);
        return isCommit ? real : disk.real(real);
    }

    /** A file is known to be lost once it has been asked for. */
    @Override
    public Map<String, HiddenContent> hiddenContent(String path) {
        Map<String, HiddenContent> hidden = new TreeMap<>(lost);
        hidden.keySet().removeIf(it -> !PosixPaths.isWithin(it, path));
        hidden.putAll(snapshot.lost(snapshot.real(path)));
        return hidden;
    }
}
