package dev.quorate.render.argocd;

import dev.quorate.manifest.Manifest;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.SourceFinder;
import dev.quorate.render.stage.RenderTarget;
import java.util.List;
import java.util.Set;

/** Finds Applications and ApplicationSets. */
public final class ArgoFinder implements SourceFinder {
    @Override
    public boolean deploys(Manifest object) {
        return object.id().group().equals("argoproj.io")
                && Set.of("Application", "ApplicationSet").contains(object.id().kind());
    }

    @Override
    public boolean mayDeploy(String text) {
        return text.contains("repoURL");
    }

    @Override
    public boolean mayDeployFiles(String text) {
        return mayDeploy(text);
    }

    @Override
    public List<RenderTarget> targetsOf(Manifest object, DeployerContext context) {
        return object.id().kind().equals("Application")
                ? new ArgoApplication(context, object).targets()
                : List.of(new ApplicationSet(context, object).target());
    }
}
