package dev.quorate.render.flux;

import com.google.re2j.PatternSyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The string functions of Flux's variables, such as {@code ${name^^}}. They follow Flux where it differs from Bash. */
final class FluxFunctions {
    /** A text, and after a slash with no backslash what replaces it. */
    private static final Pattern REPLACEMENT = Pattern.compile("(?s)((?:[^\\\\/]|\\\\.)++)/+(.*)");

    private static final Pattern GLOB_TERM = Pattern.compile("(?s)\\[[^]]*]?|\\\\?.");

    private FluxFunctions() {}

    /** Nothing where Flux would fail. */
    static Optional<String> apply(String operator, String argument, String value) {
        int first = value.isEmpty() ? 0 : value.offsetByCodePoints(0, 1);
        return switch (operator) {
            case "^^" -> Optional.of(value.toUpperCase(Locale.ROOT));
            case ",," -> Optional.of(value.toLowerCase(Locale.ROOT));
            case "^" -> Optional.of(value.substring(0, first).toUpperCase(Locale.ROOT) + value.substring(first));
            case "," -> Optional.of(value.substring(0, first).toLowerCase(Locale.ROOT) + value.substring(first));
            case ":" -> substring(value, argument.split(":+", 2));
            case "#", "##" -> Optional.of(withoutPrefix(value, argument, operator.length() == 2));
            case "%", "%%" ->
                Optional.of(reversed(withoutPrefix(reversed(value), reversed(argument), operator.length() == 2)));
            default -> replaced(operator, argument, value);
        };
    }

    private static Optional<String> substring(String value, String[] bounds) {
        if (!Stream.of(bounds).allMatch(it -> it.matches("[-+]?\\d{1,9}"))) {
            return Optional.of(value);
        }
        int offset = Integer.parseInt(bounds[0]);
        int start = Math.min(value.length(), offset < 0 ? Math.max(0, value.length() + offset) : offset);
        int length = bounds.length == 1 ? value.length() : Integer.parseInt(bounds[1]);
        return length < 0
                ? Optional.empty()
                : Optional.of(value.substring(start, Math.min(value.length(), start + length)));
    }

    private static Optional<String> replaced(String operator, String argument, String value) {
        Matcher parts = REPLACEMENT.matcher(argument);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String old = unescaped(parts.group(1));
        String now = unescaped(parts.group(2));
        int at = operator.equals("/%") ? value.length() - old.length() : operator.equals("/#") ? 0 : value.indexOf(old);
        // At either end, Flux replaces nothing with an empty text.
        if (!value.startsWith(old, at) || (now.isEmpty() && operator.matches("/[#%]"))) {
            return Optional.of(value);
        }
        return Optional.of(
                operator.equals("//")
                        ? value.replace(old, now)
                        : value.substring(0, at) + now + value.substring(at + old.length()));
    }

    private static String unescaped(String text) {
        return text.replaceAll("\\\\([/\\\\])", "$1");
    }

    /** A pattern that is malformed, or that matches only an empty text, removes nothing. */
    private static String withoutPrefix(String value, String glob, boolean longest) {
        String regex = GLOB_TERM.matcher(glob).replaceAll(it -> Matcher.quoteReplacement(regexOf(it.group(), longest)));
        try {
            // This engine takes linear time, whatever the pattern.
            var prefix = com.google.re2j.Pattern.compile("(?s)" + regex).matcher(value);
            return prefix.lookingAt()
                    ? value.substring(Math.max(prefix.end(), glob.matches("\\*+") ? Math.min(1, value.length()) : 0))
                    : value;
        } catch (PatternSyntaxException e) {
            return value;
        }
    }

    private static String regexOf(String term, boolean longest) {
        return switch (term.charAt(0)) {
            case '*' -> longest ? ".*" : ".*?";
            case '?' -> ".";
            case '[' -> term;
            default -> Pattern.quote(term.length() > 1 ? term.replaceFirst("^\\\\", "") : term);
        };
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }
}
