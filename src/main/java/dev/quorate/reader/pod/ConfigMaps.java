package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.model.Context;
import dev.quorate.model.Declared;
import dev.quorate.model.Reader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps of one namespace, as one object sees them. */
public record ConfigMaps(@Nullable Context context, Manifest asker, String namespace) {
    static ConfigMaps none(Manifest asker) {
        return new ConfigMaps(null, asker, "");
    }

    /** The {@code data} of the ConfigMap that the field names, if it is in view. */
    public Optional<Field> data(Field name) {
        return find(name).map(configMap -> configMap.read().get("data"));
    }

    /** The same for a pod's reference. An optional one that is deleted is known to give nothing. */
    Optional<Field> referredToBy(Field reference) {
        return data(reference.get("name"))
                .or(() -> Optional.of(reference.get("data"))
                        .filter(nothing -> isOptional(reference) && isDeleted(reference.get("name"))));
    }

    /** The ConfigMaps and keys that are surely not there, and without which the kubelet does not start the pod. */
    public List<Declared<String>> missingFor(Field pod) {
        List<Declared<String>> missing = new ArrayList<>();
        for (Field reference : requiredBy(pod)) {
            Field name = reference.get("name");
            Optional<Manifest> found = find(name);
            if (found.isPresent()) {
                Stream.concat(Stream.of(reference), reference.get("items").items().stream())
                        .map(it -> it.get("key"))
                        .filter(key -> key.scalar()
                                .filter(it -> !hasKey(found.get(), it))
                                .isPresent())
                        .forEach(key -> missing.add(new Declared<>(
                                "the key %s of the ConfigMap %s"
                                        .formatted(
                                                key.scalar().orElseThrow(),
                                                found.get().id().name()),
                                key)));
            } else if (isDeleted(name)) {
                missing.add(new Declared<>("the ConfigMap " + name.scalar().orElseThrow(), name));
            }
        }
        return missing;
    }

    private static boolean hasKey(Manifest configMap, String key) {
        return Stream.of("data", "binaryData")
                .flatMap(part -> configMap.read().get(part).entries().stream())
                .anyMatch(entry -> entry.key().equals(key));
    }

    /** The kubelet sets up only the volumes that some container mounts. */
    private static List<Field> requiredBy(Field pod) {
        List<Field> references = new ArrayList<>();
        Set<String> mounted = new HashSet<>();
        for (String list : List.of("initContainers", "containers")) {
            for (Field container : pod.get(list).items()) {
                container.get("envFrom").items().forEach(it -> references.add(it.get("configMapRef")));
                container.get("env").items().forEach(it -> references.add(it.get("valueFrom", "configMapKeyRef")));
                container
                        .get("volumeMounts")
                        .items()
                        .forEach(it -> it.get("name").scalar().ifPresent(mounted::add));
            }
        }
        for (Field volume : pod.get("volumes").items()) {
            if (volume.get("name").scalar().filter(mounted::contains).isPresent()) {
                references.add(volume.get("configMap"));
                volume.get("projected", "sources").items().forEach(it -> references.add(it.get("configMap")));
            }
        }
        references.removeIf(reference -> !reference.present() || isOptional(reference));
        return references;
    }

    static boolean isOptional(Field reference) {
        return reference.get("optional").is("true");
    }

    private Optional<Manifest> find(Field name) {
        Context known = context;
        return known == null
                ? Optional.empty()
                : idOf(name).flatMap(id -> known.find(id, asker).stream().findFirst());
    }

    private boolean isDeleted(Field name) {
        Context known = context;
        return known != null
                && idOf(name).filter(id -> known.isDeleted(id, asker)).isPresent();
    }

    private Optional<ObjectId> idOf(Field name) {
        return name.scalar().map(it -> Reader.Kind.CONFIG_MAP.named(namespace, it));
    }
}
