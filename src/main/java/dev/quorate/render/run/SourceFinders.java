package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.render.argocd.ArgoFinder;
import dev.quorate.render.discover.ChartFinder;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.OverlayFinder;
import dev.quorate.render.discover.SourceFinder;
import dev.quorate.render.flux.FluxFinder;
import dev.quorate.render.helmfile.HelmfileFinder;
import dev.quorate.render.k3s.HelmChartFinder;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.UnsupportedSource;
import dev.quorate.source.SourceException;
import java.util.List;
import java.util.Optional;

/** Every tool and deployer that Quorate knows. */
public final class SourceFinders {
    /** A tool comes before those that it may use, as an overlay uses a chart. */
    static final List<SourceFinder> ALL = List.of(
            new ArgoFinder(),
            new FluxFinder(),
            new HelmChartFinder(),
            new HelmfileFinder(),
            new OverlayFinder(),
            new ChartFinder());

    static final List<String> MARKER_FILES =
            ALL.stream().flatMap(it -> it.markerFiles().stream()).toList();

    private SourceFinders() {}

    static boolean deploys(Manifest object) {
        return ALL.stream().anyMatch(it -> it.deploys(object));
    }

    /** Whether rendering may need the object. */
    public static boolean needs(Manifest object) {
        return ALL.stream().anyMatch(it -> it.deploys(object) || it.consults(object));
    }

    static boolean mayDeploy(String text) {
        return ALL.stream().anyMatch(it -> it.mayDeploy(text));
    }

    static boolean mayDeployFiles(String text) {
        return ALL.stream().anyMatch(it -> it.mayDeployFiles(text));
    }

    /** One object that makes no sense hides none beside it. */
    static List<RenderTarget> targetsOf(Manifest object, DeployerContext context) {
        try {
            return ALL.stream()
                    .filter(it -> it.deploys(object))
                    .flatMap(it -> it.targetsOf(object, context).stream())
                    .toList();
        } catch (RenderException e) {
            if (e.reason() == RenderException.Reason.LIMIT) {
                throw new SourceException(
                        "%s in %s: %s".formatted(object, object.source().name(), e.clause()));
            }
            UnsupportedSource source =
                    UnsupportedSource.of(object.id().name(), object.read().get("spec"), e.clause(), "Put that right.");
            return List.of(context.target(object, "", source, Optional.empty(), Optional.empty(), true, "", List.of()));
        }
    }
}
