package dev.quorate.render.stage;

import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.text.PosixPaths;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A folder of plain manifests that something deploys.
 *
 * @param include a pattern from the folder, or empty for all
 * @param ignored files that its deployer never sees
 * @param pruned whether an object is deleted once it is no longer among them
 */
public record DirectorySource(
        String path, boolean recursive, String include, String exclude, Set<String> ignored, boolean pruned)
        implements RenderSource {
    private static final String SKIP_MARKER = "+argocd:skip-file-rendering";

    @Override
    public void stage(StagedFiles stage, Optional<String> namespace) {
        Predicate<String> included = include.isEmpty() ? name -> true : PathPattern.LOOSE.compile(include);
        Predicate<String> excluded = exclude.isEmpty() ? name -> false : PathPattern.LOOSE.compile(exclude);
        List<String> files = recursive
                ? stage.tree().list(path)
                : stage.tree().children(path).stream()
                        .map(name -> PosixPaths.resolve(path, name))
                        .filter(stage.tree()::shows)
                        .toList();
        for (String file : files.stream().sorted().toList()) {
            String name = PosixPaths.relative(file, path).orElse("");
            if (name.endsWith(".libsonnet") && files.stream().anyMatch(it -> it.endsWith(".jsonnet"))) {
                stage.takeUnseen(file);
            }
            if (!name.matches("(?s).*\\.(ya?ml|json|jsonnet)")
                    || !included.test(name)
                    || excluded.test(name)
                    || ignored.contains(file)) {
                continue;
            }
            if (name.endsWith(".jsonnet")) {
                stage.takeUnseen(file);
                stage.omit(new Omission(
                        Omission.Kind.SOURCE,
                        name,
                        "Quorate does not run the Jsonnet in " + stage.nameOf(file),
                        Omission.BY_HAND));
            } else if (stage.tree()
                    .file(file)
                    .filter(bytes -> FileText.of(file, bytes).contains(SKIP_MARKER))
                    .isEmpty()) {
                stage.takePart(file);
            }
        }
        stage.require(path);
    }

    /** A broken file is reported where it stands, and not again here. */
    @Override
    public Optional<ManifestFile> render(RenderRun run) {
        List<ManifestFile> files = run.stage().inputs().entrySet().stream()
                .filter(it -> run.stage().parts().contains(it.getKey()))
                .map(it -> run.parser().apply(it.getValue()))
                .toList();
        ManifestFile empty = run.parser().apply(new byte[0]);
        return Optional.of(new ManifestFile(
                empty.name(),
                empty.path(),
                ManifestFile.Content.MANIFESTS,
                files.stream().mapToInt(ManifestFile::objects).sum(),
                ManifestFile.manifestsIn(files),
                List.of()));
    }

    @Override
    public boolean repeats(RenderSource ancestor) {
        return ancestor instanceof DirectorySource other && other.path.equals(path) && other.include.equals(include);
    }

    @Override
    public Optional<String> origin() {
        return Optional.of(path);
    }
}
