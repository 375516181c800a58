package dev.quorate.model;

import dev.quorate.manifest.Field;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Something by which the members, or Kubernetes, know each other. */
public record Mark(String value, Field field, Effect effect) {

    /** What a new value does. */
    public enum Effect {
        ESTRANGES,
        /** Members that have either value accept both, so it may change while both sides have this effect. */
        TOLERATED,
        /** It is a list with commas, of which a majority must stay when new items come. */
        OVERLAPS,
        /** The operator tries to move each member to it. */
        MIGRATES,
        /** It reaches a selector, which cannot be changed. */
        SELECTS
    }

    /** A set of labels, in whatever order they are written. */
    public static Mark ofSelector(Field labels) {
        String text = new TreeMap<>(labels.scalars())
                .entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
        return new Mark(text.isEmpty() ? "none" : text, labels, Effect.SELECTS);
    }
}
