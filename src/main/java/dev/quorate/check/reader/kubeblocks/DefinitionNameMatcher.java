package dev.quorate.check.reader.kubeblocks;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** A definition is named exactly, by a prefix, or by a regular expression. */
final class DefinitionNameMatcher {
    private static final String METACHARACTERS = "\\.+*?()|[]{}^$";
    private static final int LONGEST_PATTERN = 256;

    private DefinitionNameMatcher() {}

    static boolean matches(String pattern, String name) {
        if (name.startsWith(pattern)) {
            return true;
        }
        // Counted repeats multiply, and no name needs more than one.
        boolean modest = pattern.length() <= LONGEST_PATTERN && pattern.indexOf('{') == pattern.lastIndexOf('{');
        try {
            return modest
                    && pattern.chars().anyMatch(c -> METACHARACTERS.indexOf(c) >= 0)
                    && Pattern.compile(pattern).matcher(name).find();
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    /** What every matching name starts with, taking a dot before a digit for itself. */
    static String literalPrefix(String pattern) {
        String text = (pattern.startsWith("^") ? pattern.substring(1) : pattern).replace("\\.", ".");
        int end = 0;
        while (end < text.length() && (METACHARACTERS.indexOf(text.charAt(end)) < 0 || isVersionDot(text, end))) {
            end++;
        }
        return text.substring(0, end);
    }

    private static boolean isVersionDot(String text, int at) {
        return text.charAt(at) == '.' && at + 1 < text.length() && Character.isDigit(text.charAt(at + 1));
    }
}
