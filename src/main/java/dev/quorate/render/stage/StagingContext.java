package dev.quorate.render.stage;

import dev.quorate.render.program.RenderPrograms;
import dev.quorate.source.SourceTree;

/**
 * What the renderings on one side of a change share.
 *
 * @param tree from which their files are read
 * @param workingTree it may have archives that Git ignores, and so the baseline lacks
 * @param charts those of the repository, on this side
 */
public record StagingContext(SourceTree tree, SourceTree workingTree, RenderPrograms programs, ChartIndex charts) {}
