package dev.quorate.backup;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes files outlast a crash of their node. */
public final class DurableFiles {
    private DurableFiles() {}

    /** Moves a finished folder into place. If the place is taken, an earlier run has done so, and a member may be using it. */
    public static void publish(Path finished, Path place) throws IOException {
        if (Files.exists(place)) {
            return;
        }
        try (Stream<Path> all = Files.walk(finished)) {
            for (Path path : all.toList()) {
                sync(path);
            }
        }
        Files.move(finished, place, StandardCopyOption.ATOMIC_MOVE);
        sync(Objects.requireNonNull(place.getParent()));
    }

    static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
