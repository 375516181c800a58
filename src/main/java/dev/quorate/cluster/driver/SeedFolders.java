package dev.quorate.cluster.driver;

import java.nio.file.Path;

/**
 * Where the containers of a Job pass a founder's data to each other.
 *
 * @param work lasts as long as the pod
 * @param volume the founder's
 */
public record SeedFolders(Path work, Path volume) {
    public static final String WORK = "/work";
    public static final String VOLUME = "/founder";
    public static final String SNAPSHOT = "snapshot";
    public static final String STAGED = "staged";

    public Path snapshot() {
        return work.resolve(SNAPSHOT);
    }

    /** On the founder's volume, where its engine does not look. */
    public Path staged() {
        return volume.resolve(STAGED);
    }
}
