package dev.quorate.render.kustomize;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Sequence;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a deployer writes into a kustomization before it builds it.
 *
 * @param additions under Kustomize's own keys
 * @param sortsImages by name, as {@code kustomize edit} does; one entry then sees a name that another gives only if it sorts later
 */
public record KustomizationEdits(Map<String, Object> additions, boolean sortsImages) {
    public static final KustomizationEdits NONE = new KustomizationEdits(Map.of());

    /** In an image, keeps what the kustomization has for that key. */
    public static final String KEEP = "*";

    /** Lists in which an entry takes the place of its namesake. */
    private static final Set<String> BY_NAME = Set.of("images", "replicas");

    public KustomizationEdits(Map<String, Object> additions) {
        this(additions, false);
    }

    /** Copies the keys that Kustomize has under the same names. With a switch for it, the components that are not there are left out. */
    public static Map<String, Object> copied(Field settings, List<String> keys, SourceTree tree, String folder) {
        Map<String, Object> additions = LenientYaml.map(settings);
        additions.keySet().retainAll(keys);
        if (settings.get("ignoreMissingComponents").is("true")) {
            additions.computeIfPresent(
                    "components",
                    (key, all) -> settings.get(key).texts().stream()
                            .filter(it -> tree.kind(PosixPaths.resolve(folder, it)) != SourceTree.Kind.NONE)
                            .toList());
        }
        return additions;
    }

    Map<String, Object> applyTo(Field kustomization) {
        Map<String, Object> edited = LenientYaml.map(kustomization);
        for (Field addition : LenientYaml.field(additions).entries()) {
            Field written = kustomization.get(addition.key());
            if (BY_NAME.contains(addition.key())) {
                List<Map<String, Object>> entries = byName(written, addition);
                if (sortsImages && addition.key().equals("images")) {
                    entries.sort(Comparator.comparing(it -> String.valueOf(it.get("name"))));
                }
                edited.put(addition.key(), entries);
            } else if (addition.node() instanceof Sequence) {
                Stream<Object> both = Stream.concat(written.items().stream(), addition.items().stream())
                        .flatMap(it -> it.plain().stream());
                edited.put(addition.key(), (addition.key().equals("patches") ? both : both.distinct()).toList());
            } else {
                addition.plain()
                        .ifPresent(value -> edited.put(
                                addition.key(), value instanceof Map ? LenientYaml.merged(written, addition) : value));
            }
        }
        return edited;
    }

    private static List<Map<String, Object>> byName(Field written, Field added) {
        List<Map<String, Object>> entries = new ArrayList<>(written.mapItems(LenientYaml::map));
        for (Field item : added.items()) {
            Map<String, Object> old =
                    written.named(item.name()).map(LenientYaml::map).orElse(Map.of());
            Map<String, Object> entry = LenientYaml.map(item);
            entry.replaceAll((key, value) -> value.equals(KEEP) ? old.getOrDefault(key, "") : value);
            entry.values().removeIf(""::equals);
            int at = entries.indexOf(old);
            if (at < 0) {
                entries.add(entry);
            } else {
                entries.set(at, entry);
            }
        }
        return entries;
    }
}
