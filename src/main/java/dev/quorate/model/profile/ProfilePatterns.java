package dev.quorate.model.profile;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.quorate.manifest.Field;
import dev.quorate.model.value.LazyPattern;
import dev.quorate.model.value.NamePattern;

/** Reads the regular expressions of a profile, and reports a faulty one. Tests vouch for the packaged ones. */
public final class ProfilePatterns {
    private ProfilePatterns() {}

    public static LazyPattern read(Field field) {
        return read(field, 0);
    }

    /** One whose group is what it finds. */
    static LazyPattern capturing(Field field) {
        return read(field, 1);
    }

    static NamePattern names(Field list) {
        return new NamePattern(list.mapItems(ProfilePatterns::read));
    }

    private static LazyPattern read(Field field, int groups) {
        String expression = field.scalar().orElseThrow();
        try {
            if (!PackagedFiles.holds(field) && Pattern.compile(expression).groupCount() < groups) {
                field.malformed("This regular expression needs a group in parentheses, for what it finds.", "");
            }
        } catch (PatternSyntaxException e) {
            field.malformed("This is no regular expression in RE2's syntax: %s.".formatted(e.getDescription()), "");
        }
        return new LazyPattern(expression);
    }
}
