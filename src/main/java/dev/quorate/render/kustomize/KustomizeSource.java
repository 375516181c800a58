package dev.quorate.render.kustomize;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.render.program.Invocation;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.program.RenderPrograms;
import dev.quorate.render.stage.ObjectStep;
import dev.quorate.render.stage.RenderRun;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A folder that Kustomize builds.
 *
 * @param edits to its kustomization, which is generated if it has none
 * @param ignored files that a generated one does not list
 */
public record KustomizeSource(String folder, KustomizationEdits edits, Set<String> ignored, List<ObjectStep> postBuild)
        implements RenderSource {
    public KustomizeSource(String folder, KustomizationEdits edits, List<ObjectStep> postBuild) {
        this(folder, edits, Set.of(), postBuild);
    }

    public static Optional<String> fileIn(SourceTree tree, String folder) {
        return tree.firstIn(folder, ManifestParser.KUSTOMIZATION_FILES);
    }

    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        new KustomizationStager(stage, folder, ignored).takeTop(edits);
        // Flux and many pipelines let an overlay read files beside its folder. The stager has refused each path that
        // leads out of the copy.
        stage.command().addAll(List.of("kustomize", "build", "--load-restrictor=LoadRestrictionsNone", "." + folder));
        if (stage.usesHelm()) {
            stage.command().add(RenderPrograms.ENABLE_HELM);
        }
    }

    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        if (!run.stage().canRun()) {
            return Optional.empty();
        }
        Map<String, byte[]> files = run.files();
        if (files.entrySet().stream()
                .anyMatch(it -> it.getKey().endsWith(".tgz")
                        && !run.stage().mayFetch()
                        && RenderRun.refersOutside(it.getKey(), it.getValue()))) {
            throw new RenderException("a chart's schema may refer to an address, which only --fetch lets Helm follow");
        }
        return Optional.of(
                run.parse(run.program().apply(new Invocation(run.stage().command(), files)), postBuild));
    }

    @Override
    public String policyFolder() {
        return folder;
    }

    @Override
    public Optional<String> origin() {
        return Optional.of(folder);
    }
}
