package dev.quorate.cli.input;

import dev.quorate.check.Checker;
import dev.quorate.check.InputVerdicts;
import dev.quorate.check.RenderingVerdicts;
import dev.quorate.check.finding.Verdict;
import dev.quorate.check.policy.Policy;
import dev.quorate.cli.io.Terminal;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.RenderedSecrets;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.ChartPolicies;
import dev.quorate.render.RenderedChange;
import dev.quorate.render.program.RenderPrograms;
import dev.quorate.render.run.SourceFinders;
import dev.quorate.source.DiskTree;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestFinder.Root;
import dev.quorate.source.ManifestLoader;
import dev.quorate.source.ReadProgress;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree;
import dev.quorate.source.git.Repository;
import dev.quorate.source.git.WorkingTree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The manifests, baseline and policy that the options name, read and ready to judge. */
public final class Inputs {
    public static final String STANDARD_INPUT = "-";

    private final InputOptions options;
    private final Root here;
    private final List<Root> roots;
    private final Exclusions exclusions;
    private final Policy policy;

    /** Whether the paths hold the policy's whole folder, and no option hides or alters a part of it. */
    private final boolean whole;

    private final Checker checker;
    private final ManifestLoader loader;
    private final WorkingTree working;
    private final List<ManifestFile> files = new ArrayList<>();
    private final Optional<BaselineLoader.LoadedBaseline> earlier;
    private final RestOfRepository rest;
    private final SourceTree tree;
    private final Optional<RenderedChange.Factory> renderer;

    private final Optional<ManifestFile> piped;
    private final Optional<BaselinePolicy> formerPolicy;

    /** The same change, read under that policy. */
    private final Optional<Inputs> underFormer;

    public Inputs(InputOptions options, Terminal terminal, ReadProgress progress) {
        this(options, terminal, progress, null, Optional.empty());
    }

    /** With a policy given, it reads again what another has read, standard input excepted. */
    private Inputs(
            InputOptions options,
            Terminal terminal,
            ReadProgress progress,
            @Nullable Policy given,
            Optional<ManifestFile> read) {
        List<String> paths = options.paths.isEmpty() && !options.surveys() ? List.of(".") : options.paths;
        refuseContradictions(options, paths);
        this.options = options;
        this.here = Root.of(".", terminal.workingDirectory());
        this.roots = paths.stream()
                .filter(path -> !path.equals(STANDARD_INPUT))
                .map(path -> Root.of(path, here.real()))
                .toList();
        this.exclusions = new Exclusions(options.exclude, here, roots);
        PolicyFinder policies = new PolicyFinder(commonFolder(), here.real());
        Optional<Root> policyFile = policies.find(options.policy);
        Policy current = policies.load(policyFile);
        this.policy = given != null ? given : current;
        this.whole = options.exclude.isEmpty()
                && !options.live
                && !options.rendering.off
                && !options.rendering.hasValues()
                && options.rendering.release == null
                && policyFile
                        .filter(file -> roots.stream()
                                .anyMatch(root -> root.folder() && file.real().startsWith(root.real())))
                        .isPresent();
        Checker own = CrdFiles.added(new Checker(policy, terminal.clock()), options.schemas, here.real());
        String namespace = options.live && options.namespace == null
                ? LiveClusterCheck.namespace(options.context)
                : options.namespace;
        this.loader = new ManifestLoader(
                namespace, manifest -> own.wants(manifest) || SourceFinders.needs(manifest), progress);
        Optional<Duration> fetching =
                Optional.of(Duration.ofSeconds(options.rendering.seconds)).filter(it -> options.rendering.fetch);
        WorkingTree.ReadOptions reading =
                new WorkingTree.ReadOptions(here, loader, this::isExcluded, fetching, terminal::complain);
        this.working = new WorkingTree(reading, roots, commonFolder(), UnaryOperator.identity());
        BaselineLoader.Sides sides = new BaselineLoader(terminal, roots, commonFolder(), reading, working)
                .read(options.base, options.before);
        files.addAll(sides.files());
        this.earlier = sides.earlier();
        boolean widens = !options.rendering.off && !options.rendering.hasValues() && options.rendering.release == null;
        this.rest = widens ? sides.rest().apply(own) : RestOfRepository.NONE;
        if (options.policy == null) {
            PolicyFinder.ignored(files, policyFile)
                    .forEach(name -> terminal.complain(
                            name + " is not in force: a run has one policy, the nearest above all its paths"));
        }
        if (whole) {
            policy.chartsNotAmong(files.stream()
                            .map(ManifestFile::path)
                            .filter(it -> it.endsWith("/Chart.yaml"))
                            .toList())
                    .forEach(path -> terminal.complain(
                            "the policy gives values to %s under charts, and there is no such chart".formatted(path)));
        }
        this.piped = paths.contains(STANDARD_INPUT)
                ? read.or(() -> Optional.of(loader.load(terminal.in())))
                : Optional.empty();
        piped.ifPresent(files::add);
        this.formerPolicy = earlier.filter(it -> given == null)
                .flatMap(it -> BaselinePolicy.find(it, options.policy, policyFile, policies));
        this.underFormer = formerPolicy.map(it -> new Inputs(options, terminal.silent(), progress, it.policy(), piped));
        this.checker =
                formerPolicy.map(it -> own.withBaselinePolicy(it.policy())).orElse(own);
        this.tree = working.tree();
        this.renderer = renderer(
                terminal,
                new ChartPolicies(formerPolicy.map(BaselinePolicy::policy).orElse(policy), current, given != null));
    }

