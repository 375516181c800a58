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
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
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
    private final List<ManifestFile> deleted;

    /** The new files, wherever they are, that deleted values may have moved to. */
    private final Map<ManifestFile, Map<String, String>> added = new LinkedHashMap<>();

    private final Map<String, ChartKeys> keys = new HashMap<>();

    UnclaimedFiles(RenderedChange.Input after, RenderedChange.Input before, boolean hasBaseline, List<String> paths) {
        this.tree = after.tree().orElseThrow();
        this.oldTree = before.tree();
        this.hasBaseline = hasBaseline;
        this.touched = among(after.files(), before.files(), oldTree.isPresent()).toList();
        this.deleted = deleted(after, before, paths).toList();
        if (!deleted.isEmpty()) {
            Stream.concat(touched.stream(), after.outside().stream())
                    .filter(it -> it.content() == ManifestFile.Content.OTHER
                            && !oldTree.orElseThrow().shows(it.path()))
                    .forEach(it -> added.put(it, valuesIn(tree.file(it.path()))));
        }
    }

    /** Those below the paths that may have held values, and are gone. */
    static Stream<ManifestFile> deleted(RenderedChange.Input after, RenderedChange.Input before, List<String> paths) {
        SourceTree tree = after.tree().orElseThrow();
        return among(before.files(), after.files(), before.tree().isPresent())
                .filter(file -> file.content() == ManifestFile.Content.OTHER
                        && paths.stream().anyMatch(path -> PosixPaths.isWithin(file.path(), path))
                        && tree.kind(file.path()) == SourceTree.Kind.NONE
                        && tree.hiddenContent(file.path()).isEmpty());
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

    /** For each changed or deleted file of values, the one chart that its keys show it to be for. */
    Map<String, String> chartsOfValues(List<StagedTarget> oldTargets, List<StagedTarget> targets, ChartIndex charts) {
        Map<String, String> found = new TreeMap<>();
        lost(oldTargets)
                .forEach(file ->
                        chartOf(file.path(), oldBytes(file), charts).ifPresent(chart -> found.put(file.path(), chart)));
        // A new file counts only as one that has moved.
        Set<String> bereft = Stream.concat(
                        found.values().stream(),
                        oldTargets.stream()
                                .filter(it -> it.target().declaration().isEmpty()
                                        && !tree.shows(it.target().file()))
                                .flatMap(it -> it.target().source().origin().stream()))
                .collect(Collectors.toSet());
        unread(targets, ManifestFile.Content.OTHER)
                .filter(file -> oldBytes(file).isPresent() || !bereft.isEmpty())
                .forEach(file -> chartOf(file.path(), tree.file(file.path()), charts)
                        .filter(chart -> oldBytes(file).isPresent() || bereft.contains(chart))
                        .ifPresent(chart -> found.put(file.path(), chart)));
        return found;
    }

    /** The deleted files that nothing read, and whose values have not just moved. */
    private Stream<ManifestFile> lost(List<StagedTarget> oldTargets) {
        List<Map<String, String>> moved = new ArrayList<>(added.values());
        List<ManifestFile> lost = new ArrayList<>();
        for (ManifestFile file : deleted) {
            if (!moved.remove(valuesIn(oldBytes(file)))
                    && oldTargets.stream().noneMatch(it -> it.stage().inputs().containsKey(file.path()))) {
                lost.add(file);
            }
        }
        return lost.stream();
    }

    private static Map<String, String> valuesIn(Optional<byte[]> bytes) {
        return LenientYaml.flat(LenientYaml.root(bytes));
    }

    /** Among those that have most of its keys, the one that it stands in or whose name is in its path. */
    private Optional<String> chartOf(String path, Optional<byte[]> bytes, ChartIndex charts) {
        Field values = LenientYaml.root(bytes);
        List<String> words = List.of(path.split("[/._]", -1));
        NavigableMap<Double, List<String>> byScore = new TreeMap<>();
        for (ChartIndex.Entry entry : charts.all()) {
            String chart = entry.folder();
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
        return Optional.ofNullable(byScore.lastEntry())
                .map(Map.Entry::getValue)
                .filter(it -> it.size() == 1)
                .map(it -> it.get(0));
    }

    /**
     * What is left once everything has been rendered.
     *
     * @param rendering false if the user has turned it off, and so knows that templates are left out
     * @param judgesValues false if the user has named the values, and so has left the others out on purpose
     */
    List<Gap> gaps(
            List<StagedTarget> oldTargets,
            List<StagedTarget> targets,
            EnsembleHints hints,
            boolean rendering,
            boolean judgesValues) {
        return Stream.of(
                        unread(targets, ManifestFile.Content.TEMPLATE).map(file -> ofTemplate(file, hints, rendering)),
                        unread(targets, ManifestFile.Content.OTHER)
                                .filter(file -> judgesValues)
                                .map(file -> ofValues(file, file, hints)),
                        lost(oldTargets)
                                .filter(file -> judgesValues)
                                .map(file -> ofValues(file, successorOf(file).orElse(file), hints)))
                .flatMap(it -> it)
                .flatMap(Optional::stream)
                .toList();
    }

    /** The new file that shares the most values with a deleted one, if it has most of its keys. */
    private Optional<ManifestFile> successorOf(ManifestFile file) {
        Map<String, String> old = valuesIn(oldBytes(file));
        return added.entrySet().stream()
                .filter(it -> 2
                                * old.keySet().stream()
                                        .filter(it.getValue()::containsKey)
                                        .count()
                        > old.size())
                .max(Comparator.comparingLong(it -> old.entrySet().stream()
                        .filter(it.getValue().entrySet()::contains)
                        .count()))
                .map(Map.Entry::getKey);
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
                        List.of(),
                        "This is a template that was not rendered.",
                        rendering ? Omission.BY_HAND : "Leave out --no-render.",
                        likely,
                        Verdict.Lack.OTHER,
                        () -> changeTo(file, now)));
    }

    /** The second file is the first, or the one that it has moved to. */
    private Optional<Gap> ofValues(ManifestFile was, ManifestFile file, EnsembleHints hints) {
        Optional<byte[]> bytes = tree.file(file.path());
        Map<String, String> old = valuesIn(oldBytes(was));
        Map<String, String> now = valuesIn(bytes);
        boolean resizes = EnsembleHints.resize(old, now);
        // What deleted values would install is what goes with them.
        Optional<String> likely = (bytes.isEmpty() ? hints.inValues(Map.of(), old) : hints.inValues(old, now))
                .or(() -> Stream.of(file.path(), PosixPaths.parent(file.path()))
                        .filter(it -> resizes)
                        .flatMap(it -> hints.inName(PosixPaths.name(it)).stream())
                        .findFirst());
        if (old.isEmpty()
                || !(NAMED_AS_VALUES.matcher(file.name()).matches()
                        ? resizes || likely.isPresent()
                        : resizes && likely.isPresent() && namesChart(bytes.isEmpty() ? old : now))) {
            return Optional.empty();
        }
        String before = FileText.of(was.path(), oldBytes(was).orElseThrow());
        SourceText source = SourceText.decode(file.name(), file.path(), bytes.orElse(new byte[0]));
        int offset = bytes.isEmpty()
                ? 0
                : DiffHunk.between(before, source).stream()
                        .findFirst()
                        .map(DiffHunk::offset)
                        .orElse(0);
        return Optional.of(new Gap(
                Cause.UNSEEN,
                new Finding.Place(source, offset, "", "", false),
                Optional.empty(),
                List.of(),
                "These values %s, and no chart was rendered with them."
                        .formatted(bytes.isEmpty() ? "are deleted" : "have changed"),
                bytes.isEmpty()
                        ? "Check that no ensemble runs with them, and waive this."
                        : "Name them with their chart under charts in the policy, or lint the Application that names them too.",
                likely,
                Verdict.Lack.OTHER,
                () -> changeTo(was, source)));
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
