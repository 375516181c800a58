package dev.quorate.manifest;

import org.jspecify.annotations.Nullable;

/** Lets trees share the keys and short values that manifests repeat, which would otherwise be half of their memory. */
final class CommonTexts {
    private static final int LONGEST = 32;
    /** Threads race on this freely: a lost write costs one copy, and strings are immutable. */
    private static final @Nullable String[] RECENT = new String[1 << 12];

    private CommonTexts() {}

    static String share(String text) {
        if (text.length() > LONGEST) {
            return text;
        }
        int slot = text.hashCode() & (RECENT.length - 1);
        String known = RECENT[slot];
        if (known != null && known.equals(text)) {
            return known;
        }
        RECENT[slot] = text;
        return text;
    }
}
