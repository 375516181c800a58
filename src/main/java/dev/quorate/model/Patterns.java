package dev.quorate.model;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.quorate.manifest.Field;

/** Reads the regular expressions of a profile. One that is faulty is remarked on, and matches nothing. */
final class Patterns {
    private static final Pattern NOTHING = Pattern.compile("[^\\s\\S]");

    private Patterns() {}

    static Pattern read(Field field) {
        try {
            return Pattern.compile(field.scalar().orElseThrow());
        } catch (PatternSyntaxException e) {
            field.malformed("This is no regular expression in RE2's syntax: %s.".formatted(e.getDescription()), "");
            return NOTHING;
        }
    }

    /** One whose group is what it finds. */
    static Pattern capturing(Field field) {
        Pattern pattern = read(field);
        if (pattern.groupCount() == 0 && !pattern.equals(NOTHING)) {
            field.malformed("This regular expression needs a group in parentheses, for what it finds.", "");
        }
        return pattern;
    }

    static NamePattern names(Field list) {
        return new NamePattern(list.items().stream().map(Patterns::read).toList());
    }
}
