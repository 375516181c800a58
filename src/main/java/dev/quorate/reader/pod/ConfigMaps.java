package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Context;
import dev.quorate.model.Reader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps of one namespace, as one object sees them. */
public record ConfigMaps(@Nullable Context context, Manifest asker, String namespace) {
    static ConfigMaps none(Manifest asker) {
        return new ConfigMaps(null, asker, "");
    }

    /** The {@code data} of the ConfigMap that the field names, if it is in view. */
    public Optional<Field> data(Field name) {
        Context known = context;
        return known == null
                ? Optional.empty()
                : name.scalar()
                        .flatMap(it -> known.find(Reader.Kind.CONFIG_MAP.named(namespace, it), asker).stream()
                                .findFirst())
                        .map(configMap -> configMap.read().get("data"));
    }
}
