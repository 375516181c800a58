package dev.quorate.policy;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestParser;
import dev.quorate.manifest.SlashPaths;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whole objects from the files that a kustomization lists as patches. */
final class Patches {
    private final List<Manifest> patches;
    private final List<Manifest> wholeObjects;

    Patches(List<ManifestFile> files) {
        List<Manifest> all =
                files.stream().flatMap(file -> file.manifests().stream()).toList();
        Set<String> paths = new HashSet<>();
        for (Manifest kustomization : all.stream().filter(Patches::listsPatches).toList()) {
            Field root = kustomization.read();
            Stream.concat(
                            root.get("patchesStrategicMerge").items().stream(),
                            root.get("patches").items().stream()
                                    .map(patch -> patch.scalar().isPresent() ? patch : patch.get("path")))
                    .flatMap(path -> path.scalar().stream())
                    .forEach(path -> paths.add(
                            SlashPaths.normalise(kustomization.source().path() + "/../" + path)));
        }
        Map<Boolean, List<Manifest>> split = all.stream()
                .collect(Collectors.partitioningBy(it -> !paths.isEmpty()
                        && paths.contains(SlashPaths.normalise(it.source().path()))));
        this.patches = split.getOrDefault(true, List.of());
        this.wholeObjects = split.getOrDefault(false, List.of());
    }

    static boolean listsPatches(Manifest manifest) {
        return ManifestParser.isKustomization(manifest.source().path());
    }

    List<Manifest> patches() {
        return patches;
    }

    List<Manifest> wholeObjects() {
        return wholeObjects;
    }
}
