package dev.quorate.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Documents;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.Source;
import dev.quorate.manifest.Trees;
import dev.quorate.manifest.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the YAML that steers rendering. What cannot be read counts as empty, since the program then says what is wrong. */
final class Yamls {
    private static final Field NOTHING =
            Manifest.ofPlain(Documents.only(Source.of("", "{}"))).read();

    private Yamls() {}

    static Field root(Optional<byte[]> file) {
        return file.flatMap(bytes -> roots(bytes).stream().findFirst()).orElse(NOTHING);
    }

    static List<Field> roots(byte[] file) {
        return Documents.of(Source.decode("", "", file)).parsed().stream()
                .map(it -> Manifest.ofPlain(it).read())
                .toList();
    }

    static Optional<Object> plain(Field field) {
        return Optional.ofNullable(field.node()).map(Trees::plain);
    }

    /** A copy that may be changed. */
    static Map<String, Object> map(Field field) {
        Map<String, Object> map = new LinkedHashMap<>();
        field.entries().forEach(entry -> plain(entry).ifPresent(value -> map.put(entry.key(), value)));
        return map;
    }

    static byte[] bytes(Object value) {
        return YamlText.of(value).getBytes(UTF_8);
    }
}
