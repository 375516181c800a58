package dev.quorate.agent;

import dev.quorate.backup.BackupArchive;
import dev.quorate.backup.BackupHeader;
import dev.quorate.backup.DamagedDataException;
import dev.quorate.cluster.driver.ClusterNames;
import dev.quorate.cluster.driver.Engine;
import dev.quorate.cluster.driver.EngineData;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOutcome;
import dev.quorate.cluster.job.Position;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Checks a survivor's volume or a backup, and says how far its data has come. */
record SourceReader(Engine engine, ClusterNames names, Mounts mounts) {
    EngineData data() {
        return engine.data().orElseThrow();
    }

    /** Leaves a backup's snapshot in the work folder. */
    JobOutcome read(DataSource source) throws IOException {
        if (source instanceof DataSource.Stored stored) {
            return unpack(stored);
        }
        return data().positionOfVolume(mounts.source(), mounts.seed().work())
                .<JobOutcome>map(JobOutcome.VolumeRead::new)
                .orElseGet(JobOutcome.VolumeEmpty::new);
    }

    private JobOutcome unpack(DataSource.Stored backup) throws IOException {
        Path snapshot = mounts.seed().snapshot();
        BackupArchive.Checked found;
        try (InputStream stored = mounts.store(backup.location()).read();
                OutputStream out = Files.newOutputStream(snapshot)) {
            found = BackupArchive.unpack(stored, out);
        }
        if (!backup.sha256().isEmpty() && !backup.sha256().equals(found.sha256())) {
            throw new DamagedDataException("it is not the file that its QuorumBackup has the checksum of");
        }
        BackupHeader header = found.header();
        // The operator refuses another engine's, which this one could not read.
        boolean readable = header.engine().equals(engine.id());
        Optional<String> obstacle = readable ? data().obstacleToRestoring(snapshot, names) : Optional.empty();
        if (obstacle.isPresent()) {
            throw new DamagedDataException(obstacle.get());
        }
        long revision = readable
                ? data().positionOfSnapshot(snapshot, mounts.seed().work()).revision()
                : 0;
        return new JobOutcome.BackupRead(
                new Position(0, 0, revision, header.position()),
                header.engine(),
                header.engineVersion(),
                found.bytes(),
                found.sha256());
    }
}
