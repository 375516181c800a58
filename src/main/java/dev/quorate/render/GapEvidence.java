package dev.quorate.render;

import dev.quorate.check.Checker;
import dev.quorate.check.EnsembleHints;
import dev.quorate.check.finding.Verdict;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.DocumentSplitter;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.helm.HelmSource;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.program.LenientYaml;
import dev.quorate.render.run.OutputPairing;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.run.TreeRenderer;
import dev.quorate.render.stage.FileText;
import dev.quorate.render.stage.Omission;
import dev.quorate.render.stage.StagedFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds what suggests an ensemble in something that was not rendered. Each answer is a sentence. */
record GapEvidence(Checker checker, EnsembleHints hints, OutputPairing outputs, TreeRenderer renderer) {
    private static final int MOST_SUSPECTS = 20;

    /** Of one that was rendered, with all that it deploys. */
    Optional<String> ensembleIn(RenderOutput output) {
        return ensemblesOf(output).stream().findFirst().map(it -> "It holds " + it + ".");
    }

    private List<String> ensemblesOf(RenderOutput output) {
        return checker
                .check(outputs.withDescendants(output)
                        .flatMap(it -> it.file().stream())
                        .toList())
                .coverage()
                .checked()
                .stream()
                .map(it -> it.object().toString())
                .toList();
    }

    /** Without those of what it deploys. */
    List<Verdict.CheckedEnsemble> ownEnsembles(RenderOutput output) {
        return checker.check(output.file().stream().toList()).coverage().checked();
    }

    /** For one that did not render at all. */
    Optional<String> ofWhole(RenderOutput now, Optional<RenderOutput> old) {
        return old.flatMap(this::ensembleIn)
                .map(it -> it.replaceFirst("^It holds", "The baseline holds"))
                .or(() -> both(now, old)
                        .flatMap(it -> it.stage().hints().stream())
                        .flatMap(name -> hints.inName(name).stream())
                        .findFirst())
                .or(() -> both(now, old)
                        .flatMap(it -> inFiles(it.stage(), it.stage().copy().keySet()).stream())
                        .findFirst())
                // In another place it is a new release, and the old one goes.
                .or(() -> hints.inValues(
                        valuesOf(
                                old.filter(it -> it.target()
                                                .namespace()
                                                .equals(now.target().namespace())
                                        && it.target()
                                                .destination()
                                                .equals(now.target().destination())),
                                ""),
                        valuesOf(Optional.of(now), "")))
                .or(() -> ofOmissions(now, old))
                // What the baseline deployed may not have rendered either.
                .or(() -> old.stream()
                        .flatMap(outputs::withDescendants)
                        .filter(it ->
                                it.file().isEmpty() && it.staged() != old.get().staged())
                        .flatMap(it -> ofWhole(it, Optional.empty()).stream())
                        .findFirst());
    }

    /** For what either side leaves out. */
    Optional<String> ofOmissions(RenderOutput now, Optional<RenderOutput> old) {
        return both(now, old)
                .flatMap(it -> it.stage().omissions().stream())
                .distinct()
                .flatMap(it -> ofOmission(it, now, old).stream())
                .findFirst()
                .or(() -> both(now, old)
                        .flatMap(it -> inFiles(it.stage(), it.stage().unseen()).stream())
                        .findFirst())
                .or(() -> both(now, old)
                        .flatMap(it -> it.stage().suspects().stream())
                        .distinct()
                        .limit(MOST_SUSPECTS)
                        .flatMap(folder -> inFolder(folder).stream())
                        .findFirst())
                .or(() -> old.filter(now::omitsMoreThan)
                        .flatMap(it -> onlyIn(it, now, "The baseline holds %s, which is not seen now.")))
                .or(() -> old.filter(it -> it.omitsMoreThan(now))
                        .flatMap(it -> onlyIn(now, it, "It holds %s, which is not seen in the baseline.")))
                .or(() -> old.filter(it -> it.stage().omissions().stream()
                                .anyMatch(lost -> lost.kind() == Omission.Kind.UNREADABLE))
                        .flatMap(it -> ensembleIn(now)));
    }

    /** Whether the values of both sides differ in a size, a version, resources or storage. */
    boolean resizes(RenderOutput old, RenderOutput now) {
        return EnsembleHints.resize(
                old.stage().values().written(), now.stage().values().written());
    }

