package dev.quorate.check.policy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.function.Predicate;

/** A pattern of names or paths, with {@code *}, {@code **}, {@code ?}, {@code [a-z]} and {@code {a,b}}. */
public final class Glob {
    private final Predicate<String> pattern;

    private final boolean anchored;

    private Glob(String glob, String regex, boolean anchored) {
        this.anchored = anchored;
        try {
            this.pattern =
                    regex.equals(Pattern.quote(glob)) ? glob::equals : Pattern.compile(regex, Pattern.DOTALL)::matches;
        } catch (PatternSyntaxException e) {
            throw new PolicyException(glob + " is not a valid pattern: a bracket or brace is not closed");
        }
    }

    static Glob ofName(String glob) {
        return new Glob(glob, regex(glob), true);
    }

    /** As in {@code .gitignore}: without a slash it matches at any depth, and a folder stands for all that is in it. */
    public static Glob ofPath(String glob) {
        if (glob.startsWith("!")) {
            throw new PolicyException(glob + " is not a valid pattern: ! cannot bring excluded files back");
        }
        String trimmed = glob.replaceFirst("/+$", "");
        boolean anchored = trimmed.contains("/") || trimmed.equals(".");
        String relative = trimmed.equals(".") ? "**" : trimmed.replaceFirst("^(\\./|/)+", "");
        return new Glob(glob, (anchored ? "/?" : "(.*/)?") + regex(relative) + "(/.*)?", anchored);
    }

    /** The pattern for just this path, from the folder that patterns start at. */
    public static String escape(String path) {
        return "/" + path.replaceAll("[*?\\[{}]", "[$0]");
    }

    /** Whether it must match from the start of a path. */
    public boolean isAnchored() {
        return anchored;
    }

    public boolean matches(String text) {
        return pattern.test(text);
    }

    private static String regex(String glob) {
        StringBuilder regex = new StringBuilder();
        int braces = 0;
        boolean inClass = false;
        for (int at = 0; at < glob.length(); at++) {
            char c = glob.charAt(at);
            if (inClass) {
                regex.append(c == '!' && glob.charAt(at - 1) == '[' ? '^' : c);
                inClass = c != ']';
            } else if (glob.startsWith("**", at)) {
                boolean folders = glob.startsWith("**/", at);
                regex.append(folders ? "(.*/)?" : ".*");
                at += folders ? 2 : 1;
            } else {
                braces += c == '{' ? 1 : c == '}' ? -1 : 0;
                inClass = c == '[';
                regex.append(
                        switch (c) {
                            case '*' -> "[^/]*";
                            case '?' -> "[^/]";
                            case '[' -> "[";
                            case '{' -> "(";
                            case '}' -> ")";
                            case ',' -> braces > 0 ? "|" : ",";
                            default -> Pattern.quote(String.valueOf(c));
                        });
            }
        }
        return regex.toString();
    }
}
