package dev.quorate.render.stage;

import dev.quorate.manifest.ManifestFile;
import java.util.Optional;

/**
 * One way to make manifests, such as a chart's release. Supporting another tool means implementing this, as a record: two that are equal, and
 * whose stages are the same, are taken to render the same.
 */
public interface RenderSource {
    /**
     * Gathers every file that the rendering reads, and names the command to run on them.
     *
     * @throws RenderException if it cannot be rendered
     */
    void stage(StagedFiles stage, Optional<String> namespace);

    /** Makes the manifests from what was staged. Empty if something that was left out keeps it from running. */
    Optional<ManifestFile> render(RenderRun run);

    /** Whether it is one that it descends from, as with an Application that manages its own folder. */
    default boolean repeats(RenderSource ancestor) {
        return equals(ancestor);
    }

    /** Whether a rendering that starts from this part of it is needless beside it. */
    default boolean supersedes(String part) {
        return true;
    }

    /** The folder of the repository that it is made from. */
    default Optional<String> origin() {
        return Optional.empty();
    }

    /** The folder under which a policy's paths find what it deploys, or empty for its declaration's. */
    default String policyFolder() {
        return "";
    }
}
