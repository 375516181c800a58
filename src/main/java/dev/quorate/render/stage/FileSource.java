package dev.quorate.render.stage;

import dev.quorate.manifest.ManifestFile;
import java.util.Optional;

/** A plain file that is read only for what it tells a deployer to deploy. */
public record FileSource(String path) implements RenderSource {
    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        stage.take(path, path);
    }

    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        return run.stage().tree().file(path).map(run.parser());
    }
}
