package dev.quorate.cli.input;

import dev.quorate.check.Checker;
import dev.quorate.cli.io.Terminal;
import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.FilterPlaceholders;
import dev.quorate.source.ManifestFinder;
import dev.quorate.source.ManifestFinder.Root;
import dev.quorate.source.SourceException;
import dev.quorate.source.SourceTree;
import dev.quorate.source.git.GitBaseline;
import dev.quorate.source.git.Repository;
import dev.quorate.source.git.TargetBranch;
import dev.quorate.source.git.WorkingTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the roots, with the baseline that {@code --base} or {@code --before} names.
 *
 * @param common the folder that holds all the roots
 */
record BaselineLoader(
        Terminal terminal, List<Root> roots, Path common, WorkingTree.ReadOptions reading, WorkingTree working) {
    /** What the roots hold now, and what they are compared with. */
    record Sides(List<ManifestFile> files, Optional<LoadedBaseline> earlier, Function<Checker, RestOfRepository> rest) {
        Sides(List<ManifestFile> files, Optional<LoadedBaseline> earlier) {
            this(files, earlier, checker -> RestOfRepository.NONE);
        }
    }

    /**
     * The state before the change.
     *
     * @param tree from which charts and overlays can be rendered, unless it is only manifests
     * @param extent outside which it says nothing of a file
     */
    record LoadedBaseline(Baseline baseline, Optional<SourceTree> tree, String extent) {
        /** Whether it can tell what a file of the working tree was. If not, the file is no part of the change. */
        boolean covers(Path file) {
            return tree.isPresent() && PosixPaths.isWithin(ManifestFinder.toPosix(file), extent);
        }

        /**
         * What a file held, by its absolute path in the working tree, with Git's filters applied. One that Git ignores is
         * as it is now.
         *
         * @return nothing if there was no such file, or if it is not {@linkplain #covers covered}
         * @throws SourceException if there was one, and it cannot be had
         */
        Optional<byte[]> file(Path file) {
            String path = ManifestFinder.toPosix(file);
            return tree.filter(it -> covers(file) && it.kind(path) != SourceTree.Kind.FOLDER)
                    .flatMap(it -> {
                        Optional<byte[]> bytes = it.file(path);
                        bytes.flatMap(FilterPlaceholders::of)
                                .or(() ->
                                        it.hiddenContent(path).values().stream().findFirst())
                                .ifPresent(hidden -> {
                                    throw new SourceException(
                                            "the baseline of %s cannot be read: %s".formatted(path, hidden.cause()));
                                });
                        return bytes;
                    });
        }
    }

    Sides read(@Nullable String base, @Nullable String before) {
        if (base != null) {
            return ofCommit(base);
        }
        if (before == null) {
            return new Sides(working.load(), Optional.empty());
        }
        List<ManifestFile> files = working.compared().load();
        return new Sides(files, Optional.of(ofPath(before, files)));
    }

    private Sides ofCommit(String given) {
        boolean automatic = given.equals(Repository.AUTO);
        Repository repository = Repository.of(
                roots.isEmpty() ? List.of(reading.here()) : roots, reading.here(), automatic ? "HEAD" : given);
        String ref = automatic ? new TargetBranch(repository, terminal.environment()).ref() : given;
        String commit = repository.mergeBase(ref);
        if (automatic) {
            terminal.complain("comparing with " + ref);
        }
        GitBaseline git = new GitBaseline(repository, commit, working);
        return new Sides(
                git.files(),
                Optional.of(new LoadedBaseline(git.baseline(), Optional.of(git.tree()), repository.top())),
                checker -> roots.isEmpty()
                                || roots.stream().anyMatch(root -> root.path().equals(repository.top()))
                                || !RestOfRepository.isNeeded(git, checker)
                        ? RestOfRepository.NONE
                        : RestOfRepository.read(repository, commit, reading, roots));
    }

    private LoadedBaseline ofPath(String given, List<ManifestFile> current) {
        // What kubectl prints shows more of a cluster than a change declares.
        Predicate<Manifest> live = old -> old.read().get("metadata", "uid").present();
        if (given.equals(Inputs.STANDARD_INPUT)) {
            return ofManifests(List.of(reading.loader().load(terminal.in())), true, live);
        }
        Root root = Root.of(given, reading.here().real());
        WorkingTree old =
                new WorkingTree(reading, List.of(root), root.nearestFolder(), path -> counterpart(path, root));
        List<ManifestFile> before = old.compared().loadBefore(working, current);
        if (!root.folder() || roots.isEmpty()) {
            return ofManifests(before, given.matches("/(dev|proc/self)/fd/\\d+"), live);
        }
        // A folder may hold more than some files.
        before.removeIf(file -> file.hiddenContent().isPresent() && isOutsideRoots(file.path()));
        return new LoadedBaseline(
                new Baseline(before, live.or(it -> isOutsideRoots(it.source().path()))),
                Optional.of(old.tree().moving(ManifestFinder.toPosix(root.real()), ManifestFinder.toPosix(common))),
                ManifestFinder.toPosix(extentOf(root.real(), common)));
    }

    private static LoadedBaseline ofManifests(List<ManifestFile> before, boolean stream, Predicate<Manifest> live) {
        if (stream && before.stream().allMatch(file -> file.content() == ManifestFile.Content.EMPTY)) {
            throw new SourceException(
                    "the baseline is empty; did the command that writes it fail? For none at all, pass --before /dev/null");
        }
        return new LoadedBaseline(new Baseline(before, live), Optional.empty(), "");
    }

    /** With {@code new/db --before old/db}, all of {@code old} stands for {@code new}, as far as a repository reaches. */
    private static Path extentOf(Path before, Path after) {
        Path oldParent = before.getParent();
        Path parent = after.getParent();
        return oldParent == null
                        || parent == null
                        || !Objects.equals(before.getFileName(), after.getFileName())
                        || Stream.of(before, after).anyMatch(it -> Files.exists(it.resolve(".git")))
                ? after
                : extentOf(oldParent, parent);
    }

    private boolean isOutsideRoots(String path) {
        return roots.stream().noneMatch(root -> PosixPaths.isWithin(path, ManifestFinder.toPosix(root.real())));
    }

    /** The path that a file of the baseline would have among the files being checked. */
    private String counterpart(String path, Root before) {
        if (!before.folder() && roots.size() == 1 && !roots.get(0).folder()) {
            return ManifestFinder.toPosix(roots.get(0).real());
        }
        String folder = ManifestFinder.toPosix(before.nearestFolder());
        return PosixPaths.isWithin(path, folder)
                ? PosixPaths.normalise(ManifestFinder.toPosix(common) + "/" + path.substring(folder.length()))
                : path;
    }
}
