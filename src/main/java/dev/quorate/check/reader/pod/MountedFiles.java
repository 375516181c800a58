package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The texts of the files that ConfigMaps and Secrets put into a container. */
public final class MountedFiles {
    private final Map<String, String> texts = new LinkedHashMap<>();
    private boolean complete = true;

    static MountedFiles of(List<VolumeMount> mounts, Field volumes, ConfigMaps configMaps) {
        MountedFiles files = new MountedFiles();
        for (VolumeMount mount : mounts) {
            for (Projection projection : Projection.allIn(mount, volumes)) {
                if (projection.isSecret()) {
                    files.addSecret(projection, configMaps.secrets());
                } else {
                    files.add(
                            mount,
                            configMaps.referredToBy(projection.source()),
                            projection.source().get("items").items());
                }
            }
        }
        return files;
    }

    private void addSecret(Projection projection, Secrets secrets) {
        secrets.find(projection.name().orEmpty())
                .ifPresent(secret -> projection
                        .files(secret.keys())
                        .forEach(file ->
                                secrets.value(secret, file.key()).ifPresent(text -> texts.put(file.path(), text))));
    }

    /** Adds the keys of a ConfigMap, or only the listed items, or notes that it is not in view. */
    public void add(VolumeMount mount, Optional<Field> data, List<Field> items) {
        if (data.isEmpty()) {
            complete = false;
        } else if (items.isEmpty()) {
            data.get().entries().forEach(entry -> add(mount, entry.key(), entry));
        } else {
            for (Field item : items) {
                Field entry = data.get().get(item.get("key").orEmpty());
                add(mount, item.get("path").orEmpty(), entry);
            }
        }
    }

    private void add(VolumeMount mount, String name, Field content) {
        mount.placeOf(name).ifPresent(path -> content.scalar().ifPresent(text -> texts.put(path, text)));
    }

    public Optional<String> text(String path) {
        return texts.isEmpty() ? Optional.empty() : Optional.ofNullable(texts.get(PosixPaths.normalise(path)));
    }

    Map<String, String> all() {
        return texts;
    }

    /** Whether every mounted ConfigMap is in view. */
    boolean isComplete() {
        return complete;
    }
}
