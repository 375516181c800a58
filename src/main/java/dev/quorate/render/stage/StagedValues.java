package dev.quorate.render.stage;

import dev.quorate.check.EnsembleHints;
import dev.quorate.manifest.Field;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.program.RenderException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The values that a rendering gives its charts. They are merged only on demand, since Helm does that for itself. */
public final class StagedValues {
    /** Dependencies that each name the next several times would multiply for ever. */
    private static final int MOST_DEPENDENCIES = 500;

    /**
     * A chart's dependency.
     *
     * @param prefix of its parent's values
     */
    public record Dependency(String prefix, Field declaration, String version) {
        /** Where its values are, whatever its alias. */
        public String name() {
            return prefix + declaration.name();
        }

        public String key() {
            return prefix + declaration.get("alias").or(declaration.get("name")).orEmpty();
        }

        public boolean hasSwitch() {
            return declaration.get("condition").present()
                    || declaration.get("tags").present();
        }

        /** As Helm decides: by the first condition that has a value, and otherwise by the tags. */
        public boolean isOn(Map<String, String> values) {
            Predicate<String> isSwitch = value -> "true".equals(value) || "false".equals(value);
            List<String> tags = declaration.get("tags").texts().stream()
                    .map(tag -> values.getOrDefault("tags." + tag, ""))
                    .filter(isSwitch)
                    .toList();
            return Arrays.stream(declaration.get("condition").orEmpty().split(","))
                    .map(path -> values.getOrDefault(prefix + path.strip(), ""))
                    .filter(isSwitch)
                    .findFirst()
                    .map("true"::equals)
                    .orElse(tags.isEmpty() || tags.contains("true"));
        }
    }

    private record Layer(String prefix, Supplier<Map<String, String>> values) {}

    /** The last wins. */
    private final Deque<Layer> layers = new ArrayDeque<>();

    private final List<Dependency> dependencies = new ArrayList<>();

    /** Values that lose to all that it has. The prefix is empty, or ends in a dot. */
    public void addDefaults(String prefix, byte[] yaml) {
        layers.addFirst(layer(prefix, yaml));
    }

    /** Values that win over all that it has. */
    public void override(String prefix, byte[] yaml) {
        layers.addLast(layer(prefix, yaml));
    }

    /** Likewise, from assignments such as {@code a.b=c,d=e}. */
    public void set(String assignments) {
        layers.addLast(new Layer(
                "",
                () -> Arrays.stream(assignments.split("(?<!\\\\),"))
                        .map(it -> it.split("=", 2))
                        .filter(it -> it.length == 2)
                        .collect(Collectors.toMap(it -> it[0], it -> it[1], (earlier, later) -> later))));
    }

    public void add(Dependency dependency) {
        if (dependencies.size() >= MOST_DEPENDENCIES) {
            throw new RenderException(
                    "its charts have more than the limit of %d dependencies".formatted(MOST_DEPENDENCIES),
                    RenderException.Reason.LIMIT);
        }
        dependencies.add(dependency);
    }

    /** Each scalar by its path. A dependency's stand under its own name too, with its version, and are left out if it is switched off. */
    public Map<String, String> flat() {
        Map<String, String> written = written();
        Map<String, String> flat = new TreeMap<>(written);
        dependencies.stream()
                .filter(it -> !it.isOn(written))
                .forEach(off -> flat.keySet().removeIf(path -> path.startsWith(off.key() + ".")));
        dependencies.stream().filter(it -> it.isOn(written)).forEach(on -> {
            written.forEach((path, value) -> {
                if (path.startsWith(on.key() + ".")) {
                    flat.merge(
                            on.name() + path.substring(on.key().length()),
                            value,
                            (one, other) -> one.equals(other) ? one : one + " " + other);
                }
            });
            flat.put(on.name() + EnsembleHints.DEPENDENCY_VERSION, on.version);
        });
        return flat;
    }

    public Map<String, String> written() {
        Map<String, String> written = new HashMap<>();
        layers.forEach(layer -> layer.values.get().forEach((path, value) -> written.put(layer.prefix + path, value)));
        return written;
    }

    private static Layer layer(String prefix, byte[] yaml) {
        return new Layer(prefix, () -> LenientYaml.flat(LenientYaml.root(Optional.of(yaml))));
    }
}
