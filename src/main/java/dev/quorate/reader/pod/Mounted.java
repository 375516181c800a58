package dev.quorate.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.model.DataDirectory;
import dev.quorate.reader.shell.Variables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A container's mounts, and what lies behind them.
 *
 * @param claims the claim templates, by name
 */
public record Mounted(Field container, List<Mount> mounts, Field volumes, Map<String, Field> claims) {

    public DataDirectory follow(String role, String path) {
        Optional<Mount> mount = Mount.holding(path, mounts);
        if (mount.isEmpty()) {
            return new DataDirectory(role, new DataDirectory.Ephemeral(path + " is on no volume"), container);
        }
        Set<String> places = Variables.isKnown(path) ? Set.of(mount.get().inVolume(path)) : Set.of();
        DataDirectory found = backing(mount.get(), path, places);
        return new DataDirectory(role, found.backing(), found.field());
    }

    public boolean keepsNothing() {
        return mounts.stream()
                .allMatch(mount -> backing(mount, "", Set.of()).backing() instanceof DataDirectory.Ephemeral);
    }

    /** A claim template shadows a volume of the same name. */
    private DataDirectory backing(Mount mount, String path, Set<String> places) {
        Field claim = claims.get(mount.volume());
        if (claim != null) {
            return new DataDirectory("", new DataDirectory.Persistent(mount.volume(), places), claim);
        }
        return volumes.named(mount.volume())
                .map(volume -> new DataDirectory("", Volumes.backing(volume, path, places), volume))
                .orElseGet(() -> new DataDirectory(
                        "",
                        new DataDirectory.Ephemeral("%s is on the mount %s, which names no claim or volume"
                                .formatted(path, mount.volume())),
                        mount.field().scalar().isPresent()
                                ? mount.field()
                                : mount.field().get("name")));
    }
}
