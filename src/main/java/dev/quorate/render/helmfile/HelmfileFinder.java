package dev.quorate.render.helmfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.Digests;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.RootContext;
import dev.quorate.render.discover.SourceFinder;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.ManifestLoader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds helmfiles, each with its environments, and then their releases. */
public final class HelmfileFinder implements SourceFinder {
    @Override
    public List<String> markerFiles() {
        return List.of("helmfile.yaml", "helmfile.yaml.gotmpl");
    }

    @Override
    public boolean isMarker(String path) {
        return ManifestLoader.isHelmfile(path);
    }

    @Override
    public List<RenderTarget> targetsAt(String file, RootContext context) {
        StateFiles files = new StateFiles(context.tree(), file);
        String digest = Digests.sha256OfPieces(files.states().keySet().stream()
                .map(it -> files.text(it).getBytes(UTF_8))
                .toList());
        List<String> declared = files.environments();
        return Stream.concat(Stream.of(StateFiles.DEFAULT_ENVIRONMENT), declared.stream())
                .distinct()
                .map(environment -> {
                    String suffix = environment.equals(StateFiles.DEFAULT_ENVIRONMENT) ? "" : " for " + environment;
                    // Beside environments that are declared, the default is often not meant to work.
                    RenderTarget.Ownership ownership =
                            declared.isEmpty() || declared.contains(environment) || files.hasUnnamedEnvironments()
                                    ? RenderTarget.Ownership.PRESUMED
                                    : RenderTarget.Ownership.DEFAULTS;
                    return context.target(
                            file.replaceFirst("\\.gotmpl$", "") + suffix,
                            "the helmfile " + context.nameOf(file) + suffix,
                            file,
                            new HelmfileSource(file, environment, digest),
                            ownership);
                })
                .toList();
    }

    @Override
    public boolean deploys(Manifest object) {
        return object.id().group().equals(ReleaseObjects.GROUP);
    }

    @Override
    public boolean mayDeployFiles(String text) {
        return text.contains(ReleaseObjects.GROUP);
    }

    /** helmfile leaves a release that is dropped from its file running. It uninstalls one that is marked as not installed. */
    @Override
    public List<RenderTarget> targetsOf(Manifest object, DeployerContext context) {
        Field spec = object.read().get("spec");
        String cluster = spec.get("kubeContext").orEmpty();
        return List.of(context.target(
                object,
                cluster.isEmpty() ? "" : " on " + cluster,
                new Release(spec, context.tree()).source(),
                Optional.of(object.id().namespace()).filter(it -> !it.isEmpty()),
                Optional.empty(),
                false,
                cluster,
                List.of()));
    }
}
