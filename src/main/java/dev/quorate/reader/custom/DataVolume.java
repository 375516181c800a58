package dev.quorate.reader.custom;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.SlashPaths;
import dev.quorate.model.DataDirectory;
import dev.quorate.model.Flag;
import dev.quorate.model.PodTemplate;
import dev.quorate.reader.pod.Mount;
import dev.quorate.reader.pod.Mounted;
import dev.quorate.reader.shell.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The volume that an operator mounts for the data, among the mounts that its user adds.
 *
 * @param name as the pod knows it
 * @param storage with the whole volume as its one directory
 * @param container has the user's {@code volumeMounts}, if the API has any
 */
public record DataVolume(String name, String mountPath, PodTemplate.Storage storage, Field container, Field volumes) {

    /** A directory at the path that a setting gives, or else at the operator's. */
    public DataDirectory follow(String role, Optional<Flag> setting, String standard) {
        DataDirectory whole = storage.directories().get(0);
        Optional<Flag> given = setting.filter(it -> !it.value().isEmpty());
        String written = given.map(Flag::value).orElse(standard);
        Field field = given.map(Flag::field).orElse(whole.field());
        if (!Variables.isKnown(written)) {
            return new DataDirectory(role, whole.backing(), whole.field());
        }
        if (!written.startsWith("/")) {
            return new DataDirectory(
                    role, new DataDirectory.Unknown(written + " is relative to the image's working directory"), field);
        }
        String path = SlashPaths.normalise(written);
        List<Mount> mounts = new ArrayList<>(Mount.readAll(container));
        if (mounts.stream().noneMatch(it -> it.path().equals(mountPath))) {
            mounts.add(new Mount(name, mountPath, "", whole.field()));
        }
        Mount mount = Mount.holding(path, mounts).orElse(null);
        if (mount == null) {
            String reason = "%s is outside the operator's volume at %s".formatted(written, mountPath);
            return new DataDirectory(role, new DataDirectory.Ephemeral(reason), field);
        }
        if (!mount.volume().equals(name)) {
            return new Mounted(container, mounts, volumes, Map.of()).follow(role, path);
        }
        return whole.backing() instanceof DataDirectory.Persistent claim
                ? new DataDirectory(
                        role, new DataDirectory.Persistent(claim.volume(), Set.of(mount.inVolume(path))), field)
                : new DataDirectory(role, whole.backing(), whole.field());
    }

    /** A fix that puts the volume on a claim is offered only if that mends every directory. */
    public PodTemplate.Storage holding(List<DataDirectory> directories) {
        DataDirectory.Backing own = storage.directories().get(0).backing();
        boolean mends = directories.stream()
                .map(DataDirectory::backing)
                .allMatch(it -> it.equals(own) || !(it instanceof DataDirectory.Ephemeral));
        return new PodTemplate.Storage(directories, storage.claims(), mends ? storage.persist() : List.of());
    }
}
