package dev.quorate.model;

import java.util.List;

/** Regular expressions for a whole name. */
public final class NamePattern {
    private final List<Regex> alternatives;
    private final Memo<Boolean> answers = new Memo<>(this::search);

    NamePattern(List<Regex> alternatives) {
        this.alternatives = alternatives;
    }

    public boolean isEmpty() {
        return alternatives.isEmpty();
    }

    public boolean matches(String name) {
        return !alternatives.isEmpty() && answers.of(name);
    }

    private boolean search(String name) {
        for (Regex alternative : alternatives) {
            if (alternative.matcher(name).matches()) {
                return true;
            }
        }
        return false;
    }
}
