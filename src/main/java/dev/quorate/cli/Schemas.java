package dev.quorate.cli;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.model.Reader;
import dev.quorate.policy.Checker;
import dev.quorate.source.FileTree;
import dev.quorate.source.Loader;
import dev.quorate.source.Progress;
import dev.quorate.source.SourceException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads the CRDs that {@code --schemas} names. */
final class Schemas {
    private Schemas() {}

    static Checker added(Checker checker, List<String> paths, Path here) {
        if (paths.isEmpty()) {
            return checker;
        }
        Loader loader = new Loader(null, it -> Reader.Kind.of(it.id()).equals(Reader.Kind.CRD), Progress.NONE);
        List<Manifest> crds = new ArrayList<>();
        for (String path : paths) {
            List<ManifestFile> files = loader.load(
                    FileTree.list(List.of(FileTree.Root.of(path, here)), unused -> false, UnaryOperator.identity()));
            files.stream().flatMap(file -> file.broken().stream()).findFirst().ifPresent(broken -> {
                throw new SourceException("%s:%d: %s"
                        .formatted(
                                broken.source().name(),
                                broken.source().position(broken.offset()).line(),
                                broken.cause()));
            });
            if (files.stream().allMatch(file -> file.manifests().isEmpty())) {
                throw new SourceException("--schemas %s holds no CustomResourceDefinition".formatted(path));
            }
            files.forEach(
                    file -> crds.addAll(file.keeping(checker::isDefinition).manifests()));
        }
        return checker.knowing(crds);
    }
}
