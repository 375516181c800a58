package dev.quorate.check.reader.server.settings;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.Regexes;
import java.util.Optional;

/** The settings that one start of an engine gets, by the engine's own names for them. */
public interface Settings {
    /** Nothing if it is not given, or not known. */
    Optional<String> value(String name);

    boolean isGiven(String name);

    /** Whether a setting that is not found is at its default. */
    boolean areComplete();

    /** How the manifest spells it. */
    String spelling(String name);

    Field fieldOf(String name);

    /** The value, or the default if it is surely not given. */
    default Optional<String> valueOr(String name, String fallback) {
        return isGiven(name) ? value(name) : Optional.of(fallback).filter(it -> areComplete());
    }

    default Optional<Long> number(String name, String fallback) {
        return valueOr(name, fallback)
                .filter(it -> Regexes.matches(it, "0|-?[1-9]\\d{0,17}"))
                .map(Long::valueOf);
    }

    default boolean lacks(String name) {
        return areComplete() && !isGiven(name);
    }
}
