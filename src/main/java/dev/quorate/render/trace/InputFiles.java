package dev.quorate.render.trace;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.ObjectId;
import dev.quorate.manifest.SourceText;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.run.StagedTarget;
import dev.quorate.render.run.TreeRenderer;
import dev.quorate.source.SourceTree;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The files that each output was rendered from. */
final class InputFiles {
    private static final int LARGEST_FILE = 1 << 20;

    private final TreeRenderer renderer;
    private final Optional<SourceTree> oldTree;
    private final Map<String, SourceFile> sources = new HashMap<>();
    private final Map<StagedTarget, List<SourceFile>> searched = new HashMap<>();
    private final Map<StagedTarget, Map<String, byte[]>> inputs = new HashMap<>();

    InputFiles(TreeRenderer renderer, Optional<SourceTree> oldTree) {
        this.renderer = renderer;
        this.oldTree = oldTree;
    }

    /** The same field in each object of these files that may have become the field's, the likeliest last. Absent ones are left out. */
    List<Field> namesakesOf(Field field, RenderOutput output) {
        ObjectId id = field.manifest().id();
        return of(output).stream()
                .flatMap(file -> file.objectsOf(id.kind()).stream())
                .filter(it -> id.name().contains(it.id().name()))
                .sorted(Comparator.comparingInt(it -> it.id().name().length()))
                .map(it -> it.read().follow(field.path()))
                .filter(Field::present)
                .toList();
    }

    /** For one of those. */
    Candidate placeOf(Field namesake) {
        return new Candidate(
                Objects.requireNonNull(sources.get(namesake.manifest().source().path())), namesake.offset());
    }

    List<SourceFile> of(RenderOutput output) {
        return searched.computeIfAbsent(
                output.staged(),
                staged -> inputsOf(output).entrySet().stream()
                        .filter(it -> it.getValue().length <= LARGEST_FILE
                                && !it.getKey().matches(".*\\.(tgz|md|txt|png|lock|schema\\.json)"))
                        .map(it -> source(output, it.getKey()))
                        .distinct()
                        .toList());
    }

    /** Its own files, and then those of whatever declares it, which win over them. */
    private Map<String, byte[]> inputsOf(RenderOutput output) {
        return inputs.computeIfAbsent(output.staged(), staged -> {
            Map<String, byte[]> files = new LinkedHashMap<>();
            for (StagedTarget each : staged.lineage()) {
                files.putAll(
                        each.target().commit().isPresent()
                                ? Map.of()
                                : each.stage().inputs());
                each.consulted().forEach(path -> renderer.tree().file(path).ifPresent(bytes -> files.put(path, bytes)));
            }
            return files;
        });
    }

    /** One for each file, since fixes are grouped by it. One that the change has deleted is read from the baseline. */
    SourceFile source(RenderOutput output, String path) {
        return sources.computeIfAbsent(renderer.tree().real(path), real -> {
            byte[] bytes =
                    renderer.tree().file(real).orElseGet(() -> inputsOf(output).getOrDefault(path, new byte[0]));
            return new SourceFile(
                    SourceText.decode(renderer.options().names().apply(real), real, bytes),
                    () -> oldTree.map(tree -> tree.file(real)
                            .map(it -> SourceText.decode("", "", it).text())
                            .orElse("")));
        });
    }
}
