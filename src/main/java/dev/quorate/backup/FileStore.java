package dev.quorate.backup;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.IOUtils;

/** A backup on a mounted claim. Only one is written to a claim at a time. */
public record FileStore(Path file) implements BackupStore {
    private static final String PARTIAL = ".partial";
    private static final int BUFFER_BYTES = 1 << 18;

    @Override
    public void write(InputStream archive, long bytes) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        try (DirectoryStream<Path> abandoned = Files.newDirectoryStream(folder, ".*" + PARTIAL)) {
            for (Path leftover : abandoned) {
                Files.deleteIfExists(leftover);
            }
        }
        long free = Files.getFileStore(folder).getUsableSpace();
        if (free < bytes) {
            throw new IOException(
                    "the claim is full: it has %d bytes free, and the backup needs %d. Raise spec.backup.storage.size, or lower spec.backup.keep"
                            .formatted(free, bytes));
        }
        Path partial = folder.resolve("." + UUID.randomUUID() + PARTIAL);
        try {
            try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
                IOUtils.copyLarge(archive, out, new byte[BUFFER_BYTES]);
                out.getFD().sync();
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            DurableFiles.sync(folder);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    @Override
    public InputStream read() throws IOException {
        if (!Files.exists(file)) {
            throw new IOException("the claim has no file " + file.getFileName());
        }
        return Files.newInputStream(file);
    }

    @Override
    public void delete() throws IOException {
        Files.deleteIfExists(file);
    }
}
