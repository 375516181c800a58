package dev.quorate.render;

import dev.quorate.check.reader.argocd.SyncOptions;
import dev.quorate.manifest.Environment;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.render.run.StagedTarget;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Applications with {@code Replace=true} deploy. For such an object, its own {@code Force=true} deletes it in every sync. */
record ReplacedObjects(Set<String> paths) {
    static ReplacedObjects among(List<StagedTarget> targets) {
        return new ReplacedObjects(targets.stream()
                .filter(StagedTarget::replaces)
                .flatMap(it -> Stream.concat(
                        Stream.of(Environment.pathOf(it.key())),
                        it.isPlainFolder() ? it.stage().parts().stream() : Stream.empty()))
                .collect(Collectors.toSet()));
    }

    /** An Application's option, unlike an annotation, leaves nothing on the live object once it is removed. */
    ReplacedObjects retainedIn(ReplacedObjects later) {
        return new ReplacedObjects(paths.stream().filter(later.paths::contains).collect(Collectors.toSet()));
    }

    /** With the Application's option among each forced object's own, where the rules look for it. */
    List<ManifestFile> annotate(List<ManifestFile> files) {
        return files.stream()
                .map(file -> paths.contains(file.path())
                        ? file.holding(file.manifests().stream()
                                .map(SyncOptions::replacingIfForced)
                                .toList())
                        : file)
                .toList();
    }
}
