package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.model.reading.LookupResult;
import dev.quorate.model.reading.ObjectLookup;
import dev.quorate.model.value.GroupKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps of one namespace, as one object sees them. */
public record ConfigMaps(@Nullable ObjectLookup context, Manifest asker, String namespace) {
    public static ConfigMaps none(Manifest asker) {
        return new ConfigMaps(null, asker, "");
    }

    public Secrets secrets() {
        return new Secrets(context, asker);
    }

    /** The {@code data} of the ConfigMap that the field names, if it is in view. */
    public Optional<Field> data(Field name) {
        return find(name).first().map(configMap -> configMap.read().get("data"));
    }

    /** The same for a pod's reference. An optional one that is deleted is known to give nothing. */
    Optional<Field> referredToBy(Field reference) {
        return data(reference.get("name"))
                .or(() -> Optional.of(reference.get("data"))
                        .filter(nothing -> isOptional(reference)
                                && find(reference.get("name")).isDeleted()));
    }

    /** Nothing if it is not in view, or has none that a controller may not yet fill in. */
    Optional<List<String>> keys(Field name) {
        return find(name)
                .first()
                .map(configMap -> Stream.of("data", "binaryData")
                        .flatMap(part -> configMap.read().get(part).entries().stream())
                        .map(Field::key)
                        .toList())
                .filter(keys -> !keys.isEmpty());
    }

    static boolean isOptional(Field reference) {
        return reference.get("optional").is("true");
    }

    private LookupResult find(Field name) {
        ObjectLookup lookup = context;
        return name.scalar()
                .flatMap(it -> Optional.ofNullable(lookup)
                        .map(known -> known.find(GroupKind.CONFIG_MAP.named(namespace, it), asker)))
                .orElse(LookupResult.Missing.UNKNOWN);
    }
}
