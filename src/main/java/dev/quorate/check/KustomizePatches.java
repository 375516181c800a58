package dev.quorate.check;

import dev.quorate.check.finding.Finding;
import dev.quorate.check.finding.FindingSubject;
import dev.quorate.check.finding.Problem;
import dev.quorate.check.finding.Severity;
import dev.quorate.check.policy.FindingAssessor;
import dev.quorate.check.rule.input.NotChecked;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.manifest.parse.ManifestParser;
import dev.quorate.manifest.text.PosixPaths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whole objects from the files that a kustomization lists as patches. */
final class KustomizePatches {
    private static final List<String> EDITING_KEYS =
            List.of("replicas", "patches", "patchesJson6902", "patchesStrategicMerge");

    private final List<Manifest> patches;
    private final List<Manifest> wholeObjects;
    private final boolean hasKustomization;

    KustomizePatches(List<ManifestFile> files) {
        List<Manifest> all = ManifestFile.manifestsIn(files);
        Set<String> paths = new HashSet<>();
        List<Manifest> kustomizations =
                all.stream().filter(KustomizePatches::listsPatches).toList();
        for (Manifest kustomization : kustomizations) {
            Field root = kustomization.read();
            Stream.concat(
                            root.get("patchesStrategicMerge").items().stream(),
                            root.get("patches").items().stream()
                                    .map(patch -> patch.scalar().isPresent() ? patch : patch.get("path")))
                    .flatMap(path -> path.scalar().stream())
                    .forEach(path -> paths.add(
                            PosixPaths.normalise(kustomization.source().path() + "/../" + path)));
        }
        this.hasKustomization = !kustomizations.isEmpty();
        Map<Boolean, List<Manifest>> split = paths.isEmpty()
                ? Map.of(false, all)
                : all.stream()
                        .collect(Collectors.partitioningBy(it ->
                                paths.contains(PosixPaths.normalise(it.source().path()))));
        this.patches = split.getOrDefault(true, List.of());
        this.wholeObjects = split.getOrDefault(false, List.of());
    }

    static boolean listsPatches(Manifest manifest) {
        return ManifestParser.isKustomization(manifest.source().path());
    }

    /** A patch is half an object. Judged alone it would raise false alarms, and passed in silence it would hide real ones. */
    List<Finding> findings(
            KustomizePatches baseline,
            boolean hasBaseline,
            Predicate<Manifest> declaresEnsemble,
            FindingAssessor assessor) {
        List<Field> changed = changesSince(baseline);
        if (changed.isEmpty()) {
            return List.of();
        }
        Set<String> ensembles = Stream.concat(wholeObjects.stream(), patches.stream())
                .filter(declaresEnsemble)
                .map(it -> it.id().name())
                .collect(Collectors.toSet());
        List<Finding> findings = new ArrayList<>();
        for (Field edit : changed) {
            if (targetsOf(edit).anyMatch(ensembles::contains)) {
                Problem problem = Problem.of(
                        hasBaseline ? Severity.WARNING : Severity.INFO,
                        edit.get("spec").or(edit),
                        "This is a Kustomize patch to an ensemble, and only the built result can be judged.",
                        "Lint an overlay that uses it, without --no-render.");
                assessor.assess(NotChecked.ID, problem, FindingSubject.of(edit.manifest()))
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    /** The patch files, and the entries of kustomizations, that the baseline does not have in the same file. */
    private List<Field> changesSince(KustomizePatches baseline) {
        if (!hasKustomization) {
            return List.of();
        }
        Set<List<Object>> known =
                baseline.edits().map(KustomizePatches::identity).collect(Collectors.toSet());
        return edits().filter(edit -> !known.contains(identity(edit))).toList();
    }

    private Stream<Field> edits() {
        return Stream.concat(
                patches.stream().filter(patch -> !patch.id().group().isEmpty()).map(Manifest::read),
                wholeObjects.stream()
                        .filter(KustomizePatches::listsPatches)
                        .flatMap(list -> EDITING_KEYS.stream().flatMap(key -> list.read().get(key).items().stream())));
    }

    private static List<Object> identity(Field edit) {
        return List.of(edit.manifest().source().path(), edit.plain());
    }

    private static Stream<String> targetsOf(Field edit) {
        Stream<String> inline = edit.get("patch").or(edit).scalar().stream()
                .flatMap(text -> ManifestParser.parse(SourceText.of("patch", text), null).manifests().stream())
                .map(patch -> patch.id().name());
        return Stream.concat(
                inline,
                Stream.of(edit.get("name"), edit.get("target", "name"), edit.get("metadata", "name"))
                        .flatMap(name -> name.scalar().stream()));
    }

    List<Manifest> wholeObjects() {
        return wholeObjects;
    }
}
