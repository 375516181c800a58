package dev.quorate.model;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Regular expressions for a whole name. A fleet repeats a few names, so recent answers are kept. */
public final class NamePattern {
    private static final int MOST_REMEMBERED = 256;
    private static final int LONGEST_REMEMBERED = 256;

    private final List<Pattern> alternatives;
    private final Map<String, Boolean> answers = new ConcurrentHashMap<>();

    NamePattern(List<Pattern> alternatives) {
        this.alternatives = alternatives;
    }

    public boolean isEmpty() {
        return alternatives.isEmpty();
    }

    public boolean matches(String name) {
        Boolean known = answers.get(name);
        if (known != null) {
            return known;
        }
        boolean answer = alternatives.stream().anyMatch(pattern -> pattern.matches(name));
        if (answers.size() >= MOST_REMEMBERED) {
            answers.clear();
        }
        if (name.length() <= LONGEST_REMEMBERED) {
            answers.put(name, answer);
        }
        return answer;
    }
}
