package dev.quorate.check.policy;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.text.PosixPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An entry of the policy's {@code charts}: what the platform gives a chart when it installs it.
 *
 * @param label tells it from the other entries for the same chart
 * @param files of values, by absolute path
 * @param sets assignments as {@code --set} takes them
 */
public record InjectedValues(
        String label, List<String> files, List<Object> inline, List<String> sets, Optional<String> release) {
    public static final InjectedValues NONE = new InjectedValues("", List.of(), List.of(), List.of(), Optional.empty());

    /** From an entry that follows the schema. Its paths start from the folder. */
    static InjectedValues read(Field entry, String folder) {
        List<Field> values = listed(entry.get("values"));
        List<String> names = values.stream().flatMap(it -> it.scalar().stream()).toList();
        List<String> sets = listed(entry.get("set")).stream()
                .flatMap(it -> it.scalar()
                        .map(Stream::of)
                        .orElseGet(() -> scalarsBelow(it, "")
                                .map(set -> set.getKey() + "=" + set.getValue().replace(",", "\\,"))))
                .toList();
        Optional<String> release = entry.get("release").scalar();
        return new InjectedValues(
                Stream.concat(release.stream(), names.stream())
                        .reduce((one, other) -> one + ", " + other)
                        .orElse(entry.key()),
                names.stream()
                        .map(name -> PosixPaths.normalise(folder + "/" + name))
                        .toList(),
                values.stream()
                        .filter(it -> it.scalar().isEmpty())
                        .flatMap(it -> it.plain().stream())
                        .toList(),
                sets,
                release);
    }

    private static List<Field> listed(Field field) {
        return field.node() instanceof Sequence
                ? field.items()
                : field.asOptional().stream().toList();
    }

    private static Stream<Map.Entry<String, String>> scalarsBelow(Field mapping, String prefix) {
        return mapping.entries().stream()
                .flatMap(entry -> entry.scalar()
                        .map(value -> Stream.of(Map.entry(prefix + entry.key(), value)))
                        .orElseGet(() -> scalarsBelow(entry, prefix + entry.key() + ".")));
    }
}
