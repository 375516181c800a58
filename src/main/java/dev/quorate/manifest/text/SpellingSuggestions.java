package dev.quorate.manifest.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one was meant to be. */
public final class SpellingSuggestions {
    private static final int LONGEST = 100;

    private SpellingSuggestions() {}

    /** A sentence with a space before it: the nearest name if one is near, and otherwise all of them. */
    public static String suggest(String given, Collection<String> names) {
        return nearest(given, names)
                .map(name -> " Did you mean " + name + "?")
                .orElse(" Choose from " + String.join(", ", names) + ".");
    }

    public static Optional<String> nearest(String given, Collection<String> names) {
        String typed = typed(given);
        return names.stream()
                .filter(name -> distance(typed, name) <= Math.max(2, name.length() / 3)
                        || (typed.length() > 3 && name.contains(typed)))
                .min(Comparator.comparingInt(name -> distance(typed, name)));
    }

    /** However far it is. */
    public static String closest(String given, Collection<String> names) {
        return Collections.min(names, Comparator.comparingInt(name -> distance(typed(given), name)));
    }

    private static String typed(String given) {
        return given.substring(0, Math.min(given.length(), LONGEST)).toLowerCase(Locale.ROOT);
    }

    /** A letter more or less, or two that changed places. Names that differ in one letter are often siblings. */
    public static boolean isOneKeystroke(String known, String written) {
        if (known.length() != written.length()) {
            return Math.abs(known.length() - written.length()) == 1
                    && distance(written.toLowerCase(Locale.ROOT), known) == 1;
        }
        return distance(written.toLowerCase(Locale.ROOT), known) == 2
                && Arrays.equals(
                        known.chars().sorted().toArray(),
                        written.chars().sorted().toArray());
    }

    /** How many letters must be added, dropped or changed, whatever their case in the name. */
    public static int distance(String typed, String name) {
        String wanted = name.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, wanted.length()).toArray();
        for (int i = 1; i <= typed.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (typed.charAt(i - 1) == wanted.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[wanted.length()];
    }
}
