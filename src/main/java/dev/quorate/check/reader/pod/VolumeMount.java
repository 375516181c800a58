package dev.quorate.check.reader.pod;

import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A volume at a path of a container. */
public record VolumeMount(String volume, String path, String subPath, Field field) {
    private static final Pattern CONFIGURATION = Pattern.compile("conf|cfg|^/etc/|\\.(properties|xml|ya?ml)$");

    public static List<VolumeMount> readAll(Field container) {
        return container
                .get("volumeMounts")
                .mapItems(mount -> new VolumeMount(
                        mount.name(),
                        PosixPaths.normalise(mount.get("mountPath").text().orElse("")),
                        mount.get("subPath").or(mount.get("subPathExpr")).orEmpty(),
                        mount));
    }

    /** The innermost mount that holds the path. */
    public static Optional<VolumeMount> holding(String path, List<VolumeMount> mounts) {
        VolumeMount innermost = null;
        for (VolumeMount mount : mounts) {
            if (PosixPaths.isWithin(path, mount.path)
                    && (innermost == null || mount.path.length() > innermost.path.length())) {
                innermost = mount;
            }
        }
        return Optional.ofNullable(innermost);
    }

    /** Whether it may bring configuration or a script that cannot be read: from a Secret, or from an init container. */
    boolean mayHideConfiguration(Field pod, String commands) {
        Optional<Field> source = pod.get("volumes").named(volume);
        if (source.filter(it -> it.get("configMap").present()).isPresent()) {
            return false;
        }
        boolean scratch = source.filter(it -> it.get("emptyDir").present()).isPresent();
        boolean prepared = pod.get("initContainers").items().stream()
                .flatMap(init -> readAll(init).stream())
                .anyMatch(it -> it.volume.equals(volume) && it.subPath.equals(subPath));
        boolean used = CONFIGURATION.matcher(path).find() || (source.isPresent() && commands.contains(path));
        return used && (prepared || !scratch);
    }

    /** The field that keeps the container from writing here. */
    public Optional<Field> readOnlyBy(Field volumes) {
        return Stream.concat(
                        Stream.of(field), volumes.named(volume).map(it -> it.get("persistentVolumeClaim")).stream())
                .map(it -> it.get("readOnly"))
                .filter(it -> it.is("true"))
                .findFirst();
    }

    /** Where the container finds a file of the volume. Nothing if it lies outside the sub-path. */
    Optional<String> placeOf(String name) {
        String inVolume = PosixPaths.normalise(name);
        String exposed = PosixPaths.normalise(subPath);
        return PosixPaths.isWithin(inVolume, exposed)
                ? Optional.of(PosixPaths.normalise(path + "/" + inVolume.substring(exposed.length())))
                : Optional.empty();
    }

    /** Where a path under this mount lies in its volume. */
    public String inVolume(String containerPath) {
        return PosixPaths.normalise(subPath + "/" + containerPath.substring(path.length()));
    }
}
