package dev.quorate.source;

import dev.quorate.manifest.HiddenContent;
import dev.quorate.manifest.text.PosixPaths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The files of one side of a change, by the paths that they have in the working tree. Links are followed. */
public interface SourceTree {
    /** Of one file, or of one folder with all that is in it. */
    int LARGEST_MEBIBYTES = 256;

    enum Kind {
        FILE,
        FOLDER,
        NONE
    }

    /** Whatever lies outside the repository is none. What Git ignores is there for whoever asks for it by name. */
    Kind kind(String path);

    /** The names in a folder, ignored or not. */
    List<String> children(String folder);

    /** Whether Git ignores it, so that no search may find it. */
    boolean ignores(String path);

    /** The file, or every file that {@link #list} finds and that can be had, in order. */
    Map<String, byte[]> read(String path);

    /** With its links followed. */
    String real(String path);

    /** The files and submodules at, above or below the path whose content cannot be had. */
    Map<String, HiddenContent> hiddenContent(String path);

    default Optional<byte[]> file(String path) {
        return kind(path) == Kind.FILE ? Optional.ofNullable(read(path).get(path)) : Optional.empty();
    }

    /** Whether it is a file that a search may find. */
    default boolean shows(String path) {
        return kind(path) == Kind.FILE && !ignores(path);
    }

    /**
     * The first of these files that the folder has. One that Git ignores counts only in a folder that is ignored too,
     * as a base that a script downloads is.
     */
    default Optional<String> firstIn(String folder, List<String> names) {
        return names.stream()
                .map(name -> folder + "/" + name)
                .filter(path -> shows(path) || (kind(path) == Kind.FILE && ignores(folder)))
                .findFirst();
    }

    /** The file, or those below the folder. Ignored ones are left out, unless the folder is ignored itself. */
    default List<String> list(String path) {
        List<String> found = new ArrayList<>();
        list(path, kind(path) == Kind.FOLDER && ignores(path), new HashSet<>(), found);
        return found;
    }

    private void list(String path, boolean all, Set<String> above, List<String> found) {
        Kind kind = kind(path);
        if (kind == Kind.FILE) {
            found.add(path);
        } else if (kind == Kind.FOLDER && above.add(real(path))) {
            for (String name : children(path)) {
                String child = PosixPaths.resolve(path, name);
                if (!ManifestFinder.SKIPPED_FOLDERS.contains(name) && (all || !ignores(child))) {
                    list(child, all, above, found);
                }
            }
            above.remove(real(path));
        }
    }

    /** With other contents for some files that it has, by their real paths. */
    default SourceTree editing(Map<String, byte[]> edits) {
        return edits.isEmpty() ? this : new OverlayTree(this, "/", "/", edits);
    }

    /** With one of its folders in the place of another. */
    default SourceTree moving(String folder, String standsFor) {
        return new OverlayTree(this, folder, standsFor, Map.of());
    }

    static void requireSmall(String path, long bytes) {
        if (bytes > (long) LARGEST_MEBIBYTES << 20) {
            throw new SourceException("%s holds more than the limit of %d MiB".formatted(path, LARGEST_MEBIBYTES));
        }
    }
}
