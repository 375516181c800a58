package dev.quorate.cli.input;

import dev.quorate.check.Checker;
import dev.quorate.check.reader.Readers;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.source.ManifestFinder.Root;
import dev.quorate.source.git.GitBaseline;
import dev.quorate.source.git.Repository;
import dev.quorate.source.git.WorkingTree;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The files outside the paths, on both sides. A values file, a ConfigMap or a component means nothing without what deploys it from there. */
record RestOfRepository(List<ManifestFile> now, List<ManifestFile> old) {
    static final RestOfRepository NONE = new RestOfRepository(List.of(), List.of());

    /** Whether the change touches a file that is not judged as it stands. A baseline from Git shares the files that it leaves alone. */
    static boolean isNeeded(GitBaseline git, Checker checker) {
        Set<ManifestFile> touched = Collections.newSetFromMap(new IdentityHashMap<>());
        touched.addAll(git.files());
        git.baseline().files().stream()
                .filter(old -> !touched.remove(old))
                .toList()
                .forEach(touched::add);
        return touched.stream()
                        .anyMatch(file -> file.objects() == 0
                                || !file.manifests().stream().allMatch(checker.readers()::reads)
                                || file.manifests().stream().anyMatch(Readers::isPartial))
                || git.touchesOtherFiles();
    }

    /** Reads all of the repository, and keeps what the paths do not hold. */
    static RestOfRepository read(
            Repository repository, String commit, WorkingTree.ReadOptions options, List<Root> roots) {
        Root top = Root.of(repository.top(), options.here().real());
        WorkingTree.ReadOptions quiet = new WorkingTree.ReadOptions(
                options.here(), options.loader(), options.excluded(), Optional.empty(), complaint -> {});
        GitBaseline whole = new GitBaseline(
                repository, commit, new WorkingTree(quiet, List.of(top), top.real(), UnaryOperator.identity()));
        Predicate<ManifestFile> outside =
                file -> roots.stream().noneMatch(root -> PosixPaths.isWithin(file.path(), root.path()));
        return new RestOfRepository(
                whole.files().stream().filter(outside).toList(),
                whole.baseline().files().stream().filter(outside).toList());
    }
}
