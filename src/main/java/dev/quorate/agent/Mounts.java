package dev.quorate.agent;

import dev.quorate.backup.BackupStore;
import dev.quorate.backup.FileStore;
import dev.quorate.backup.S3Credentials;
import dev.quorate.backup.S3Store;
import dev.quorate.cluster.driver.SeedFolders;
import dev.quorate.cluster.spec.BackupLocation;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Where a Job's pod has what the agent needs.
 *
 * @param source a survivor's claim, or the one with the backups
 * @param tls the Secret for the cluster's clients
 * @param credentials the Secret for an S3 store
 */
public record Mounts(SeedFolders seed, Path source, Path tls, Path credentials) {
    public static final String SOURCE = "/source";
    public static final String TLS = "/tls";
    public static final String CREDENTIALS = "/credentials";

    static Mounts inPod() {
        return new Mounts(
                new SeedFolders(Path.of(SeedFolders.WORK), Path.of(SeedFolders.VOLUME)),
                Path.of(SOURCE),
                Path.of(TLS),
                Path.of(CREDENTIALS));
    }

    BackupStore store(BackupLocation location) throws IOException {
        if (location instanceof BackupLocation.InS3 object) {
            return new S3Store(
                    object, S3Credentials.in(credentials, object.bucket().credentialsSecret()));
        }
        Path file = source.resolve(((BackupLocation.OnClaim) location).file()).normalize();
        if (!source.equals(file.getParent())) {
            throw new IOException(location.url() + " is not at the top of its claim");
        }
        return new FileStore(file);
    }
}
