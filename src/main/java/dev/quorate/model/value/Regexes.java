package dev.quorate.model.value;

import java.util.regex.Pattern;

/** For expressions that every ensemble meets. {@link String#matches} would compile them each time. */
public final class Regexes {
    private static final Memoizer<Pattern> COMPILED = new Memoizer<>(Pattern::compile);

    private Regexes() {}

    public static boolean matches(String text, String expression) {
        return COMPILED.of(expression).matcher(text).matches();
    }

    public static Pattern of(String expression) {
        return COMPILED.of(expression);
    }
}
