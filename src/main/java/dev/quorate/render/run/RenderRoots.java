package dev.quorate.render.run;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.discover.RootContext;
import dev.quorate.render.discover.SourceFinder;
import dev.quorate.render.stage.FileSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds where rendering starts: each file that deploys something, and each folder that a tool has marked. */
public final class RenderRoots {
    private RenderRoots() {}

    /** Whether there may be anything to render in the files, or above the paths that were asked for. */
    public static boolean mayExist(List<ManifestFile> files, SourceTree tree, List<String> paths) {
        return files.stream().anyMatch(RenderRoots::isRoot)
                || paths.stream().anyMatch(path -> markerAbove(tree, path).isPresent());
    }

    private static boolean isRoot(ManifestFile file) {
        return file.hiddenContent().isEmpty()
                && (SourceFinders.ALL.stream().anyMatch(it -> it.isMarker(file.path())) || deploys(file));
    }

    private static boolean deploys(ManifestFile file) {
        return file.manifests().stream().anyMatch(SourceFinders::deploys);
    }

    /**
     * In the order in which they are likely to use each other.
     *
     * @param paths those that were asked for
     */
    public static List<RenderTarget> among(
            List<ManifestFile> files, List<String> paths, Predicate<String> excluded, RootContext context) {
        Set<String> found = new TreeSet<>();
        List<RenderTarget> roots = new ArrayList<>();
        for (ManifestFile file : files) {
            if (isRoot(file) && context.tree().kind(file.path()) == SourceTree.Kind.FILE) {
                found.add(file.path());
                if (deploys(file)) {
                    roots.add(context.target(
                            file.path(),
                            "",
                            file.path(),
                            new FileSource(file.path()),
                            RenderTarget.Ownership.PRESUMED));
                }
            }
        }
        paths.forEach(path ->
                markerAbove(context.tree(), path).filter(excluded.negate()).ifPresent(found::add));
        for (SourceFinder finder : SourceFinders.ALL) {
            roots.addAll(found.parallelStream()
                    .filter(finder::isMarker)
                    .sorted()
                    .flatMap(file -> finder.targetsAt(file, context).stream())
                    .filter(it -> !excluded.test(it.file()))
                    .toList());
        }
        return roots;
    }

    /** A patch or a template that is named by itself still belongs to its overlay or chart. */
    private static Optional<String> markerAbove(SourceTree tree, String path) {
        return Stream.iterate(PosixPaths.parent(path), folder -> !folder.equals("/"), PosixPaths::parent)
                .flatMap(folder -> tree.firstIn(folder, SourceFinders.MARKER_FILES).stream())
                .findFirst();
    }
}