    private static void refuseContradictions(InputOptions options, List<String> paths) {
        if (options.base != null && options.before != null) {
            throw new SourceException("give --base or --before, not both");
        }
        if (paths.contains(STANDARD_INPUT) && STANDARD_INPUT.equals(options.before)) {
            throw new SourceException("standard input cannot be both the change and its baseline");
        }
        if (options.context != null && !options.live) {
            throw new SourceException("--context needs --live");
        }
        // An unset variable in a pipeline would otherwise compare the folder with itself, and pass.
        if ("".equals(options.before)
                || "".equals(options.base)
                || "".equals(options.namespace)
                || paths.contains("")
                || options.schemas.contains("")) {
            throw new SourceException("an argument is empty; is a variable unset?");
        }
    }

    private Optional<RenderedChange.Factory> renderer(Terminal terminal, ChartPolicies charts) {
        List<String> paths =
                roots.stream().map(Root::path).filter(path -> !isExcluded(path)).toList();
        if (roots.isEmpty()
                || !RenderedChange.isNeeded(
                        new RenderedChange.Input(files, Optional.of(tree), rest.now()),
                        earlierInput().orElse(RenderedChange.Input.NONE),
                        paths)) {
            requireChartForValues(false);
            return Optional.empty();
        }
        Optional<Path> top = Repository.topAbove(commonFolder());
        return Optional.of(new RenderedChange.Factory(
                new RenderPrograms(options.rendering.resolve(terminal, working::nameOf)),
                loader,
                checker,
                charts,
                new RenderedChange.Scope(
                        top.map(Repository::new),
                        ManifestFinder.toPosix(top.orElseGet(this::commonFolder)),
                        options.rendering.off ? List.of() : paths,
                        this::isExcluded)));
    }

    private void requireChartForValues(boolean found) {
        if (!found && options.rendering.hasValues()) {
            throw new SourceException(
                    "--values and --set apply to no chart: there is none that an overlay, Application or HelmRelease does not install");
        }
    }

    public List<ManifestFile> files() {
        return files;
    }

    public CheckedChange judge() {
        return judge(Map.of());
    }

    /** As if these files, by path, had been edited so. */
    public CheckedChange judge(Map<String, SourceText> edits) {
        CheckedChange checked = judgeUnderOwnPolicy(edits, true);
        if (underFormer.isEmpty()) {
            return checked;
        }
        CheckedChange former = underFormer.get().judge(edits);
        Verdict verdict = checker.withoutLoosening(
                checked.verdict(),
                former.verdict(),
                underFormer.get().earlier.orElseThrow().baseline());
        return new CheckedChange(
                formerPolicy
                        .flatMap(BaselinePolicy::unread)
                        .map(it -> new InputVerdicts(checker).withUnreadBaselinePolicy(verdict, it))
                        .orElse(verdict),
                checked.transitions());
    }

    /** For what it says was and was not checked. Findings in what is rendered are not traced to their lines, which takes time. */
    public Verdict survey() {
        return judgeUnderOwnPolicy(Map.of(), false).verdict();
    }

