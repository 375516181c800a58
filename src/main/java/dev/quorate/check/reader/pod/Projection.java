package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.SecretOutline;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One ConfigMap or Secret as the files of a mounted volume.
 *
 * @param source the part of the volume that names it
 * @param defaults the part that has its {@code defaultMode}
 */
public record Projection(VolumeMount mount, Field source, Field defaults) {
    private static final int USUAL_MODE = 0644;

    /** A key, and where the container finds it. */
    public record File(Projection from, String key, String path, int mode) {}

    static List<Projection> allIn(VolumeMount mount, Field volumes) {
        return volumes.named(mount.volume()).stream()
                .flatMap(volume -> volume.get("projected").present()
                        ? volume.get("projected", "sources").items().stream()
                                .flatMap(Projection::sourcesIn)
                                .map(source -> new Projection(mount, source, volume.get("projected")))
                        : sourcesIn(volume).map(source -> new Projection(mount, source, source)))
                .toList();
    }

    private static Stream<Field> sourcesIn(Field holder) {
        return Stream.of(holder.get("configMap"), holder.get("secret")).filter(Field::present);
    }

    public boolean isSecret() {
        return source.key().equals("secret");
    }

    public Field name() {
        return source.get("secretName").or(source.get("name"));
    }

    /** The keys of the object. Nothing if they are not known. */
    Optional<List<String>> keys(ConfigMaps configMaps) {
        return isSecret()
                ? configMaps
                        .secrets()
                        .find(name().orEmpty())
                        .map(SecretOutline::keys)
                        .filter(keys -> !keys.isEmpty())
                : configMaps.keys(name());
    }

    /** The files that it gives if it has these keys. One that lists its items gives those, whatever it has. */
    List<File> files(List<String> keys) {
        List<Field> items = source.get("items").items();
        Stream<Optional<File>> files = items.isEmpty()
                ? keys.stream().map(key -> file(key, key, defaults.get("defaultMode")))
                : items.stream()
                        .map(item -> file(
                                item.get("key").orEmpty(),
                                item.get("path").orEmpty(),
                                item.get("mode").or(defaults.get("defaultMode"))));
        return files.flatMap(Optional::stream).toList();
    }

    private Optional<File> file(String key, String name, Field mode) {
        int bits = mode.scalar()
                .filter(it -> Regexes.matches(it, "\\d{1,3}"))
                .map(Integer::valueOf)
                .orElse(mode.present() ? 0777 : USUAL_MODE);
        return mount.placeOf(name).map(path -> new File(this, key, path, bits));
    }
}
