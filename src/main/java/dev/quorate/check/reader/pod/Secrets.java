package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SecretOutline;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.GroupKind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The Secrets of one namespace, as one object sees them. Only those among the files are ever in view. */
public record Secrets(@Nullable ObjectLookup context, Manifest asker) {
    public Optional<SecretOutline> find(String name) {
        return Optional.ofNullable(context)
                .filter(lookup -> !name.isEmpty())
                .flatMap(lookup -> lookup.find(GroupKind.SECRET.named(asker.id().namespace(), name), asker)
                        .first())
                .map(SecretOutline::new);
    }

    /** Nothing in a reading that may be shown. */
    Optional<String> value(SecretOutline secret, String key) {
        return context != null && context.revealsSecrets() ? secret.confidential(key) : Optional.empty();
    }
}
