package dev.quorate.cluster.driver;

import dev.quorate.cluster.job.Position;
import dev.quorate.cluster.state.EngineView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The engine's own part of a backup, a restore and a recovery. It runs in a Job, and a failure's message is a clause. */
public interface EngineData {
    /** What an engine counts jumps ahead with the time since this, so that no restore takes it back. It must never move. */
    Instant CLOCK_STARTS = Instant.parse("2025-01-01T00:00:00Z");

    /**
     * The engine's snapshot. Reading it fails unless it is whole.
     *
     * @param live whether it comes from the member as it is read, which can reuse no space meanwhile
     */
    record Snapshot(String name, long size, InputStream stream, boolean live, String position) {}

    /** The caught-up voters that can give a snapshot, the best first. */
    List<String> sources(EngineView view);

    /**
     * Holds all that the member had when it was last observed, and pauses no write.
     *
     * @param observed how far the cluster had come then
     */
    Snapshot snapshot(ClusterConnection connection, String member, Position observed, Path scratch) throws IOException;

    Position positionOfSnapshot(Path snapshot, Path scratch) throws IOException;

    /** Why the operator could not run this cluster on that snapshot, though it is whole. */
    default Optional<String> obstacleToRestoring(Path snapshot, ClusterNames names) throws IOException {
        return Optional.empty();
    }

    /** Of a member's volume, which is only read. Nothing if it is empty. */
    Optional<Position> positionOfVolume(Path volume, Path scratch) throws IOException;

    /** Makes a snapshot of all that a member's volume holds or, for an engine with a replayer, prepares what that needs. */
    void export(Path volume, SeedFolders folders) throws IOException;

    /** Makes the snapshot once the replayer runs. The password is the administrator's, or empty. */
    default void capture(SeedFolders folders, String password) throws IOException {}

    /** Puts the data of a cluster of one on the founder's volume, from the snapshot or from what the converter has made of it. */
    void install(SeedFolders folders, ClusterNames names, String founder, Instant now) throws IOException;
}
