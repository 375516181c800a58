package dev.quorate.model.value;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A regular expression of a profile. A run uses few of them, so each is compiled on first use. */
public final class LazyPattern {
    private final String expression;
    private volatile @Nullable Pattern compiled;

    public LazyPattern(String expression) {
        this.expression = expression;
    }

    /** Of a match, the first group that took part. */
    public static Optional<String> firstGroup(Matcher match) {
        String found = null;
        for (int group = 1; found == null && group <= match.groupCount(); group++) {
            found = match.group(group);
        }
        return Optional.ofNullable(found);
    }

    public Matcher matcher(String text) {
        Pattern pattern = compiled;
        if (pattern == null) {
            pattern = Pattern.compile(expression);
            compiled = pattern;
        }
        return pattern.matcher(text);
    }
}
