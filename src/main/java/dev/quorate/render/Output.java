package dev.quorate.render;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Digests;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one target came to.
 *
 * @param seed the target that it descends from, or itself
 * @param inputs its own, after those of whatever declared it
 * @param file its manifests; nothing if it did not render
 * @param failure why it did not, if a gap does not explain it
 */
record Output(
        Target target,
        Target seed,
        Stage stage,
        Map<String, byte[]> inputs,
        Optional<ManifestFile> file,
        Optional<String> failure) {
    /** Equal if nothing that it is made from has changed. */
    String fingerprint() {
        Object declared = target.declaration()
                .flatMap(it -> Yamls.plain(it.read().get("spec")))
                .orElse("");
        List<Object> consulted = target.consulted().stream()
                .flatMap(it -> Yamls.plain(it.read()).stream())
                .toList();
        return Digests.of(List.of(stage.fingerprint().getBytes(UTF_8), Yamls.bytes(List.of(declared, consulted))));
    }

    boolean isPlain() {
        return target.recipe() instanceof Recipe.Plain;
    }

    /** One at a pinned commit is not in the working tree to be judged there. */
    boolean isFolder() {
        return target.recipe() instanceof Recipe.Folder && target.commit().isEmpty();
    }

    List<Manifest> manifests() {
        return file.map(ManifestFile::manifests).orElse(List.of());
    }
}
