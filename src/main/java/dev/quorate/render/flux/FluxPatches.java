package dev.quorate.render.flux;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.edit.YamlWriter;
import dev.quorate.render.program.LenientYaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The patches of a Kustomization or a post-renderer, as Kustomize takes them. */
final class FluxPatches {
    private FluxPatches() {}

    /** Earlier versions of the API had a list for each kind of patch. Flux has no key that names a file, which Kustomize would read. */
    static List<Map<String, Object>> in(Field settings) {
        List<Map<String, Object>> patches =
                new ArrayList<>(settings.get("patches").mapItems(LenientYaml::map));
        patches.forEach(patch -> patch.keySet().retainAll(Set.of("patch", "target", "options")));
        settings.get("patchesStrategicMerge")
                .items()
                .forEach(it -> patches.add(Map.of("patch", YamlWriter.of(LenientYaml.map(it)))));
        settings.get("patchesJson6902")
                .items()
                .forEach(it -> patches.add(new TreeMap<>(Map.of(
                        "target",
                        LenientYaml.map(it.get("target")),
                        "patch",
                        YamlWriter.of(it.get("patch").plain().orElse(List.of()))))));
        return patches;
    }
}
