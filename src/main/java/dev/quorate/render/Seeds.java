package dev.quorate.render;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.ManifestParser;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.manifest.Source;
import dev.quorate.render.Target.Standing;
import dev.quorate.source.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where rendering starts: each kustomization, each chart with each of its files of values, and each file that deploys some. */
record Seeds(Tree tree, RenderOptions options, Optional<String> namespace) {
    private static final Pattern ENVIRONMENT =
            Pattern.compile("(?i)(values[-._][^/]+|[^/]+[-._]values|values/[^/]+)\\.ya?ml");

    static boolean isSeed(ManifestFile file) {
        return file.gap().isEmpty()
                && (ManifestParser.isKustomization(file.path())
                        || file.path().endsWith("/" + Charts.FILE)
                        || file.manifests().stream().anyMatch(Deployments::deploys));
    }

    /**
     * In the order in which they are likely to use each other.
     *
     * @param roots the paths that were asked for
     */
    List<Target> among(List<ManifestFile> files, List<String> roots) {
        Set<String> paths = new TreeSet<>();
        files.stream()
                .filter(Seeds::isSeed)
                .map(ManifestFile::path)
                .filter(path -> tree.kind(path) == Tree.Kind.FILE)
                .forEach(paths::add);
        List<Target> seeds = new ArrayList<>();
        files.stream()
                .filter(file ->
                        paths.contains(file.path()) && file.manifests().stream().anyMatch(Deployments::deploys))
                .forEach(file -> seeds.add(
                        Target.presumed(file.path(), "", new Recipe.Plain(file.path()), namespace, Standing.PRESUMED)));
        roots.forEach(root -> nearestAbove(root).ifPresent(paths::add));
        paths.stream()
                .filter(ManifestParser::isKustomization)
                .forEach(path -> overlay(path).ifPresent(seeds::add));
        paths.stream().filter(path -> path.endsWith("/" + Charts.FILE)).forEach(path -> seeds.addAll(releases(path)));
        return seeds;
    }

    /** A patch or a template that is named by itself still belongs to its overlay or chart. */
    static Optional<String> nearestAbove(Tree tree, String root) {
        return Stream.iterate(SlashPaths.parent(root), folder -> !folder.equals("/"), SlashPaths::parent)
                .flatMap(folder ->
                        Stream.concat(Overlays.fileIn(tree, folder).stream(), Stream.of(folder + "/" + Charts.FILE)))
                .filter(path -> tree.shows(path)
                        || (tree.kind(path) == Tree.Kind.FILE && tree.ignores(SlashPaths.parent(path))))
                .findFirst();
    }

    private Optional<String> nearestAbove(String root) {
        return nearestAbove(tree, root);
    }

    /** A component is half an overlay. */
    private Optional<Target> overlay(String file) {
        String folder = SlashPaths.parent(file);
        Field kustomization = Yamls.root(tree.file(file));
        return kustomization.get("kind").is("Component") || Deployments.isFlux(kustomization)
                ? Optional.empty()
                : Optional.of(Target.presumed(
                        file,
                        "the overlay " + nameOf(folder),
                        new Recipe.Overlay(folder, Map.of(), Optional.empty()),
                        namespace,
                        Standing.PRESUMED));
    }

    private List<Target> releases(String file) {
        String folder = SlashPaths.parent(file);
        if (Yamls.root(tree.file(file)).get("type").is("library")) {
            return List.of();
        }
        List<Recipe.Values> given = new ArrayList<>();
        options.values()
                .forEach((path, now) -> given.add(
                        tree.kind(SlashPaths.parent(path)) == Tree.Kind.FOLDER && !path.matches("/(dev|proc)/.*")
                                ? new Recipe.ValuesFile(path, true)
                                : new Recipe.ValuesText(
                                        Source.decode(path, path, now).text())));
        List<String> environments = given.isEmpty()
                ? tree.list(folder).stream()
                        .sorted()
                        .filter(path -> ENVIRONMENT
                                .matcher(path.substring(folder.length() + 1))
                                .matches())
                        .toList()
                : List.of();
        String title = "the chart " + nameOf(folder);
        List<Target> targets = new ArrayList<>();
        targets.add(Target.presumed(
                file,
                title,
                release(folder, given),
                namespace,
                environments.isEmpty() ? Standing.PRESUMED : Standing.DEFAULTS));
        environments.forEach(values -> targets.add(Target.presumed(
                values,
                title + " with " + values.substring(folder.length() + 1),
                release(folder, List.of(new Recipe.ValuesFile(values, false))),
                namespace,
                Standing.PRESUMED)));
        return targets;
    }

    private String nameOf(String folder) {
        String name = options.names().apply(folder);
        return name.equals(".") ? folder.substring(folder.lastIndexOf('/') + 1) : name;
    }

    private Recipe release(String folder, List<Recipe.Values> values) {
        return new Recipe.Release(
                new Recipe.LocalChart(folder),
                options.release(),
                values,
                options.sets().stream().map("--set="::concat).toList(),
                List.of());
    }
}
