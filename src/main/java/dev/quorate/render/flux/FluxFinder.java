package dev.quorate.render.flux;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.SourceFinder;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.UnsupportedSource;
import java.util.List;
import java.util.Optional;

/** Finds Kustomizations, HelmReleases and ResourceSets. */
public final class FluxFinder implements SourceFinder {
    private static final String RETIRED = "helm.fluxcd.io";
    private static final String OPERATOR = "fluxcd.controlplane.io";

    @Override
    public boolean deploys(Manifest object) {
        ObjectId id = object.id();
        return switch (id.kind()) {
            case "Kustomization", "HelmRelease" ->
                id.group().endsWith(".toolkit.fluxcd.io") || id.group().equals(RETIRED);
            case "ResourceSet" -> id.group().equals(OPERATOR);
            default -> false;
        };
    }

    @Override
    public boolean consults(Manifest object) {
        return object.id().group().equals("source.toolkit.fluxcd.io")
                || object.id().group().equals(OPERATOR);
    }

    @Override
    public boolean mayDeploy(String text) {
        return text.contains("helm.toolkit.fluxcd.io/v") || text.contains(RETIRED + "/v") || mayDeployFiles(text);
    }

    @Override
    public boolean mayDeployFiles(String text) {
        return text.contains("kustomize.toolkit.fluxcd.io/v")
                || (text.contains("helm.toolkit.fluxcd.io/v")
                        && (text.contains("GitRepository") || text.contains("HelmChart")))
                || text.contains(OPERATOR + "/v");
    }

    @Override
    public List<RenderTarget> targetsOf(Manifest object, DeployerContext context) {
        FluxReferences references = new FluxReferences(context, object);
        if (object.id().group().equals(RETIRED)) {
            Field chart = references.spec().get("chart");
            UnsupportedSource retired = UnsupportedSource.of(
                    chart.get("name").or(chart.get("path")).orEmpty(),
                    references.spec(),
                    "it is of Flux 1's retired API",
                    Omission.BY_HAND);
            return List.of(references.target(retired, Optional.empty(), Optional.empty(), true));
        }
        return List.of(
                switch (object.id().kind()) {
                    case "HelmRelease" -> new HelmRelease(references).target();
                    case "Kustomization" -> new FluxKustomization(references).target();
                    default -> new ResourceSet(references).target();
                });
    }
}
