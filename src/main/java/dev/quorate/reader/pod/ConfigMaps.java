package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.Context;
import dev.quorate.model.Reader;
import java.util.Optional;

/** The ConfigMaps of one namespace, as one object sees them. */
public record ConfigMaps(Context context, Manifest asker, String namespace) {

    /** The {@code data} of the ConfigMap that the field names, if it is in view. */
    public Optional<Field> data(Field name) {
        return name.scalar()
                .flatMap(it -> context.find(Reader.Kind.CONFIG_MAP.named(namespace, it), asker).stream()
                        .findFirst())
                .map(configMap -> configMap.read().get("data"));
    }
}
