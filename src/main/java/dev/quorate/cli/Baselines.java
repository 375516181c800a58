package dev.quorate.cli;

import dev.quorate.manifest.Baseline;
import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.source.DiskTree;
import dev.quorate.source.FileTree;
import dev.quorate.source.FileTree.Root;
import dev.quorate.source.GitBaseline;
import dev.quorate.source.Loader;
import dev.quorate.source.Repository;
import dev.quorate.source.SourceException;
import dev.quorate.source.TargetBranch;
import dev.quorate.source.Tree;
import dev.quorate.source.Unchanged;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Reads the baseline that {@code --base} or {@code --before} names.
 *
 * @param common the folder that holds all the roots
 */
record Baselines(
        Terminal terminal, List<Root> roots, Root here, Path common, Loader loader, Predicate<String> excluded) {
    /**
     * The state before the change.
     *
     * @param tree from which charts and overlays can be rendered, unless it is only manifests
     */
    record Earlier(Baseline baseline, Supplier<Optional<Tree>> tree) {}

    Earlier ofCommit(String given, List<ManifestFile> current) {
        Repository repository = Repository.of(roots.isEmpty() ? List.of(here) : roots);
        String ref = given.equals(Repository.AUTO) ? new TargetBranch(repository, terminal.environment()).ref() : given;
        String commit = repository.mergeBase(ref);
        if (given.equals(Repository.AUTO)) {
            terminal.complain("comparing with " + ref);
        }
        return new Earlier(
                GitBaseline.read(repository, commit, roots, here, loader, excluded, new Unchanged(current)),
                () -> Optional.of(repository.tree(commit)));
    }

    Earlier ofPath(String given) {
        List<ManifestFile> before;
        Optional<Root> folder = Optional.empty();
        if (given.equals(Inputs.STANDARD_INPUT)) {
            before = List.of(loader.load(terminal.in()));
        } else {
            Root root = Root.of(given, here.real());
            before = loader.load(FileTree.list(List.of(root), excluded, path -> counterpart(path, root)));
            folder = Optional.of(root).filter(it -> it.folder() && !roots.isEmpty());
        }
        boolean stream = given.equals(Inputs.STANDARD_INPUT) || given.matches("/(dev|proc/self)/fd/\\d+");
        if (stream && before.stream().allMatch(file -> file.content() == ManifestFile.Content.EMPTY)) {
            throw new SourceException(
                    "the baseline is empty; did the command that writes it fail? For none at all, pass --before /dev/null");
        }
        // What kubectl prints shows more of a cluster than a change declares, and a folder may hold more than some
        // files.
        Predicate<Manifest> live = old -> old.read().get("metadata", "uid").present();
        Optional<Tree> tree = folder.map(it -> new DiskTree(it.real(), common));
        return new Earlier(new Baseline(before, folder.isPresent() ? live.or(this::isOutsideRoots) : live), () -> tree);
    }

    private boolean isOutsideRoots(Manifest old) {
        return roots.stream()
                .noneMatch(root -> SlashPaths.isWithin(old.source().path(), FileTree.slashed(root.real())));
    }

    /** The path that a file of the baseline would have among the files being checked. */
    private String counterpart(String path, Root before) {
        if (!before.folder() && roots.size() == 1 && !roots.get(0).folder()) {
            return FileTree.slashed(roots.get(0).real());
        }
        String folder = FileTree.slashed(before.nearestFolder());
        return SlashPaths.isWithin(path, folder)
                ? SlashPaths.normalise(FileTree.slashed(common) + "/" + path.substring(folder.length()))
                : path;
    }
}
