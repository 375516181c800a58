package dev.quorate.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists the manifest files under some paths. Links are followed, and each real file or folder is visited once. */
public final class ManifestFinder {
    public static final Set<String> SKIPPED_FOLDERS = Set.of(".git", "node_modules");

    /** A path as the user gave it, and what it really is. */
    public record Root(String given, Path real, boolean folder) {
        public static Root of(String given, Path workingDirectory) {
            try {
                Path path = workingDirectory.resolve(given);
                BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
                // A pipe from the shell's <(…) has no real path.
                return new Root(given, attributes.isOther() ? path : path.toRealPath(), attributes.isDirectory());
            } catch (IOException e) {
                throw new SourceException(given, e);
            } catch (InvalidPathException e) {
                throw new SourceException(given + ": " + e.getReason());
            }
        }

        /** The real path, with forward slashes. */
        public String path() {
            return toPosix(real);
        }

        /** Itself if it is a folder, and otherwise the one that holds it. */
        public Path nearestFolder() {
            Path parent = real.getParent();
            return folder || parent == null ? real : parent;
        }
    }

    /**
     * A file to read.
     *
     * @param path under which it is compared with its baseline
     * @param named whether it was asked for by itself, and not found in a folder
     * @param failure why it cannot be read, if that is already known
     */
    public record Entry(
            String name,
            String path,
            Path file,
            long size,
            boolean named,
            @Nullable String failure) {}

    /** What a search passes over, by its real path. */
    public interface Hidden {
        boolean hides(String path, boolean folder);
    }

    private record Link(String name, Path file) {}

    private final Predicate<String> excluded;
    private final UnaryOperator<String> placed;
    private final Hidden hidden;
    private final Set<Path> named = new HashSet<>();
    private final Set<Path> visited = new HashSet<>();
    private final Deque<Link> links = new ArrayDeque<>();
    private final List<Entry> entries = new ArrayList<>();

    private ManifestFinder(Predicate<String> excluded, UnaryOperator<String> placed, Hidden hidden) {
        this.hidden = hidden;
        this.excluded = excluded;
        this.placed = placed;
    }

    /**
     * Lists the files in order of name. One that is given by itself is listed whatever it is called.
     *
     * @param placed from a real path to the one that the file stands for, which is what may be excluded
     */
    public static List<Entry> list(List<Root> roots, Predicate<String> excluded, UnaryOperator<String> placed) {
        return list(roots, excluded, placed, (path, folder) -> false);
    }

    public static List<Entry> list(
            List<Root> roots, Predicate<String> excluded, UnaryOperator<String> placed, Hidden hidden) {
        ManifestFinder tree = new ManifestFinder(excluded, placed, hidden);
        roots.forEach(root -> tree.named.add(root.real));
        for (Root root : roots) {
            tree.visit(toPosix(Path.of(root.given).normalize()), root.real, true);
        }
        // Links come last, so that a file is reported under its own name where it has one.
        while (!tree.links.isEmpty()) {
            tree.follow(tree.links.remove());
        }
        tree.entries.sort(Comparator.comparing(Entry::name));
        return tree.entries;
    }

    public static String toPosix(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    private void visit(String name, Path file, boolean given) {
        String path = placed.apply(toPosix(file));
        if (excluded.test(path) || !visited.add(file)) {
            return;
        }
        try {
            BasicFileAttributes attributes = given
                    ? Files.readAttributes(file, BasicFileAttributes.class)
                    : Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            boolean wanted = attributes.isSymbolicLink()
                    || attributes.isDirectory()
                    || (attributes.isRegularFile() && ManifestLoader.hasManifestName(name));
            if (!given && (!wanted || hidden.hides(toPosix(file), attributes.isDirectory()))) {
                visited.remove(file);
            } else if (attributes.isSymbolicLink()) {
                links.add(new Link(name, file));
            } else if (attributes.isDirectory()) {
                enter(name, file);
            } else {
                entries.add(new Entry(name, path, file, attributes.size(), named.contains(file), null));
            }
        } catch (IOException e) {
            entries.add(new Entry(name, path, file, 0, named.contains(file), SourceException.reason(e)));
        }
    }

    private void enter(String name, Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            stream.forEach(children::add);
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        children.sort(Comparator.naturalOrder());
        String prefix = name.isEmpty() || name.endsWith("/") ? name : name + "/";
        for (Path child : children) {
            String childName = String.valueOf(child.getFileName());
            if (!SKIPPED_FOLDERS.contains(childName)) {
                visit(prefix + childName, child, false);
            }
        }
    }

    private void follow(Link link) {
        try {
            visit(link.name, link.file.toRealPath(), false);
        } catch (IOException e) {
            if (ManifestLoader.hasManifestName(link.name)) {
                entries.add(new Entry(
                        link.name, placed.apply(toPosix(link.file)), link.file, 0, false, ManifestLoader.DANGLING));
            }
        }
    }
}
