package dev.quorate.render.kustomize;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Rewrites a kustomization's patches and replica counts so that Kustomize passes over those whose objects are not there. Without that, one remote
 * source that is left out would hide all the local ones.
 */
record LoosePatches(SourceTree tree, String folder) {
    private static final String SCALED = "Deployment|StatefulSet|ReplicaSet|ReplicationController";

    Map<String, Object> applyTo(Field kustomization) {
        Map<String, Object> loose = LenientYaml.map(kustomization);
        loose.keySet().removeAll(List.of("patchesStrategicMerge", "replicas"));
        loose.put("patches", patchesOf(kustomization).toList());
        return loose;
    }

    /** The kind and the name of each object that is patched. */
    Stream<Field> targetsOf(Field kustomization) {
        return patchesOf(kustomization).map(patch -> LenientYaml.field(patch).get("target"));
    }

    private Stream<Map<String, Object>> patchesOf(Field kustomization) {
        Stream<Map<String, Object>> merges = kustomization.get("patchesStrategicMerge").texts().stream()
                .flatMap(it -> targeted(it.contains("\n") ? Optional.of(it.getBytes(UTF_8)) : file(it), Map.of()));
        Stream<Map<String, Object>> patches = kustomization.get("patches").items().stream()
                .flatMap(it -> it.get("target").present()
                        ? Stream.of(LenientYaml.map(it))
                        : targeted(
                                it.get("patch")
                                        .scalar()
                                        .map(text -> text.getBytes(UTF_8))
                                        .or(() -> file(it.scalar()
                                                .orElse(it.get("path").orEmpty()))),
                                LenientYaml.map(it.get("options"))));
        Stream<Map<String, Object>> counts = kustomization.get("replicas").items().stream()
                .map(it -> new TreeMap<>(Map.of(
                        "target",
                        target(SCALED, it.name()),
                        "patch",
                        "- {op: add, path: /spec/replicas, value: %s}"
                                .formatted(it.get("count").orEmpty().replaceAll("\\D", "")))));
        return Stream.of(merges, patches, counts).flatMap(it -> it);
    }

    private Optional<byte[]> file(String name) {
        return tree.file(PosixPaths.resolve(folder, name));
    }

    /** A patch with a target of its own may match nothing. */
    private static Stream<Map<String, Object>> targeted(Optional<byte[]> text, Map<String, Object> options) {
        return text.stream()
                .flatMap(bytes -> LenientYaml.roots(bytes).stream())
                .filter(Field::present)
                .map(patch -> {
                    Map<String, Object> target = target(
                            patch.get("kind").orEmpty(), patch.get("metadata").name());
                    patch.get("metadata", "namespace")
                            .scalar()
                            .ifPresent(namespace -> target.put("namespace", namespace));
                    return new TreeMap<>(Map.of(
                            "target", target, "patch", YamlWriter.of(LenientYaml.map(patch)), "options", options));
                });
    }

    private static Map<String, Object> target(String kind, String name) {
        return new TreeMap<>(Map.of("kind", kind, "name", name));
    }
}
