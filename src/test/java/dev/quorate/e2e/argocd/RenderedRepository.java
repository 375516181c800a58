package dev.quorate.e2e.argocd;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.quorate.Checks;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.render.discover.PlatformValues;
import dev.quorate.render.discover.RootContext;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.program.RenderOptions;
import dev.quorate.render.program.RenderPrograms;
import dev.quorate.render.run.ChangeRenderer;
import dev.quorate.render.run.EnvironmentTree;
import dev.quorate.render.run.Neighbours;
import dev.quorate.render.run.OutputPairing;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.run.RenderRoots;
import dev.quorate.render.run.StagedTarget;
import dev.quorate.render.run.TreeRenderer;
import dev.quorate.render.stage.ChartIndex;
import dev.quorate.render.stage.StagingContext;
import dev.quorate.source.DiskTree;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.ReadProgress;
import dev.quorate.source.SourceTree;
import dev.quorate.source.git.Repository;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What Quorate renders of a repository, with the objects that no rule reads too. */
final class RenderedRepository {
    private final TreeRenderer renderer;
    private final OutputPairing outputs;

    RenderedRepository(Path top) {
        List<String> paths = List.of(top.toString());
        ManifestLoader loader = new ManifestLoader(null, object -> true, ReadProgress.NONE);
        List<ManifestFile> files = loader.load(ManifestFinder.list(
                List.of(ManifestFinder.Root.of(".", top)), path -> path.endsWith("/.git"), UnaryOperator.identity()));
        SourceTree tree = new DiskTree(Optional.of(top), path -> false);
        RenderOptions options = new RenderOptions(
                Map.of(),
                List.of(),
                Optional.empty(),
                false,
                Duration.ofMinutes(1),
                System.getenv(),
                UnaryOperator.identity());
        StagingContext staging = new StagingContext(
                tree, tree, new RenderPrograms(options), new ChartIndex(tree, top.toString()), Optional.empty());
        RootContext roots = new RootContext(staging, Checks.CHECKER.policy()::valuesFor, Optional.empty());
        renderer = new TreeRenderer(
                staging,
                loader,
                Optional.of(new Repository(top)),
                ManifestFile.manifestsIn(files),
                new PlatformValues(roots.injections()));
        outputs = new ChangeRenderer(
                        new EnvironmentTree(renderer, List.of(), paths),
                        new EnvironmentTree(renderer, RenderRoots.among(files, paths, path -> false, roots), paths))
                .render(new Neighbours(Checks.CHECKER));
    }

    List<String> names(String kind) {
        return outputs.targets().stream()
                .flatMap(it -> it.target().declaration().stream())
                .filter(it -> it.id().kind().equals(kind))
                .map(it -> it.id().name())
                .distinct()
                .toList();
    }

    /** What an Application or an ApplicationSet comes to, which must leave nothing out. */
    List<JsonNode> objectsOf(String kind, String name) {
        return outputs.targets().stream()
                .filter(target -> target.target()
                        .declaration()
                        .filter(it ->
                                it.id().kind().equals(kind) && it.id().name().equals(name))
                        .isPresent())
                .flatMap(this::manifestsOf)
                .map(RenderedRepository::toJson)
                .toList();
    }

    private Stream<Manifest> manifestsOf(StagedTarget target) {
        assertThat(target.stage().omissions()).isEmpty();
        Optional<RenderOutput> output =
                outputs.now().stream().filter(it -> it.staged().equals(target)).findFirst();
        assertThat(output.flatMap(RenderOutput::failure).map(RenderException::clause))
                .isEmpty();
        // A folder of plain manifests has no output, since its files are judged where they stand.
        return output
                .map(RenderOutput::file)
                .orElseGet(() ->
                        renderer.repeat(new RenderOutput(target, false, Optional.empty(), List.of(), Optional.empty())))
                .orElseThrow()
                .manifests()
                .stream();
    }

    /** Of a Secret, Quorate keeps only the name. */
    private static JsonNode toJson(Manifest object) {
        return ArgoCd.parse(Serialization.asJson(
                object.id().kind().equals("Secret")
                        ? Map.of(
                                "kind",
                                "Secret",
                                "metadata",
                                Map.of(
                                        "name",
                                        object.id().name(),
                                        "namespace",
                                        object.id().namespace()))
                        : object.read().plain().orElseThrow()));
    }
}
