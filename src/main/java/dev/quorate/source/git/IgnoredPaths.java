package dev.quorate.source.git;

import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.ManifestFinder.Root;
import dev.quorate.source.SourceException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Says of a real path whether Git ignores it and the user has not asked for it. Each repository answers for its own
 * files, and none is asked before there is a question.
 */
final class IgnoredPaths implements Predicate<String> {
    /** Only a folder that is ignored as a whole, as by {@code build/} or {@code build/*}, would hide this name. */
    private static final String ANY_NAME = "/any-new-manifest.yaml";

    private final Set<String> namedFiles = new HashSet<>();
    private final Set<String> namedFolders = new HashSet<>();
    private final Consumer<String> complaints;
    private final Map<String, Optional<String>> tops = new ConcurrentHashMap<>();
    private final Map<List<String>, Set<String>> listings = new ConcurrentHashMap<>();
    private final Map<String, Boolean> wholly = new ConcurrentHashMap<>();
    private final Set<String> alreadyWarned = ConcurrentHashMap.newKeySet();

    IgnoredPaths(List<Root> roots, Consumer<String> complaints) {
        this.complaints = complaints;
        roots.forEach(root -> (root.folder() ? namedFolders : namedFiles).add(root.path()));
    }

    @Override
    public boolean test(String path) {
        return !namedFiles.contains(path) && isListed(path) && !isAskedFor(path);
    }

    /** Also what lies in a repository that the one at the top ignores, as a clone in {@code vendor/} may. */
    boolean below(String top, String path) {
        return test(path)
                || topOf(PosixPaths.parent(path))
                        .filter(inner -> PosixPaths.relative(inner, top).isPresent() && below(top, inner))
                        .isPresent();
    }

    /** Whether the root is read only because it was named. */
    boolean wouldHide(Root root) {
        String path = root.path();
        return root.folder() ? isWhollyIgnored(path) : isListed(path);
    }

    /** Whether the folder is a repository inside another, which neither tracks it nor anything in it. */
    boolean isForeign(String folder) {
        return topOf(folder).filter(folder::equals).isPresent()
                && namedFolders.stream().noneMatch(named -> PosixPaths.isWithin(named, folder))
                && topOf(PosixPaths.parent(folder))
                        .filter(top -> namedFolders.stream()
                                .noneMatch(named -> PosixPaths.isWithin(folder, named) && isWhollyIgnored(named)))
                        .flatMap(top -> ask(top, List.of(), "ls-files", "-z", "--", literal(folder, top)))
                        .filter(List::isEmpty)
                        .isPresent();
    }

    /**
     * Those of the paths, which need not exist, that the repository around the folder would ignore. One that its history
     * holds was added by force.
     */
    Set<String> among(List<String> paths, String folder) {
        Set<String> ignored = new HashSet<>();
        topOf(folder).filter(top -> !paths.isEmpty()).ifPresent(top -> {
            List<String> names = paths.stream()
                    .filter(path -> !namedFiles.contains(path) && !isAskedFor(path))
                    .flatMap(path -> PosixPaths.relative(path, top).stream())
                    .map("./"::concat)
                    .toList();
            checkIgnore(top, names).forEach(name -> ignored.add(PosixPaths.resolve(top, name)));
            if (!ignored.isEmpty()) {
                List<String> command = new ArrayList<>(List.of(
                        "log", "--format=", "--name-only", "--no-renames", "--full-history", "-z", "HEAD", "--"));
                ignored.stream()
                        .map(path -> literal(firstBelow(folder, path), top))
                        .distinct()
                        .forEach(command::add);
                new GitCommand(Path.of(top))
                        .run(command.toArray(String[]::new))
                        .records()
                        .forEach(name -> ignored.remove(PosixPaths.resolve(top, name)));
            }
        });
        return ignored;
    }

    private boolean isAskedFor(String path) {
        Optional<String> top = topOf(PosixPaths.parent(path));
        return namedFolders.stream()
                .anyMatch(named ->
                        PosixPaths.isWithin(path, named) && topOf(named).equals(top) && isWhollyIgnored(named));
    }

    private boolean isWhollyIgnored(String folder) {
        return wholly.computeIfAbsent(
                folder,
                key -> topOf(folder)
                        .flatMap(top -> PosixPaths.relative(folder, top)
                                .map(name -> !checkIgnore(top, List.of("./" + name + ANY_NAME))
                                        .isEmpty()))
                        .orElse(false));
    }

    private List<String> checkIgnore(String top, List<String> names) {
        return ask(top, names, "check-ignore", "--no-index", "--stdin", "-z").orElse(List.of());
    }

    private boolean isListed(String path) {
        Optional<String> found = topOf(PosixPaths.parent(path)).filter(it -> !it.equals(path));
        if (found.isEmpty()) {
            return false;
        }
        String top = found.get();
        // Some versions of Git fail when asked about a path inside an ignored folder, so it is asked from further up.
        boolean whole = namedFolders.stream().anyMatch(named -> PosixPaths.isWithin(top, named));
        Set<String> listing = listings.computeIfAbsent(List.of(top, whole ? top : firstBelow(top, path)), this::list);
        return !listing.isEmpty() && PosixPaths.upwards(path, top).anyMatch(listing::contains);
    }

    /** Git names an ignored folder without entering it, and never a file that it tracks. */
    private Set<String> list(List<String> topAndFolder) {
        String top = topAndFolder.get(0);
        String part = literal(topAndFolder.get(1), top);
        return ask(top, List.of(), "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z", part)
                .orElse(List.of())
                .stream()
                .map(name -> PosixPaths.resolve(top, name))
                .collect(Collectors.toSet());
    }

    /** Without an answer everything is read, and the user is told once. */
    private Optional<List<String>> ask(String top, List<String> input, String... arguments) {
        String reason;
        try {
            GitCommand.Result answer = new GitCommand(Path.of(top)).runOn(input, arguments);
            // The status of check-ignore is 1 if nothing is ignored.
            if (answer.status() <= 1) {
                return Optional.of(answer.records());
            }
            reason = answer.reason();
        } catch (SourceException e) {
            reason = String.valueOf(e.getMessage());
        }
        complain(top, reason);
        return Optional.empty();
    }

    void complain(String top, String reason) {
        if (alreadyWarned.add(top)) {
            complaints.accept(
                    "reading %s as a plain folder, with whatever Git ignores there: %s".formatted(top, reason));
        }
    }

    private static String firstBelow(String folder, String path) {
        return PosixPaths.resolve(
                folder, PosixPaths.relative(path, folder).orElse("").split("/", 2)[0]);
    }

    private static String literal(String path, String top) {
        return PosixPaths.relative(path, top).map(":(literal)"::concat).orElse(".");
    }

    private Optional<String> topOf(String folder) {
        Optional<String> top = tops.get(folder);
        if (top == null) {
            top = new File(folder, ".git").exists()
                    ? Optional.of(folder)
                    : folder.equals("/") ? Optional.empty() : topOf(PosixPaths.parent(folder));
            tops.put(folder, top);
        }
        return top;
    }
}
