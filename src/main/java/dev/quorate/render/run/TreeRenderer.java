package dev.quorate.render.run;

import dev.quorate.manifest.Environment;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.model.value.GroupKind;
import dev.quorate.render.discover.DeployerContext;
import dev.quorate.render.discover.PlatformValues;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.kustomize.KustomizationEdits;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.Invocation;
import dev.quorate.render.program.RenderException;
import dev.quorate.render.program.RenderOptions;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.RenderRun;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.StagedFiles;
import dev.quorate.render.stage.StagingContext;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree;
import dev.quorate.source.git.Repository;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Stages and renders single targets from one side of a change.
 *
 * @param known the objects in plain files, among which a deployer's sources and values are looked for
 */
public record TreeRenderer(
        StagingContext context,
        ManifestLoader loader,
        Optional<Repository> repository,
        List<Manifest> known,
        PlatformValues platform) {
    /** Of things that deploy each other in a row. */
    private static final int DEEPEST = 12;

    public SourceTree tree() {
        return context.tree();
    }

    public RenderOptions options() {
        return context.programs().options();
    }

    public TreeRenderer editing(Map<String, byte[]> edits) {
        List<Manifest> edited = new ArrayList<>(known);
        edits.forEach((path, bytes) -> {
            if (edited.removeIf(it -> it.source().path().equals(path))) {
                edited.addAll(loader.parse(SourceText.decode(path, path, bytes)).manifests());
            }
        });
        return new TreeRenderer(context.reading(tree().editing(edits)), loader, repository, edited, platform);
    }

    StagedTarget stageRoot(RenderTarget root) {
        return stage(root, Optional.empty(), List.of());
    }

    private StagedTarget stage(RenderTarget target, Optional<StagedTarget> parent, List<Manifest> inherited) {
        StagedFiles stage = new StagedFiles(target.commit()
                .flatMap(commit -> repository.map(it -> it.tree(commit)))
                .map(context::reading)
                .orElse(context));
        Optional<RenderException> failure = Optional.empty();
        try {
            target.source().stage(stage, target.namespace());
        } catch (RenderException e) {
            failure = Optional.of(e);
        } catch (SourceException e) {
            failure = Optional.of(new RenderException(String.valueOf(e.getMessage()), RenderException.Reason.LIMIT));
        }
        return new StagedTarget(target, parent, stage, failure, inherited);
    }

    RenderOutput render(StagedTarget staged, boolean upgrade) {
        return run(staged, upgrade, context.programs()::run);
    }

    /** Renders a folder with nothing but its own files, to see what kind of thing it holds. */
    public RenderOutput renderAsItStands(String folder) {
        RenderSource source = KustomizeSource.fileIn(tree(), folder).isPresent()
                ? new KustomizeSource(folder, KustomizationEdits.NONE, List.of())
                : tree().shows(folder + "/" + HelmSource.CHART_FILE)
                        ? new HelmSource(
                                new HelmSource.InFolder(folder), HelmSource.DEFAULT_RELEASE, List.of(), List.of())
                        : new DirectorySource(folder, true, "", "", Set.of(), false);
        return render(
                stageRoot(new RenderTarget(
                        folder,
                        "",
                        folder,
                        source,
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        RenderTarget.Ownership.PRESUMED,
                        "",
                        List.of())),
                false);
    }

    /** Renders it once more, to see what differs from one run to the next. */
    public Optional<ManifestFile> repeat(RenderOutput output) {
        return run(output.staged(), output.upgrade(), context.programs()::runAfresh)
                .file();
    }

    /** Renders the same environment from this tree, by way of all that declares it. */
    public Optional<ManifestFile> retrace(RenderOutput output) {
        List<StagedTarget> lineage = output.staged().lineage();
        Optional<StagedTarget> step =
                Optional.of(stageRoot(output.staged().root().target()));
        for (int i = lineage.size() - 2; i >= 0; i--) {
            String key = lineage.get(i).key();
            step = step.map(it -> render(it, false))
                    .flatMap(parent -> childrenOf(parent, it -> it.key().equals(key)).stream()
                            .findFirst());
        }
        return step.flatMap(it -> render(it, output.upgrade()).file());
    }

    /** What its objects deploy, without what it descends from. */
    List<StagedTarget> childrenOf(RenderOutput output, Predicate<RenderTarget> wanted) {
        List<Manifest> deployers =
                output.manifests().stream().filter(SourceFinders::deploys).toList();
        if (deployers.isEmpty()) {
            return List.of();
        }
        List<StagedTarget> lineage = output.staged().lineage();
        if (lineage.size() >= DEEPEST) {
            throw new SourceException("%s: what it deploys goes on deploying, past the limit of %d in a row"
                    .formatted(options().names().apply(output.target().file()), DEEPEST));
        }
        List<Manifest> inherited = Stream.of(
                        output.manifests().stream().filter(it -> !GroupKind.SECRET.isKindOf(it)),
                        output.secrets().stream(),
                        output.staged().inherited().stream())
                .flatMap(it -> it)
                .toList();
        DeployerContext finding =
                new DeployerContext(tree(), repository, context.programs(), inherited, known, output.target());
        List<RenderTarget> found = deployers.parallelStream()
                .flatMap(object -> SourceFinders.targetsOf(object, finding).stream())
                .filter(child -> lineage.stream()
                        .noneMatch(it -> child.source().repeats(it.target().source())))
                .toList();
        // What it deploys besides is found again in itself, as edited.
        Optional<RenderTarget> itself = found.stream()
                .filter(child -> redeploys(child, output.target()))
                .findFirst();
        return itself.map(List::of).orElse(found).parallelStream()
                .filter(wanted)
                .map(child -> stage(platform.givenTo(child, tree()), Optional.of(output.staged()), inherited))
                .toList();
    }

    /** Whether an overlay holds the object that deploys that same overlay to the same place, as Flux's first Kustomization does. */
    static boolean redeploys(RenderTarget child, RenderTarget parent) {
        return child.source() instanceof KustomizeSource
                && parent.source() instanceof KustomizeSource
                && child.source().origin().equals(parent.source().origin())
                && (parent.declaration().isEmpty()
                        || parent.declaration()
                                .map(Manifest::id)
                                .equals(child.declaration().map(Manifest::id)));
    }

    private RenderOutput run(StagedTarget staged, boolean upgrade, Function<Invocation, byte[]> program) {
        RenderTarget target = staged.target();
        List<Manifest> secrets = new ArrayList<>();
        Function<byte[], ManifestFile> parser = bytes -> {
            ManifestFile file = parse(staged, bytes);
            file.manifests().stream().filter(GroupKind.SECRET::isKindOf).forEach(secrets::add);
            return file.keeping(loader.wanted());
        };
        try {
            Optional<ManifestFile> file = staged.failure().isPresent()
                    ? Optional.empty()
                    : target.source().render(new RenderRun(staged.stage(), program, parser, upgrade));
            return new RenderOutput(staged, upgrade, file, secrets, staged.failure());
        } catch (RenderException e) {
            return new RenderOutput(staged, upgrade, Optional.empty(), List.of(), Optional.of(e));
        }
    }

    private ManifestFile parse(StagedTarget staged, byte[] bytes) {
        RenderTarget target = staged.target();
        RenderOrigins origins = new RenderOrigins(tree(), known, staged);
        SourceText source = SourceText.decode(options().names().apply(origins.file()), target.key(), bytes);
        if (!staged.isPlainFile()) {
            Map<ObjectId, List<String>> sources = new ConcurrentHashMap<>();
            source = source.renderedFor(new Environment(
                    target.key(), target.title(), object -> sources.computeIfAbsent(object, origins::of)));
        }
        return ManifestParser.parse(source, target.namespace().orElse(null));
    }
}
