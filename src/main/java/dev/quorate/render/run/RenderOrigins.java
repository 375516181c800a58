package dev.quorate.render.run;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.kustomize.KustomizeSource;
import dev.quorate.render.stage.DirectorySource;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.source.SourceTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files and folders that stand for a rendering in a policy and in a report.
 *
 * @param known the objects in plain files
 */
record RenderOrigins(SourceTree tree, List<Manifest> known, StagedTarget staged) {
    /** The file that declares it, or else the nearest above that is written in one. */
    String file() {
        return staged.lineage().stream()
                .flatMap(it -> declaredIn(it).stream())
                .findFirst()
                .orElse(staged.target().file());
    }

    /** Its file in its overlay, that overlay, each overlay and declaration above it, and its release's values files. A folder with no kustomization only collects files, which stand for themselves. */
    List<String> of(ObjectId object) {
        if (collects(staged)) {
            return List.of(fileOf(object, staged).orElseGet(this::file));
        }
        List<String> paths = new ArrayList<>();
        staged.target()
                .source()
                .origin()
                .flatMap(folder -> fileOf(object, staged).filter(path -> PosixPaths.isWithin(path, folder)))
                .ifPresent(paths::add);
        for (StagedTarget each :
                staged.lineage().stream().takeWhile(it -> !collects(it)).toList()) {
            if (each.target().declaration().isEmpty()) {
                paths.add(each.target().file());
            } else if (each.target().source() instanceof KustomizeSource overlay) {
                KustomizeSource.fileIn(tree, overlay.folder()).ifPresent(paths::add);
            }
            declaredIn(each).ifPresent(paths::add);
        }
        return Stream.concat(paths.isEmpty() ? Stream.of(file()) : paths.stream(), staged.valuesFiles().stream())
                .toList();
    }

    private boolean collects(StagedTarget target) {
        RenderSource source = target.target().source();
        return source instanceof DirectorySource
                || (source instanceof KustomizeSource overlay
                        && KustomizeSource.fileIn(tree, overlay.folder()).isEmpty());
    }

    /** Only a plain file or a folder that collects files declares anything by a file of its own. An overlay's base is not that overlay's alone. */
    private Optional<String> declaredIn(StagedTarget target) {
        List<StagedTarget> lineage = target.lineage();
        return target.target().declaration().flatMap(declaration -> {
            StagedTarget parent = lineage.get(1);
            return parent.isPlainFile()
                    ? Optional.of(parent.target().file())
                    : fileOf(declaration.id(), parent)
                            .filter(path -> collects(parent)
                                    || parent.target()
                                            .source()
                                            .origin()
                                            .filter(folder -> PosixPaths.isWithin(path, folder))
                                            .isPresent());
        });
    }

    private Optional<String> fileOf(ObjectId object, StagedTarget holder) {
        return known.stream()
                .filter(it ->
                        it.id().name().equals(object.name()) && it.id().kind().equals(object.kind()))
                .map(it -> it.source().path())
                .filter(holder.stage().parts()::contains)
                .findFirst();
    }
}
