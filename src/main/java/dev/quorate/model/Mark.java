package dev.quorate.model;

import dev.quorate.manifest.Field;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Something by which the members, or Kubernetes, know each other. */
public record Mark(String value, Field field, Effect effect) {

    /** What a new value does. */
    public enum Effect {
        ESTRANGES,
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
