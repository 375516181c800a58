package dev.quorate.render.discover;

import dev.quorate.manifest.Manifest;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.render.stage.RenderTarget;
import java.util.List;

/** Finds what there is to render. A tool is known by the files that mark its folders, and a deployer by its objects. */
public interface SourceFinder {
    /** The names of the files that mark a folder as this tool's. */
    default List<String> markerFiles() {
        return List.of();
    }

    /** Whether the file is one of those, or marks its folder by where it stands. */
    default boolean isMarker(String path) {
        return markerFiles().contains(PosixPaths.name(path));
    }

    /** The targets that one of its marker files stands for, where nothing in view deploys it. */
    default List<RenderTarget> targetsAt(String markerFile, RootContext context) {
        return List.of();
    }

    /** Whether the object tells this deployer to deploy something. */
    default boolean deploys(Manifest object) {
        return false;
    }

    /** Whether the object is of a kind that only this deployer looks up, and so must be kept in memory for it. */
    default boolean consults(Manifest object) {
        return false;
    }

    /** Whether a file or a template with this text may give an object that it {@link #deploys}. */
    default boolean mayDeploy(String text) {
        return false;
    }

    /** Whether that object may also name files of the repository, so that a change reaches it from anywhere. */
    default boolean mayDeployFiles(String text) {
        return false;
    }

    /**
     * The targets of an object that it {@link #deploys}.
     *
     * @throws RenderException if it cannot be made sense of
     */
    default List<RenderTarget> targetsOf(Manifest object, DeployerContext context) {
        return List.of();
    }
}
