package dev.quorate.render;

import dev.quorate.check.EnsembleHints;
import dev.quorate.check.finding.ChangeNames;
import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.RenderOutcome.Cause;
import dev.quorate.check.finding.RenderOutcome.Gap;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.ChartKeys;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.run.StagedTarget;
import dev.quorate.render.stage.ChartIndex;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.trace.DiffHunk;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that a change touches, and that hold no manifest and are part of no rendering: another tool's templates, and values that nothing
 * names.
 */
final class UnclaimedFiles {
    private static final Pattern NAMED_AS_VALUES = Pattern.compile("(?is)(.*/)?([^/]*values[^/]*|values/.*)\\.ya?ml");

    private final SourceTree tree;
    private final Optional<SourceTree> oldTree;
    private final boolean hasBaseline;
    private final List<ManifestFile> touched;
    private final Map<String, ChartKeys> keys = new HashMap<>();

    UnclaimedFiles(RenderedChange.Input after, RenderedChange.Input before, boolean hasBaseline) {
        this.tree = after.tree().orElseThrow();
        this.oldTree = before.tree();
        this.hasBaseline = hasBaseline;
        this.touched = among(after.files(), before.files(), oldTree.isPresent()).toList();
    }

    /** Those that may be touched. A baseline from Git shares the files that are not. */
    static Stream<ManifestFile> among(List<ManifestFile> files, List<ManifestFile> baseline, boolean comparable) {
        Set<ManifestFile> shared = Collections.newSetFromMap(new IdentityHashMap<>());
        shared.addAll(baseline);
        return files.stream()
                .filter(file -> !shared.contains(file)
                        && (file.content() == ManifestFile.Content.TEMPLATE
                                || (comparable
                                        && file.content() == ManifestFile.Content.OTHER
                                        && ChartKeys.mayBeDeployed(file.name().replaceFirst("^(\\.{1,2}/)+", "")))));
    }

    /** For each changed file of values, the one chart that its keys show it to be for. */
    Map<String, String> chartsOfValues(List<StagedTarget> oldTargets, List<StagedTarget> targets, ChartIndex charts) {
        // A new file counts only as one that has moved out of its chart.
        Set<String> bereft = oldTargets.stream()
                .filter(it -> it.target().declaration().isEmpty()
                        && !tree.shows(it.target().file()))
                .flatMap(it -> it.target().source().origin().stream())
                .collect(Collectors.toSet());
        Map<String, String> found = new TreeMap<>();
        unread(targets, ManifestFile.Content.OTHER)
                .filter(file -> oldBytes(file).isPresent() || !bereft.isEmpty())
                .forEach(file -> {
                    List<String> likeliest = likeliestCharts(
                            file.path(),
                            charts.all().stream().map(ChartIndex.Entry::folder).toList());
                    if (likeliest.size() == 1 && (oldBytes(file).isPresent() || bereft.contains(likeliest.get(0)))) {
                        found.put(file.path(), likeliest.get(0));
                    }
                });
        return found;
    }

    /** Among those that have most of its keys, the ones that it stands in or whose names are in its path. */
    private List<String> likeliestCharts(String path, List<String> charts) {
        Field values = LenientYaml.root(tree.file(path));
        List<String> words = List.of(path.split("[/._]", -1));
        NavigableMap<Double, List<String>> byScore = new TreeMap<>();
        for (String chart : charts) {
            double share =
                    keys.computeIfAbsent(chart, it -> ChartKeys.of(tree, it)).shareOf(values);
            boolean near = PosixPaths.isWithin(path, chart) || words.contains(PosixPaths.name(chart));
            // Many charts have a key such as replicaCount, so one elsewhere must have them all.
            if ((near ? share > 0 : share == 1)
                    && oldTree.filter(it -> it.shows(chart + "/" + HelmSource.CHART_FILE))
                            .isPresent()) {
                byScore.computeIfAbsent(share + (near ? 1 : 0), it -> new ArrayList<>())
                        .add(chart);
            }
        }
        return byScore.isEmpty() ? List.of() : byScore.lastEntry().getValue();
    }

    /**
     * What is left once everything has been rendered.
     *
     * @param rendering false if the user has turned it off, and so knows that templates are left out
     * @param judgesValues false if the user has named the values, and so has left the others out on purpose
     */
    List<Gap> gaps(List<StagedTarget> targets, EnsembleHints hints, boolean rendering, boolean judgesValues) {
        return Stream.concat(
                        unread(targets, ManifestFile.Content.TEMPLATE)
                                .flatMap(file -> ofTemplate(file, hints, rendering).stream()),
                        unread(targets, ManifestFile.Content.OTHER)
                                .filter(file -> judgesValues)
                                .flatMap(file -> ofValues(file, hints).stream()))
                .toList();
    }

