package dev.quorate.render;

import dev.quorate.check.Checker;
import dev.quorate.check.EnsembleHints;
import dev.quorate.check.finding.RenderOutcome;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.policy.InjectedValues;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.render.discover.ChartFinder;
import dev.quorate.render.discover.PlatformValues;
import dev.quorate.render.discover.RootContext;
import dev.quorate.render.helm.HelmSource;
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
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.StagingContext;
import dev.quorate.render.trace.NondeterministicValues;
import dev.quorate.render.trace.ValueTracer;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.SourceTree;
import dev.quorate.source.git.Repository;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A change with the charts and overlays that it reaches rendered on both sides, in place of the files that they are made from. */
public final class RenderedChange {
    /**
     * One side of a change.
     * @param tree absent where there are only manifests, as in a stream
     * @param outside the rest of the repository's files, which are not judged, and may deploy these
     */
    public record Input(List<ManifestFile> files, Optional<SourceTree> tree, List<ManifestFile> outside) {
        public Input(List<ManifestFile> files, Optional<SourceTree> tree) {
            this(files, tree, List.of());
        }

        private List<ManifestFile> all() {
            return Stream.concat(files.stream(), outside.stream()).toList();
        }

        public static final Input NONE = new Input(List.of(), Optional.empty());
    }

    /**
     * Where to look.
     *
     * @param top of the repository, or else the folder that holds all the paths
     * @param paths those that were asked for; none if nothing is to be rendered
     */
    public record Scope(Optional<Repository> repository, String top, List<String> paths, Predicate<String> excluded) {}

    /** Remembers what its programs gave, for the next change that it renders. */
    public record Factory(
            RenderPrograms programs, ManifestLoader loader, Checker checker, ChartPolicies charts, Scope scope) {
        public RenderedChange render(Input after, Optional<Input> before) {
            return new RenderedChange(this, after, before);
        }

        private RootContext contextOf(
                Input input,
                SourceTree workingTree,
                Function<String, List<InjectedValues>> injections,
                Optional<StagingContext> baseline) {
            SourceTree tree = input.tree.orElse(workingTree);
            return new RootContext(
                    new StagingContext(tree, workingTree, programs, new ChartIndex(tree, scope.top), baseline),
                    injections,
                    Optional.ofNullable(loader.namespace()));
        }

        private EnvironmentTree environmentsOf(Input input, RootContext context) {
            List<RenderTarget> roots = input.tree.isEmpty() || scope.paths.isEmpty()
                    ? List.of()
                    : RenderRoots.among(input.all(), scope.paths, scope.excluded, context);
            return new EnvironmentTree(
                    new TreeRenderer(
                            context.staging(),
                            loader,
                            scope.repository,
                            ManifestFile.manifestsIn(input.all()),
                            new PlatformValues(context.injections())),
                    roots,
                    scope.paths);
        }
    }

    private final Factory factory;
    private final Input after;
    private final Input before;
    private final TreeRenderer renderer;
    private final UnclaimedFiles unclaimed;
    private final OutputPairing outputs;
    private final ReplacedObjects replaced;
    private final ReplacedObjects replacedBefore;

