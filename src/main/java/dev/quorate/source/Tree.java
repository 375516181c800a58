package dev.quorate.source;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The files of one side of a change, by the paths that they have in the working tree. Links are followed. */
public interface Tree {
    /** Of one file, or of one folder with all that is in it. */
    int LARGEST_MEBIBYTES = 256;

    enum Kind {
        FILE,
        FOLDER,
        NONE
    }

    /** Whatever lies outside the repository is none. */
    Kind kind(String path);

    /** The file, or every file below the folder, in order. */
    Map<String, byte[]> read(String path);

    /** With its links followed. */
    String real(String path);

    default Optional<byte[]> file(String path) {
        return kind(path) == Kind.FILE ? Optional.ofNullable(read(path).get(path)) : Optional.empty();
    }

    /** With other contents for some files that it has, by their real paths. */
    default Tree editing(Map<String, byte[]> edits) {
        Tree original = this;
        return new Tree() {
            @Override
            public Kind kind(String path) {
                return original.kind(path);
            }

            @Override
            public Map<String, byte[]> read(String path) {
                Map<String, byte[]> files = new TreeMap<>(original.read(path));
                files.replaceAll((file, bytes) -> edits.isEmpty() ? bytes : edits.getOrDefault(real(file), bytes));
                return files;
            }

            @Override
            public String real(String path) {
                return original.real(path);
            }
        };
    }

    static void requireSmall(String path, long bytes) {
        if (bytes > (long) LARGEST_MEBIBYTES << 20) {
            throw new SourceException("%s holds more than the limit of %d MiB".formatted(path, LARGEST_MEBIBYTES));
        }
    }
}
