package dev.quorate.manifest.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;

/** Paths with forward slashes that need not exist on this machine: in a container, or in a commit. */
public final class PosixPaths {
    private PosixPaths() {}

    public static boolean isWithin(String path, String folder) {
        return path.startsWith(folder)
                && (path.length() == folder.length() || folder.equals("/") || path.charAt(folder.length()) == '/');
    }

    /** The part of the path below the folder, if it is below. */
    public static Optional<String> relative(String path, String folder) {
        return isWithin(path, folder) && path.length() > folder.length()
                ? Optional.of(path.substring(folder.equals("/") ? 1 : folder.length() + 1))
                : Optional.empty();
    }

    /** An absolute path without dots or doubled and final slashes. */
    public static String normalise(String path) {
        if (path.startsWith("/") && !path.endsWith("/") && !path.contains("//") && !path.contains("/.")) {
            return path;
        }
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")) {
                segments.pollLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return "/" + String.join("/", segments);
    }

    /** The last segment. */
    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The folder that holds it. That of the root is the root. */
    public static String parent(String path) {
        return path.lastIndexOf('/') <= 0 ? "/" : path.substring(0, path.lastIndexOf('/'));
    }

    /** The path, and then each folder above it, short of the top one and of the root. */
    public static Stream<String> upwards(String path, String top) {
        return Stream.iterate(path, it -> !it.equals(top) && !it.equals("/"), PosixPaths::parent);
    }

    public static String resolve(String folder, String path) {
        return normalise(path.startsWith("/") ? path : folder + "/" + path);
    }

    /** The nearest folder that holds both, which may be either. */
    public static String sharedFolder(String one, String other) {
        String folder = one;
        while (!isWithin(other, folder) && !folder.equals("/")) {
            folder = parent(folder);
        }
        return folder;
    }
}
