package dev.quorate.source;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.text.PosixPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files on disk, each as it was when it was first asked about. */
public final class DiskTree implements SourceTree {
    private record Place(String real, Kind kind) {}

    private final Map<String, Place> places = new ConcurrentHashMap<>();
    private final Optional<Path> repository;
    private final Predicate<String> ignored;
    private final Map<String, Map<String, byte[]>> known = new ConcurrentHashMap<>();

    /**
     * Takes what bounds it.
     *
     * @param repository outside which it has nothing
     */
    public DiskTree(Optional<Path> repository, Predicate<String> ignored) {
        this.repository = repository;
        this.ignored = ignored;
    }

    @Override
    public Kind kind(String path) {
        return placeOf(path).kind;
    }

    private Place placeOf(String path) {
        Place place = places.get(path);
        if (place == null) {
            place = find(path);
            places.put(path, place);
        }
        return place;
    }

    /** Only a link needs resolving, since its folder has been. */
    private Place find(String path) {
        try {
            Path given = Path.of(path);
            Path parent = given.getParent();
            Path real = parent == null || !given.isAbsolute() || path.endsWith(".")
                    ? given.toRealPath()
                    : Path.of(real(ManifestFinder.toPosix(parent))).resolve(given.getFileName());
            BasicFileAttributes attributes =
                    Files.readAttributes(real, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (attributes.isSymbolicLink()) {
                real = real.toRealPath();
                attributes = Files.readAttributes(real, BasicFileAttributes.class);
            }
            boolean outside = repository.isPresent()
                    && (!real.startsWith(repository.get())
                            || real.startsWith(repository.get().resolve(".git")));
            return new Place(
                    ManifestFinder.toPosix(real),
                    outside
                            ? Kind.NONE
                            : attributes.isDirectory()
                                    ? Kind.FOLDER
                                    : attributes.isRegularFile() ? Kind.FILE : Kind.NONE);
        } catch (IOException | InvalidPathException e) {
            return new Place(path, Kind.NONE);
        }
    }

    @Override
    public List<String> children(String folder) {
        if (kind(folder) != Kind.FOLDER) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(Path.of(folder))) {
            return children.map(child -> String.valueOf(child.getFileName())).toList();
        } catch (IOException e) {
            throw new SourceException(folder, e);
        }
    }

    /** Git judges a link by its own name, and knows nothing below one. */
    @Override
    public boolean ignores(String path) {
        return ignored.test(PosixPaths.resolve(real(PosixPaths.parent(path)), PosixPaths.name(path)));
    }

    @Override
    public Map<String, byte[]> read(String path) {
        return known.computeIfAbsent(path, key -> {
            try {
                Map<String, byte[]> files = new TreeMap<>();
                long bytes = 0;
                for (String file : list(path)) {
                    bytes += Files.size(Path.of(file));
                    SourceTree.requireSmall(path, bytes);
                    files.put(file, Files.readAllBytes(Path.of(file)));
                }
                return files;
            } catch (IOException e) {
                throw new SourceException(path, e);
            }
        });
    }

    @Override
    public String real(String path) {
        return placeOf(path).real;
    }

    @Override
    public Map<String, HiddenContent> hiddenContent(String path) {
        return Map.of();
    }
}