    /** Whether the edit to one of its files could alter an ensemble. In a kustomization, a new resource or a new tag for another image cannot. */
    boolean mayBear(String path, RenderOutput old, RenderOutput now) {
        List<Optional<byte[]>> sides = Stream.of(old, now)
                .map(it -> Optional.ofNullable(it.stage().inputs().get(path)))
                .toList();
        if (!ManifestParser.isKustomization(path)) {
            return sides.stream()
                    .flatMap(Optional::stream)
                    .anyMatch(bytes -> hints.mayBearOnEnsemble(PosixPaths.name(path), FileText.of(path, bytes)));
        }
        return sides.stream()
                                .map(LenientYaml::root)
                                .map(kustomization -> {
                                    Map<String, Object> rest = LenientYaml.map(kustomization);
                                    rest.put(
                                            "images",
                                            kustomization.get("images").items().stream()
                                                    .filter(it -> hints.isImage(it.name() + " "
                                                            + it.get("newName").orEmpty()))
                                                    .map(LenientYaml::map)
                                                    .toList());
                                    rest.remove("resources");
                                    return rest;
                                })
                                .distinct()
                                .count()
                        > 1
                || !LenientYaml.root(sides.get(1))
                        .get("resources")
                        .texts()
                        .containsAll(
                                LenientYaml.root(sides.get(0)).get("resources").texts());
    }

    /** Whether both sides of a YAML file differ only in comments and layout. */
    boolean saysTheSame(String path, RenderOutput old, RenderOutput now) {
        List<Optional<List<Optional<Object>>>> sides = Stream.of(old, now)
                .map(it -> Optional.ofNullable(it.stage().inputs().get(path))
                        .map(bytes -> DocumentSplitter.of(SourceText.decode("", "", bytes)))
                        .filter(parsed -> parsed.broken().isEmpty())
                        .map(parsed -> parsed.parsed().stream()
                                .map(document ->
                                        Manifest.ofPlain(document).read().plain())
                                .toList()))
                .toList();
        return path.matches("(?s).*\\.ya?ml")
                && !path.contains("/templates/")
                && sides.get(0).isPresent()
                && sides.get(0).equals(sides.get(1));
    }

    /** By what a chart or an overlay gives as it stands, or else by its files. */
    private Optional<String> inFolder(String folder) {
        RenderOutput output = renderer.renderAsItStands(folder);
        return output.file().isEmpty()
                ? inFiles(output.stage(), output.stage().copy().keySet())
                : checker.check(List.of(output.file().get())).coverage().checked().stream()
                        .findFirst()
                        .map(it -> "%s holds %s."
                                .formatted(
                                        output.stage().nameOf(folder),
                                        it.object().id().withoutNamespace()));
    }

    private Optional<String> ofOmission(Omission omission, RenderOutput now, Optional<RenderOutput> old) {
        String prefix =
                omission.kind() == Omission.Kind.DEPENDENCY || now.target().source() instanceof KustomizeSource
                        ? omission.name() + "."
                        : "";
        return switch (omission.kind()) {
            case SOURCE, UNREADABLE ->
                hints.inName(omission.name())
                        .or(() -> hints.inValues(valuesOf(old, prefix), valuesOf(Optional.of(now), prefix)));
            case DEPENDENCY -> hints.inValues(valuesOf(old, prefix), valuesOf(Optional.of(now), prefix));
            case PATCHED -> hints.inObject(omission.name());
            case PLUGIN, SETTINGS, VALUES -> Optional.empty();
        };
    }

    private Optional<String> onlyIn(RenderOutput one, RenderOutput other, String sentence) {
        List<String> others = ensemblesOf(other);
        return ensemblesOf(one).stream()
                .filter(it -> !others.contains(it))
                .findFirst()
                .map(sentence::formatted);
    }

    /** A dependency that is named for an engine counts by its values, and not by its templates. */
    private Optional<String> inFiles(StagedFiles stage, Set<String> paths) {
        List<String> folders = stage.copy().keySet().stream()
                .filter(it -> it.endsWith("/" + HelmSource.CHART_FILE))
                .map(it -> PosixPaths.parent(it) + "/charts")
                .toList();
        return paths.stream()
                .sorted()
                .filter(path -> folders.stream()
                        .flatMap(folder -> PosixPaths.relative(path, folder).stream())
                        .allMatch(below ->
                                hints.inName(below.replaceFirst("/.*", "")).isEmpty()))
                .filter(path -> !path.matches(".*(\\.md|\\.txt|/tests/[^/]*)"))
                .flatMap(path -> hints
                        .inTemplate(
                                PosixPaths.name(path),
                                FileText.of(path, stage.copy().getOrDefault(path, new byte[0])))
                        .stream())
                .findFirst();
    }

    private static Map<String, String> valuesOf(Optional<RenderOutput> output, String prefix) {
        Map<String, String> values =
                output.map(it -> it.stage().values().flat()).orElseGet(TreeMap::new);
        values.keySet().removeIf(path -> !path.startsWith(prefix));
        // So that a release that had no values is not taken for a new one.
        output.ifPresent(it -> values.put("", ""));
        return values;
    }

    private static Stream<RenderOutput> both(RenderOutput now, Optional<RenderOutput> old) {
        return Stream.concat(Stream.of(now), old.stream());
    }
}
