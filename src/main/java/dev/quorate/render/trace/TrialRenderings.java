package dev.quorate.render.trace;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.ManifestFile;
import dev.quorate.manifest.SourceText;
import dev.quorate.render.run.RenderOutput;
import dev.quorate.render.run.StagedTarget;
import dev.quorate.render.run.TreeRenderer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Renders an output again with one of its files edited. One rendering answers for all the findings that try the same edit. */
final class TrialRenderings {
    private static final int MOST_TRIALS = 150;

    private record Trial(StagedTarget target, boolean upgrade, Object edit) {}

    private final TreeRenderer renderer;
    private final Map<Trial, Optional<ManifestFile>> trials = new HashMap<>();

    TrialRenderings(TreeRenderer renderer) {
        this.renderer = renderer;
    }

    /**
     * Nothing if it does not render, or if too many have been tried.
     *
     * @param name equal for equal edits
     */
    Optional<ManifestFile> of(RenderOutput output, Object name, Supplier<SourceText> edit) {
        Trial key = new Trial(output.staged(), output.upgrade(), name);
        if (trials.size() < MOST_TRIALS && !trials.containsKey(key)) {
            SourceText edited = edit.get();
            trials.put(
                    key, renderer.editing(Map.of(edited.path(), edited.bytes())).retrace(output));
        }
        return trials.getOrDefault(key, Optional.empty());
    }

    static Optional<Field> counterpart(Field field, ManifestFile file) {
        return NondeterministicValues.sameObjectIn(field.manifest(), file)
                .map(it -> it.read().follow(field.path()));
    }
}
