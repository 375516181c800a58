package dev.quorate.agent;

import dev.quorate.backup.DamagedDataException;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.job.DataSource;
import dev.quorate.cluster.job.JobOrder;
import dev.quorate.cluster.job.JobOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.apache.commons.io.file.PathUtils;

/** Fills a founder's volume, in stages between which the engine's own programs may run. Its engine sees nothing until the last has ended. */
record SeedTask(SourceReader reader, JobOrder.Seed order, Clock clock) {
    JobOutcome run(Assignment.Stage stage, String password) throws IOException {
        SeedFolders folders = reader.mounts().seed();
        switch (stage) {
            case FETCH -> fetch(folders);
            case CAPTURE -> reader.data().capture(folders, password);
            case INSTALL -> {
                reader.data().install(folders, reader.names(), order.founder(), clock.instant());
                clear(folders.staged());
            }
            case RUN -> throw new IllegalArgumentException("a founder is seeded in stages");
        }
        return new JobOutcome.Done();
    }

    private void fetch(SeedFolders folders) throws IOException {
        takeVolume(folders);
        clear(folders.staged());
        JobOutcome found = reader.read(order.source());
        boolean same = found instanceof JobOutcome.BackupRead backup
                ? backup.position().equals(order.position())
                : found.equals(new JobOutcome.VolumeRead(order.position()));
        if (!same) {
            throw new IOException(
                    "it has changed since it was read at " + order.position().text());
        }
        if (order.source() instanceof DataSource.Survivor) {
            reader.data().export(reader.mounts().source(), folders);
        }
    }

    /** Data that an earlier Job for this claim has left is the right data. Any other came with a volume that was not wiped. */
    private void takeVolume(SeedFolders folders) throws IOException {
        Path mark = folders.volume().resolve(".seeded-for-" + order.claimUid());
        if (Files.exists(mark)) {
            return;
        }
        if (holdsData(folders)) {
            throw new IOException("the new claim of %s has a volume that holds data already. Delete that claim"
                    .formatted(order.founder()));
        }
        Files.createFile(mark);
    }

    private boolean holdsData(SeedFolders folders) throws IOException {
        try {
            return reader.data()
                    .positionOfVolume(folders.volume(), folders.work())
                    .isPresent();
        } catch (DamagedDataException e) {
            return true;
        }
    }

    private static void clear(Path folder) throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
    }
}
