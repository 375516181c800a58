package dev.quorate.render.stage;

import dev.quorate.render.program.RenderException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** The dialects of patterns for paths that Argo CD has. */
public enum PathPattern {
    /** Go's {@code path.Match}: a star stays within one name. */
    GO,
    /** Git's, and that of a directory source: a star also takes slashes. */
    LOOSE,
    /** A star stays within one name, and two stand for any folders or none. */
    DOUBLE_STAR;

    public static boolean hasWildcard(String text) {
        return text.matches("(?s).*[*?\\[].*");
    }

    /** The folders that stand before the first wildcard. */
    public static String fixedFolder(String pattern) {
        return pattern.replaceFirst("(?s)[*?\\[{].*", "").replaceFirst("/?[^/]*$", "");
    }

    public Predicate<String> compile(String pattern) {
        String glob = switch (this) {
            case GO -> pattern.replaceAll("\\*+", "*").replaceAll("[{}]", "\\\\$0");
            case LOOSE -> pattern.replaceAll("\\*+", "**");
            case DOUBLE_STAR -> pattern.replace("**/", "{**/,}");
        };
        try {
            PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("[^", "[!"));
            return path -> matcher.matches(Path.of(path));
        } catch (PatternSyntaxException e) {
            throw new RenderException(pattern + " is not a valid pattern");
        }
    }
}
