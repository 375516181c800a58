package dev.quorate.model.profile;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.SpellingSuggestions;
import java.util.List;
import java.util.Locale;

/** The annotations with which users talk to Quorate. */
public final class QuorateAnnotations {
    public static final String WAIVE = "quorate.dev/waive";
    public static final String WAIVE_REASON = "quorate.dev/waive-reason";
    public static final String WAIVE_UNTIL = "quorate.dev/waive-until";
    public static final String WAIVE_CHANGE = "quorate.dev/waive-change";

    /** On the claim of a member whose data differs from the others'. The operator writes it. */
    public static final String DIVERGED = "quorate.dev/diverged";

    /** On a QuorumBackup that retention must leave alone. */
    public static final String KEEP = "quorate.dev/keep";

    /** On a StatefulSet: its owner's consent to adoption by the QuorumCluster that it names. */
    public static final String ADOPTED_BY = "quorate.dev/adopted-by";

    private static final List<String> ALL =
            List.of(KEEP, ADOPTED_BY, WAIVE, WAIVE_REASON, WAIVE_UNTIL, WAIVE_CHANGE, EngineProfiles.ANNOTATION);

    private QuorateAnnotations() {}

    /** Those that are meant for Quorate, and that it does not know. */
    public static List<Field> unknownOn(Manifest manifest) {
        Field annotations = manifest.read().get("metadata", "annotations");
        return annotations.present()
                ? annotations.entries().stream()
                        .filter(it -> !ALL.contains(it.key()) && isMeantForQuorate(it.key()))
                        .toList()
                : List.of();
    }

    /** The domain can be mistyped as well as the name. */
    private static boolean isMeantForQuorate(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        return lower.startsWith("quorate.")
                || lower.startsWith("quorate/")
                || (lower.contains("/waive")
                        && ALL.stream().anyMatch(name -> SpellingSuggestions.distance(lower, name) <= 2));
    }

    public static String nearestTo(String key) {
        return SpellingSuggestions.closest(key, ALL);
    }
}
