package dev.quorate.policy;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestParser;
import dev.quorate.manifest.Node;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.manifest.Source;
import dev.quorate.manifest.Trees;
import dev.quorate.rule.Finding;
import dev.quorate.rule.NotChecked;
import dev.quorate.rule.Problem;
import dev.quorate.rule.Severity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells whole objects from the files that a kustomization lists as patches. */
final class Patches {
    private static final List<String> EDITING_KEYS =
            List.of("replicas", "patches", "patchesJson6902", "patchesStrategicMerge");

    private final List<Manifest> patches;
    private final List<Manifest> wholeObjects;

    Patches(List<ManifestFile> files) {
        List<Manifest> all =
                files.stream().flatMap(file -> file.manifests().stream()).toList();
        Set<String> paths = new HashSet<>();
        for (Manifest kustomization : all.stream().filter(Patches::listsPatches).toList()) {
            Field root = kustomization.read();
            Stream.concat(
                            root.get("patchesStrategicMerge").items().stream(),
                            root.get("patches").items().stream()
                                    .map(patch -> patch.scalar().isPresent() ? patch : patch.get("path")))
                    .flatMap(path -> path.scalar().stream())
                    .forEach(path -> paths.add(
                            SlashPaths.normalise(kustomization.source().path() + "/../" + path)));
        }
        Map<Boolean, List<Manifest>> split = all.stream()
                .collect(Collectors.partitioningBy(it -> !paths.isEmpty()
                        && paths.contains(SlashPaths.normalise(it.source().path()))));
        this.patches = split.getOrDefault(true, List.of());
        this.wholeObjects = split.getOrDefault(false, List.of());
    }

    static boolean listsPatches(Manifest manifest) {
        return ManifestParser.isKustomization(manifest.source().path());
    }

    /** A patch is half an object. Judged alone it would raise false alarms, and passed in silence it would hide real ones. */
    List<Finding> findings(
            Patches baseline, boolean hasBaseline, Predicate<Manifest> declaresEnsemble, Assessor assessor) {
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
                assessor.assess(NotChecked.ID, problem, Subject.of(edit.manifest()))
                        .ifPresent(findings::add);
            }
        }
        return findings;
    }

    /** The patch files, and the entries of kustomizations, that the baseline does not have in the same file. */
    private List<Field> changesSince(Patches baseline) {
        Set<List<Object>> known = baseline.edits().map(Patches::identity).collect(Collectors.toSet());
        return edits().filter(edit -> !known.contains(identity(edit))).toList();
    }

    private Stream<Field> edits() {
        return Stream.concat(
                patches.stream().filter(patch -> !patch.id().group().isEmpty()).map(Manifest::read),
                wholeObjects.stream()
                        .filter(Patches::listsPatches)
                        .flatMap(list -> EDITING_KEYS.stream().flatMap(key -> list.read().get(key).items().stream())));
    }

    private static List<Object> identity(Field edit) {
        Node value = edit.node();
        return Arrays.asList(edit.manifest().source().path(), value == null ? null : Trees.plain(value));
    }

    private static Stream<String> targetsOf(Field edit) {
        Stream<String> inline = edit.get("patch").or(edit).scalar().stream()
                .flatMap(text -> ManifestParser.parse(Source.of("patch", text), null).manifests().stream())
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
