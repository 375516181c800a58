package dev.quorate.survey;

import dev.quorate.cluster.spec.AdoptionSource.SecretKey;
import dev.quorate.model.value.Version;
import java.util.Optional;

/** What the person who runs the command knows, and the StatefulSet does not show. */
public record Choices(
        Optional<String> image,
        Optional<Version> version,
        Optional<String> authoritySecret,
        Optional<SecretKey> password) {
    public static final Choices NONE =
            new Choices(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
}
