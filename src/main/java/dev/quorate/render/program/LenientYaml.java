package dev.quorate.render.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Mapping;
import dev.quorate.manifest.Nodes;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.parse.DocumentSplitter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the YAML that steers rendering. What cannot be read counts as empty, since the program then says what is wrong. */
public final class LenientYaml {
    private static final Field NOTHING =
            Manifest.standingFor(SourceText.of("", "")).read();

    private LenientYaml() {}

    public static Field root(Optional<byte[]> file) {
        return file.flatMap(bytes -> roots(bytes).stream().findFirst()).orElse(NOTHING);
    }

    public static List<Field> roots(byte[] file) {
        return DocumentSplitter.of(SourceText.decode("", "", file)).parsed().stream()
                .map(it -> Manifest.ofPlain(it).read())
                .toList();
    }

    /** A copy that may be changed. */
    public static Map<String, Object> map(Field field) {
        Map<String, Object> map = new LinkedHashMap<>();
        field.entries().forEach(entry -> entry.plain().ifPresent(value -> map.put(entry.key(), value)));
        return map;
    }

    public static byte[] bytes(Object value) {
        return YamlWriter.of(value).getBytes(UTF_8);
    }

    /** A plain value, to be read by fields. */
    public static Field field(@Nullable Object plain) {
        return NOTHING.manifest().withRoot(Nodes.nodeOf(plain)).read();
    }

    /** Every scalar below it, by its keys and indexes with dots between them. */
    public static Map<String, String> flat(Field field) {
        Map<String, String> flat = new LinkedHashMap<>();
        flatten(field, "", flat);
        return flat;
    }

    private static void flatten(Field field, String path, Map<String, String> flat) {
        String prefix = path.isEmpty() ? "" : path + ".";
        field.scalar().ifPresent(value -> flat.put(path, value));
        field.entries().forEach(entry -> flatten(entry, prefix + entry.key(), flat));
        List<Field> items = field.items();
        for (int i = 0; i < items.size(); i++) {
            flatten(items.get(i), prefix + i, flat);
        }
    }

    /** As a JSON merge patch does it: mappings are merged, a null removes its key, and anything else is replaced. */
    public static Map<String, Object> merged(Field base, Field patch) {
        Map<String, Object> merged = map(base);
        for (Field entry : patch.entries()) {
            if (entry.node() instanceof Mapping) {
                merged.put(entry.key(), merged(base.get(entry.key()), entry));
            } else {
                entry.plain()
                        .ifPresentOrElse(value -> merged.put(entry.key(), value), () -> merged.remove(entry.key()));
            }
        }
        return merged;
    }
}
