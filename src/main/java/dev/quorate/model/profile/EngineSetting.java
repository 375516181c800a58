package dev.quorate.model.profile;

import dev.quorate.manifest.Field;
import dev.quorate.model.value.EngineFlag;
import dev.quorate.model.value.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One place where an engine can be given a value.
 *
 * @param after if not empty, the value is the rest of the last word that starts with this, as with {@code -Xmx}
 * @param unit what a bare number there is counted in
 * @param guess whether a value found there is only one candidate among others, as a default is
 */
public record EngineSetting(Kind kind, String name, String after, String unit, boolean guess) {
    public enum Kind {
        FLAG,
        ENV,
        /** A key of a properties, YAML or XML file, also where a script writes that file. */
        CONFIG,
        /** All the text of the configuration files. */
        FILES,
        /** No setting at all: the name is the value. */
        DEFAULT
    }

    /** Its values, in the texts that were found at its place. */
    public List<String> within(List<String> texts) {
        if (texts.isEmpty()) {
            return texts;
        }
        List<String> values = new ArrayList<>();
        for (String text : texts) {
            String value = after.isEmpty() ? text : wordAfter(text);
            if (!value.isEmpty()) {
                values.add(value);
            }
        }
        return values;
    }

    /** A flag's name lacks its dashes. */
    public boolean names(EngineFlag flag) {
        int dashes = name.startsWith("--") ? 2 : name.startsWith("-") ? 1 : 0;
        return name.length() == dashes + flag.name().length() && name.endsWith(flag.name());
    }

    private String wordAfter(String text) {
        int at = text.lastIndexOf(after);
        return at < 0 ? "" : Regexes.of("[\\s\"']").split(text.substring(at + after.length()), 2)[0];
    }

    static List<EngineSetting> readAll(Field list) {
        return list.items().stream().flatMap(item -> read(item).stream()).toList();
    }

    private static Optional<EngineSetting> read(Field field) {
        List<Field> places = Stream.of(Kind.values())
                .map(kind -> field.get(kind.name().toLowerCase(Locale.ROOT)))
                .filter(Field::present)
                .toList();
        if (places.size() != 1) {
            field.malformed("A setting has exactly one of flag, env, config, files and default.", "");
            return Optional.empty();
        }
        Field first = places.get(0);
        return Optional.of(new EngineSetting(
                Kind.valueOf(first.key().toUpperCase(Locale.ROOT)),
                first.scalar().orElseThrow(),
                field.get("after").orEmpty(),
                field.get("unit").orEmpty(),
                first.key().equals("default") || field.get("guess").isTrue()));
    }
}
