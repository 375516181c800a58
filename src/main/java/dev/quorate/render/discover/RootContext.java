package dev.quorate.render.discover;

import dev.quorate.check.policy.InjectedValues;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.program.RenderOptions;
import dev.quorate.render.stage.RenderSource;
import dev.quorate.render.stage.RenderTarget;
import dev.quorate.render.stage.StagingContext;
import dev.quorate.source.SourceTree;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a finder is given for the files that mark a tool's folders.
 *
 * @param injections for a chart's folder, what the policy says that the platform gives it on this side
 */
public record RootContext(
        StagingContext staging, Function<String, List<InjectedValues>> injections, Optional<String> namespace) {
    public SourceTree tree() {
        return staging.tree();
    }

    public RenderOptions options() {
        return staging.programs().options();
    }

    /**
     * A target that no object declares.
     *
     * @param key the file, with what tells it from other targets that start there
     */
    public RenderTarget target(
            String key, String title, String file, RenderSource source, RenderTarget.Ownership ownership) {
        return new RenderTarget(
                key, title, file, source, namespace, Optional.empty(), Optional.empty(), ownership, "", List.of());
    }

    /** What reports call the folder. */
    public String nameOf(String folder) {
        String name = options().names().apply(folder);
        return name.equals(".") ? PosixPaths.name(folder) : name;
    }
}
