package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.SlashPaths;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A volume at a path of a container. */
public record Mount(String volume, String path, String subPath, Field field) {

    public static List<Mount> readAll(Field container) {
        return container.get("volumeMounts").items().stream()
                .map(mount -> new Mount(
                        mount.get("name").scalar().orElse(""),
                        SlashPaths.normalise(mount.get("mountPath").text().orElse("")),
                        mount.get("subPath")
                                .or(mount.get("subPathExpr"))
                                .scalar()
                                .orElse(""),
                        mount))
                .toList();
    }

    /** The innermost mount that holds the path. */
    public static Optional<Mount> holding(String path, List<Mount> mounts) {
        return mounts.stream()
                .filter(mount -> SlashPaths.isWithin(path, mount.path))
                .max(Comparator.comparingInt(mount -> mount.path.length()));
    }

    /** Where a path under this mount lies in its volume. */
    public String inVolume(String containerPath) {
        return SlashPaths.normalise(subPath + "/" + containerPath.substring(path.length()));
    }
}
