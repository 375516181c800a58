package dev.quorate.check.reader.server.settings;

import dev.quorate.model.profile.FlagTable;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Whether Go's flag package can parse a value. */
public final class FlagValues {
    private static final Set<String> BOOLEANS =
            Set.of("1", "t", "T", "TRUE", "true", "True", "0", "f", "F", "FALSE", "false", "False");
    private static final String DIGITS = "(\\d[\\d_]*+|0[xXoObB][\\p{XDigit}_]++)";
    private static final Pattern COUNT = Pattern.compile(DIGITS);
    private static final Pattern INTEGER = Pattern.compile("[+-]?" + DIGITS);
    private static final Pattern DURATION = Pattern.compile("[+-]?(0|(?:[\\d.]++(?:[nuµμm]?s|m|h))++)");

    private FlagValues() {}

    /** What the value would have to be, if it is not that. */
    public static Optional<String> expected(FlagTable.Type type, String value) {
        return switch (type) {
            case BOOLEAN -> unless(BOOLEANS.contains(value), "true or false");
            case INTEGER -> unless(INTEGER.matcher(value).matches(), "a whole number with no unit");
            case COUNT -> unless(COUNT.matcher(value).matches(), "a whole number with no unit or sign");
            case DURATION -> unless(isDuration(value), "a duration with a unit, such as 30s");
            case URLS ->
                unless(
                        value.isEmpty() || ListenUrl.allIn(value).isPresent(),
                        "a list of URLs, each with a scheme and a port and with no path");
            case TEXT, IGNORED -> Optional.empty();
        };
    }

    public static boolean isTrue(String value) {
        return value.equals("1") || value.equalsIgnoreCase("t") || value.equalsIgnoreCase("true");
    }

    public static boolean isDuration(String value) {
        return DURATION.matcher(value).matches();
    }

    private static Optional<String> unless(boolean fits, String expected) {
        return fits ? Optional.empty() : Optional.of(expected);
    }
}
