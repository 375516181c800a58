package dev.quorate.oracle;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What became of an ensemble, from best to worst. */
public enum Outcome {
    /** The API server refused the edit, so the ensemble never saw it. */
    REJECTED,
    FINE,
    /** The rollout does not finish or a member never rejoins, but writes go on. */
    STUCK,
    /** Writes stop for long or for good. */
    DOWN,
    /** A member that serves lacks a write that was acknowledged. */
    DATA_LOST;

    @JsonValue
    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    Outcome orWorse(Outcome other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
