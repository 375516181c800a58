package dev.quorate.render.discover;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.kustomize.KustomizationEdits;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.stage.RenderTarget;
import java.util.List;

/** Finds Kustomize's overlays. */
public final class OverlayFinder implements SourceFinder {
    @Override
    public List<String> markerFiles() {
        return ManifestParser.KUSTOMIZATION_FILES;
    }

    @Override
    public List<RenderTarget> targetsAt(String file, RootContext context) {
        Field kustomization = LenientYaml.root(context.tree().file(file));
        // A component is half an overlay.
        if (kustomization.get("kind").is("Component")
                || kustomization.get("apiVersion").orEmpty().contains(".toolkit.fluxcd.io/")) {
            return List.of();
        }
        String folder = PosixPaths.parent(file);
        boolean marked = kustomization
                .get("metadata", "annotations", "quorate.dev/environment")
                .is("true");
        return List.of(context.target(
                file,
                "the overlay " + context.nameOf(folder),
                file,
                new KustomizeSource(folder, KustomizationEdits.NONE, List.of()),
                marked ? RenderTarget.Ownership.MARKED : RenderTarget.Ownership.PRESUMED));
    }
}