    private Stream<ManifestFile> unread(List<StagedTarget> targets, ManifestFile.Content content) {
        Set<String> read = targets.stream()
                .flatMap(it -> Stream.concat(it.stage().parts().stream(), it.consulted()))
                .collect(Collectors.toSet());
        return touched.stream()
                .filter(file -> file.content() == content
                        && !read.contains(file.path())
                        && !Arrays.equals(
                                tree.file(file.path()).orElse(null),
                                oldBytes(file).orElse(null)));
    }

    /** One that was a manifest until now is reported with the objects that it held. */
    private Optional<Gap> ofTemplate(ManifestFile file, EnsembleHints hints, boolean rendering) {
        SourceText now = SourceText.decode(
                file.name(), file.path(), tree.file(file.path()).orElse(new byte[0]));
        Optional<String> likely = Stream.concat(
                        Stream.of(now.text()), oldBytes(file).map(it -> FileText.of(file.path(), it)).stream())
                .flatMap(text -> hints.inTemplate(PosixPaths.name(file.path()), text).stream())
                .findFirst();
        boolean wasManifest = oldBytes(file)
                .filter(it -> file.path().matches("(?is).*\\.(ya?ml|json)"))
                .map(it -> ManifestParser.parse(SourceText.decode("", "", it), null))
                .filter(it -> it.content() == ManifestFile.Content.MANIFESTS
                        && it.broken().isEmpty())
                .isPresent();
        return likely.filter(it -> !wasManifest)
                .map(it -> new Gap(
                        rendering && hasBaseline && oldTree.isPresent() ? Cause.UNSEEN : Cause.LEFT_OUT,
                        new Finding.Place(now, 0, "", "", false),
                        Optional.empty(),
                        "This is a template that was not rendered.",
                        rendering ? Omission.BY_HAND : "Leave out --no-render.",
                        likely,
                        Verdict.Lack.OTHER,
                        () -> changeTo(file, now)));
    }

    private Optional<Gap> ofValues(ManifestFile file, EnsembleHints hints) {
        Optional<byte[]> bytes = tree.file(file.path());
        Map<String, String> old = LenientYaml.flat(LenientYaml.root(oldBytes(file)));
        Map<String, String> now = LenientYaml.flat(LenientYaml.root(bytes));
        boolean resizes = EnsembleHints.resize(old, now);
        Optional<String> likely = hints.inValues(old, now)
                .or(() -> Stream.of(file.path(), PosixPaths.parent(file.path()))
                        .filter(it -> resizes)
                        .flatMap(it -> hints.inName(PosixPaths.name(it)).stream())
                        .findFirst());
        if (old.isEmpty()
                || bytes.isEmpty()
                || !(NAMED_AS_VALUES.matcher(file.name()).matches()
                        ? resizes || likely.isPresent()
                        : resizes && likely.isPresent() && namesChart(now))) {
            return Optional.empty();
        }
        SourceText source = SourceText.decode(file.name(), file.path(), bytes.get());
        int offset = DiffHunk.between(FileText.of(file.path(), oldBytes(file).orElseThrow()), source).stream()
                .findFirst()
                .map(DiffHunk::offset)
                .orElse(0);
        return Optional.of(new Gap(
                Cause.UNSEEN,
                new Finding.Place(source, offset, "", "", false),
                Optional.empty(),
                "These values have changed, and no chart was rendered with them.",
                "Name them with their chart under charts in the policy, or lint the Application that names them too.",
                likely,
                Verdict.Lack.OTHER,
                () -> changeTo(file, source)));
    }

    /** Other tools' settings name engines and their versions too, but give them no replicas. */
    private static boolean namesChart(Map<String, String> values) {
        return values.keySet().stream()
                .anyMatch(path -> path.matches("(.*\\.)?(replicaCount|replicas)") && !path.startsWith("services."));
    }

    private String changeTo(ManifestFile file, SourceText now) {
        return ChangeNames.ofTexts(
                oldBytes(file).map(it -> FileText.of(file.path(), it)).orElse(""), now.text());
    }

    private Optional<byte[]> oldBytes(ManifestFile file) {
        return oldTree.flatMap(it -> it.file(file.path()));
    }
}