    private CheckedChange judgeUnderOwnPolicy(Map<String, SourceText> edits, boolean traces) {
        if (options.surveys()) {
            return new CheckedChange(
                    new LiveClusterCheck(options.context, checker)
                            .scan(Objects.requireNonNullElse(options.namespace, ""))
                            .verdict(),
                    List::of);
        }
        List<ManifestFile> current = edited(edits);
        if (renderer.isEmpty()) {
            return judge(current, earlier.map(BaselineLoader.LoadedBaseline::baseline), UnaryOperator.identity());
        }
        RenderedChange renderings = render(current, edits);
        requireChartForValues(renderings.hasPresumedChart());
        return judge(
                renderings.files(),
                earlier.map(it -> renderings.baseline(it.baseline())),
                verdict -> RenderingVerdicts.withoutQuoting(
                        RenderedSecrets.in(renderings.renderedTexts()),
                        new RenderingVerdicts(checker)
                                .finish(
                                        verdict,
                                        traces
                                                ? renderings.facts()
                                                : renderings.facts().untraced())));
    }

    private CheckedChange judge(
            List<ManifestFile> after, Optional<Baseline> before, UnaryOperator<Verdict> withRendering) {
        CheckedChange checked = compare(after, before.map(old -> old.exceptHiddenIn(after)));
        Verdict verdict =
                withRendering.apply(new InputVerdicts(checker).withHiddenContent(checked.verdict(), after, before));
        return new CheckedChange(checker.withWaivers(verdict, after, before, whole), checked.transitions());
    }

    private CheckedChange compare(List<ManifestFile> after, Optional<Baseline> before) {
        if (options.live) {
            return new LiveClusterCheck(options.context, checker).judge(after, before);
        }
        return new CheckedChange(
                before.map(old -> checker.check(after, old)).orElseGet(() -> checker.check(after)),
                () -> checker.transitions(after, before.orElseGet(() -> Baseline.of(List.of()))));
    }

    /** Whether it is a file of the working tree as that now stands, and not one of the baseline or of a rendering. */
    public boolean isEditable(SourceText source, Map<String, SourceText> edits) {
        Optional<byte[]> now = Optional.ofNullable(edits.get(source.path()))
                .map(SourceText::bytes)
                .or(() -> source.path().startsWith("/")
                        ? new DiskTree(Optional.empty(), path -> false).file(source.path())
                        : Optional.empty());
        return now.filter(bytes -> Arrays.equals(bytes, source.bytes())).isPresent()
                && !isExcluded(source.path())
                && !tree.ignores(source.path());
    }

    /** From the top of the repository, as hosts of pull requests want it. */
    public String inRepository(SourceText source) {
        return Repository.topAbove(commonFolder())
                .flatMap(top -> PosixPaths.relative(source.path(), ManifestFinder.toPosix(top)))
                .orElse(source.name());
    }

    private Optional<RenderedChange.Input> earlierInput() {
        return earlier.map(it -> new RenderedChange.Input(it.baseline().files(), it.tree(), rest.old()));
    }

    private boolean isExcluded(String path) {
        return (options.heedsExclusions && policy.excludes(path)) || exclusions.test(path);
    }

    private Path commonFolder() {
        Path common = roots.isEmpty() ? here.real() : roots.get(0).nearestFolder();
        for (Root root : roots) {
            while (!root.real().startsWith(common) && common.getParent() != null) {
                common = common.getParent();
            }
        }
        return common;
    }

    /** Those of whatever the change or these edits reach. */
    public RenderedSecrets secrets(Map<String, SourceText> edits) {
        return renderer.isEmpty() || edits.isEmpty()
                ? RenderedSecrets.NONE
                : RenderedSecrets.in(Stream.concat(
                        render(files, Map.of()).renderedTexts(),
                        render(edited(edits), edits).renderedTexts()));
    }

    private List<ManifestFile> edited(Map<String, SourceText> edits) {
        return edits.isEmpty()
                ? files
                : files.stream()
                        .map(file -> Optional.ofNullable(edits.get(file.path()))
                                .map(loader::parse)
                                .orElse(file))
                        .toList();
    }

    private RenderedChange render(List<ManifestFile> current, Map<String, SourceText> edits) {
        Map<String, byte[]> bytes = new HashMap<>();
        edits.forEach((path, source) -> bytes.put(path, source.bytes()));
        return renderer.orElseThrow()
                .render(
                        new RenderedChange.Input(current, Optional.of(tree.editing(bytes)), rest.now()),
                        earlierInput());
    }
}