    private RenderedChange(Factory factory, Input after, Optional<Input> baseline) {
        this.factory = factory;
        this.after = after;
        this.before = baseline.orElse(Input.NONE);
        this.unclaimed = new UnclaimedFiles(after, before, baseline.isPresent(), factory.scope.paths);
        SourceTree tree = after.tree.orElseThrow();
        RootContext oldContext = factory.contextOf(before, tree, factory.charts::before, Optional.empty());
        RootContext context = factory.contextOf(
                after,
                tree,
                folder -> factory.charts.after(folder, before.tree),
                before.tree.map(it -> oldContext.staging()));
        EnvironmentTree now = factory.environmentsOf(after, context);
        EnvironmentTree old = factory.environmentsOf(before, oldContext);
        ChangeRenderer change = new ChangeRenderer(old, now);
        this.renderer = now.renderer();
        Map<String, String> charts = judgesValues()
                ? unclaimed.chartsOfValues(
                        old.targets(), now.targets(), context.staging().charts())
                : Map.of();
        // Beside a chart's declared releases, values that none of them names may well be left over.
        Set<String> declared = old.targets().stream()
                .filter(it -> it.target().declaration().isPresent())
                .flatMap(it -> it.target().source().origin().stream())
                .collect(Collectors.toSet());
        Function<RootContext, List<RenderTarget>> withValues = side -> charts.entrySet().stream()
                .filter(it -> side.tree().shows(it.getKey()))
                .map(it -> ChartFinder.withValues(
                        it.getValue(),
                        it.getKey(),
                        declared.contains(it.getValue())
                                ? RenderTarget.Ownership.ORPHANING
                                : RenderTarget.Ownership.PRESUMED,
                        side))
                .toList();
        if (!charts.isEmpty()) {
            change.add(withValues.apply(oldContext), withValues.apply(context));
        }
        this.outputs = change.render(new Neighbours(factory.checker));
        this.replaced = ReplacedObjects.among(outputs.targets());
        this.replacedBefore = ReplacedObjects.among(outputs.oldTargets()).retainedIn(replaced);
    }

    /** Whether there may be anything to render, or any file that a rendering should have read. */
    public static boolean isNeeded(Input after, Input before, List<String> paths) {
        SourceTree tree = after.tree.orElseThrow();
        return RenderRoots.mayExist(after.all(), tree, paths)
                || RenderRoots.mayExist(before.all(), tree, List.of())
                || UnclaimedFiles.among(after.files, before.files, before.tree.isPresent())
                        .findAny()
                        .isPresent()
                || UnclaimedFiles.deleted(after, before, paths).findAny().isPresent();
    }

    /** Whoever names the values has left the others out on purpose. */
    private boolean judgesValues() {
        return !factory.scope.paths.isEmpty()
                && factory.programs.options().values().isEmpty();
    }

    public boolean hasPresumedChart() {
        return outputs.targets().stream()
                .anyMatch(it -> it.target().source() instanceof HelmSource
                        && it.target().declaration().isEmpty()
                        && it.isWithin(factory.scope.paths));
    }

    /** What is judged. What is no longer deployed does not count just because its files are still there. */
    public List<ManifestFile> files() {
        List<ManifestFile> files = unrendered(after, outputs.targets(), outputs.now(), outputs.abandoned());
        outputs.now().stream()
                .filter(it -> !it.staged().isPlainFile())
                .forEach(it -> it.file().ifPresent(files::add));
        return replaced.annotate(files);
    }

    /** What it is compared with. */
    public Baseline baseline(Baseline plain) {
        List<ManifestFile> files = unrendered(before, outputs.oldTargets(), outputs.old(), Set.of());
        Set<String> rendered = new HashSet<>();
        Set<String> elsewhere = new HashSet<>();
        List<RenderOutput> made =
                outputs.old().stream().filter(it -> !it.staged().isPlainFile()).toList();
        made.parallelStream()
                .flatMap(old -> old.file().map(file -> withoutNondeterminism(old, file)).stream())
                .forEachOrdered(files::add);
        made.forEach(old ->
                old.file().ifPresent(file -> (outputs.mayStillRun(old) ? elsewhere : rendered).add(file.path())));
        // A plain file is not deleted by becoming part of something that does not render, or of another deployment.
        outputs.now().stream()
                .filter(it -> it.file().isEmpty() || it.staged().isPlainFolder())
                .forEach(it -> elsewhere.addAll(it.stage().parts()));
        // What is only renamed, or what one deployer goes on deploying, has not changed its stage.
        Set<List<Object>> continued = new HashSet<>();
        made.forEach(old -> outputs.successor(old)
                .or(() -> outputs.successions().renamed(old))
                .filter(now -> !now.staged().key().equals(old.staged().key())
                        && now.target().destination().equals(old.target().destination()))
                .ifPresent(now -> old.file()
                        .ifPresent(file ->
                                now.manifests().forEach(object -> continued.add(List.of(file.path(), object.id()))))));
        return new Baseline(
                replacedBefore.annotate(files),
                old -> elsewhere.contains(old.source().path())
                        || continued.contains(List.of(old.source().path(), old.id()))
                        || (!rendered.contains(old.source().path())
                                && plain.mayLiveElsewhere().test(old)));
    }

