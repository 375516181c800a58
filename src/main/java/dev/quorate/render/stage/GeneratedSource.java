package dev.quorate.render.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.ManifestFile;
import java.util.List;
import java.util.Optional;

/**
 * Objects that a controller makes from a template, as it does from an ApplicationSet.
 *
 * @param files from which its parameters were read
 * @param unexpanded the parts of it that could not be worked out
 */
public record GeneratedSource(String manifests, List<String> files, List<UnsupportedSource> unexpanded)
        implements RenderSource {
    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        unexpanded.forEach(it -> it.stage(stage, namespace));
        files.forEach(stage::takePart);
        stage.copy().put("/.quorate/generated.yaml", manifests.getBytes(UTF_8));
    }

    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        return manifests.isEmpty() && !unexpanded.isEmpty()
                ? Optional.empty()
                : Optional.of(run.parse(manifests.getBytes(UTF_8), List.of()));
    }
}
