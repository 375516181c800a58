package dev.quorate.admission;

import java.util.Locale;

/** What becomes of an error. */
public enum Mode {
    /** It refuses the request, unless a safe fix mends it. */
    ENFORCE,
    /** It is returned as a warning. */
    WARN,
    /** It is only recorded. */
    AUDIT;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
