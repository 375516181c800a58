package dev.quorate.render.stage;

import dev.quorate.render.program.RenderPrograms;
import dev.quorate.source.SourceTree;
import java.util.Optional;

/**
 * What the renderings on one side of a change share.
 *
 * @param tree from which their files are read
 * @param workingTree it may have archives that Git ignores, and so the baseline lacks
 * @param charts those of the repository, on this side
 * @param baseline the other side, if this is the change; it may hold the version of a chart that is depended on
 */
public record StagingContext(
        SourceTree tree,
        SourceTree workingTree,
        RenderPrograms programs,
        ChartIndex charts,
        Optional<StagingContext> baseline) {
    public StagingContext reading(SourceTree other) {
        return new StagingContext(other, workingTree, programs, charts, baseline);
    }
}
