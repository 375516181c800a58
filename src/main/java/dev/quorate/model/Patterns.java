package dev.quorate.model;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.quorate.manifest.Field;
import java.util.ArrayList;
import java.util.List;

/** Reads the regular expressions of a profile, and remarks on a faulty one. Tests vouch for the packaged ones. */
final class Patterns {
    private Patterns() {}

    static Regex read(Field field) {
        return read(field, 0);
    }

    /** One whose group is what it finds. */
    static Regex capturing(Field field) {
        return read(field, 1);
    }

    static NamePattern names(Field list) {
        List<Regex> alternatives = new ArrayList<>();
        for (Field item : list.items()) {
            alternatives.add(read(item));
        }
        return new NamePattern(alternatives);
    }

    private static Regex read(Field field, int groups) {
        String expression = field.scalar().orElseThrow();
        try {
            if (!Packaged.holds(field) && Pattern.compile(expression).groupCount() < groups) {
                field.malformed("This regular expression needs a group in parentheses, for what it finds.", "");
            }
        } catch (PatternSyntaxException e) {
            field.malformed("This is no regular expression in RE2's syntax: %s.".formatted(e.getDescription()), "");
        }
        return new Regex(expression);
    }
}