    private ManifestFile withoutNondeterminism(RenderOutput old, ManifestFile file) {
        Optional<RenderOutput> now =
                outputs.successor(old).filter(it -> it.stage().usesHelm());
        return now.flatMap(RenderOutput::file)
                .filter(current -> file.manifests().stream()
                        .anyMatch(it -> NondeterministicValues.sameObjectIn(it, current)
                                .filter(twin -> !twin.sameContent(it))
                                .isPresent()))
                .flatMap(current -> renderer.repeat(now.orElseThrow())
                        .flatMap(again -> renderer.repeat(old)
                                .map(oldAgain -> new NondeterministicValues(file, oldAgain, current, again).aligned())))
                .orElse(file);
    }

    /** A part's own syntax error is kept where it explains a failure, since it has the line. */
    private List<ManifestFile> unrendered(
            Input input, List<StagedTarget> targets, List<RenderOutput> made, Set<String> abandoned) {
        Set<String> parts = new HashSet<>(abandoned);
        Set<String> failing = new HashSet<>();
        outputs.untouched().stream()
                .filter(it -> !it.isPlainFolder())
                .forEach(it -> parts.addAll(it.stage().parts()));
        made.forEach(it ->
                (it.failure().isPresent() ? failing : parts).addAll(it.stage().parts()));
        Set<String> deployed = OutputPairing.judgedInPlace(targets, made);
        deployed.removeAll(abandoned);
        parts.removeAll(deployed);
        failing.removeAll(deployed);
        return input.files.stream()
                .map(file -> !parts.contains(file.path())
                                && (!failing.contains(file.path())
                                        || file.hiddenContent().isPresent())
                        ? file
                        : new ManifestFile(
                                file.name(),
                                file.path(),
                                ManifestFile.Content.MANIFESTS,
                                0,
                                List.of(),
                                failing.contains(file.path()) || !parts.contains(file.path())
                                        ? file.broken()
                                        : List.of()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** What the checker needs to finish its verdict on {@link #files}. */
    public RenderOutcome facts() {
        ValueTracer tracer = new ValueTracer(renderer, outputs, before.tree);
        EnsembleHints hints = new EnsembleHints(factory.checker);
        Set<String> plain = after.files.stream()
                .filter(it -> it.objects() > 0)
                .map(ManifestFile::path)
                .collect(Collectors.toSet());
        GapEvidence evidence = new GapEvidence(factory.checker, hints, outputs, renderer);
        RenderGaps unrendered = new RenderGaps(evidence, tracer, outputs, plain, factory.scope.excluded);
        List<RenderOutcome.Gap> gaps = new ArrayList<>(unrendered.all());
        gaps.addAll(new HandoverGaps(unrendered, evidence, outputs).all());
        gaps.addAll(unclaimed.gaps(
                outputs.oldTargets(), outputs.targets(), hints, !factory.scope.paths.isEmpty(), judgesValues()));
        List<RenderOutput> made =
                outputs.now().stream().filter(it -> !it.staged().isPlainFile()).toList();
        return new RenderOutcome(
                after.files.size(),
                new Verdict.Renderings(
                        (int) made.stream().filter(it -> it.file().isPresent()).count(),
                        (int) made.stream()
                                .filter(it -> it.file().isEmpty()
                                        && it.target().ownership() != RenderTarget.Ownership.DEFAULTS)
                                .count(),
                        (int) outputs.untouched().stream()
                                .filter(it ->
                                        !it.isPlainFile() && !it.isPlainFolder() && it.isWithin(factory.scope.paths))
                                .count()),
                gaps,
                tracer);
    }

    /** What was rendered, on both sides. */
    public Stream<SourceText> renderedTexts() {
        return Stream.concat(outputs.now().stream(), outputs.old().stream())
                .filter(it -> !it.staged().isPlainFile())
                .flatMap(it -> Stream.concat(it.manifests().stream(), it.secrets().stream()))
                .map(Manifest::source)
                .distinct();
    }
}
