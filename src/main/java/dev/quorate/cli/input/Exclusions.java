package dev.quorate.cli.input;

import dev.quorate.check.policy.Glob;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestFinder.Root;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The {@code --exclude} patterns. One may start from the current folder, from the top of the repository, from a given path, or as that was typed. */
final class Exclusions implements Predicate<String> {
    private final List<Glob> globs;
    private final Set<String> starts = new HashSet<>();
    private final List<Root> roots;

    Exclusions(List<String> patterns, Root here, List<Root> roots) {
        this.globs = patterns.stream().map(Glob::ofPath).toList();
        this.roots = roots;
        if (!patterns.isEmpty()) {
            starts.add(here.path());
            Stream.concat(Stream.of(here).filter(it -> roots.isEmpty()), roots.stream())
                    .map(Root::nearestFolder)
                    .distinct()
                    .flatMap(folder -> new PolicyFinder(folder, here.real()).top().stream())
                    .forEach(top -> starts.add(ManifestFinder.toPosix(top)));
        }
    }

    @Override
    public boolean test(String path) {
        return globs.stream()
                .anyMatch(glob -> (glob.isAnchored() && glob.matches(path))
                        || starts.stream()
                                .flatMap(start -> PosixPaths.relative(path, start).stream())
                                .anyMatch(glob::matches)
                        || roots.stream().anyMatch(root -> matchesUnder(root, glob, path)));
    }

    private static boolean matchesUnder(Root root, Glob glob, String path) {
        Optional<String> below = PosixPaths.relative(path, ManifestFinder.toPosix(root.nearestFolder()));
        if (below.isEmpty() || !PosixPaths.isWithin(path, ManifestFinder.toPosix(root.real()))) {
            return false;
        }
        String typed = root.folder() ? Path.of(root.given()).normalize() + "/" + below.get() : root.given();
        return glob.matches(below.get()) || (glob.isAnchored() && glob.matches(typed));
    }
}
