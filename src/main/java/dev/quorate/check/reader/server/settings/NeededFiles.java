package dev.quorate.check.reader.server.settings;

import dev.quorate.check.reader.pod.Projection;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;

/** Whether the engine finds, and may read, the files that its settings name. */
public record NeededFiles(Field pod, ResolvedContainer container, Optional<Long> user) {
    private static final int GROUP_MAY_READ = 0040;
    private static final int OTHERS_MAY_READ = 0004;

    /** Where the kubelet or an injected sidecar puts files that no manifest shows. */
    private static final List<String> SUPPLIED =
            List.of("/etc/ssl/certs/", "/run/secrets/", "/var/run/secrets/", "/vault/");

    /**
     * What is wrong with one file.
     *
     * @param onlyMounted whether the image is of a kind that holds no such file. A copy of it still may
     */
    public Optional<StartObstacle> check(Settings settings, String name, boolean onlyMounted) {
        return settings.value(name)
                .filter(it -> it.startsWith("/"))
                .flatMap(path -> check(
                        settings.spelling(name), settings.fieldOf(name), PosixPaths.normalise(path), onlyMounted));
    }

    public Optional<StartObstacle> check(String subject, Field field, String path, boolean onlyMounted) {
        if (VolumeMount.holding(path, container.mounts()).isEmpty()) {
            return Optional.of(new StartObstacle(
                            field,
                            "%s names a file in no mounted volume. Unless the image or an injected volume has it, a member that restarts cannot start."
                                    .formatted(subject),
                            "Mount the volume that holds it, or correct the path.",
                            false))
                    .filter(it -> onlyMounted && SUPPLIED.stream().noneMatch(path::startsWith));
        }
        Optional<VolumeMount> empty = VolumeMount.holding(path, container.mounts())
                .filter(mount -> onlyMounted && staysEmpty(mount.volume()));
        if (empty.isPresent()) {
            return Optional.of(new StartObstacle(
                    field,
                    "%s names a file in the volume %s, which starts empty. Unless an injected container fills it, a member that restarts cannot start."
                            .formatted(subject, empty.get().volume()),
                    "Give the volume the Secret or ConfigMap that holds the file.",
                    false));
        }
        return container
                .mountWithout(path)
                .map(mount -> new StartObstacle(
                        field,
                        "%s names a file that the volume %s does not have: a member that restarts cannot start."
                                .formatted(subject, mount.volume()),
                        "Correct the path, or add the key.",
                        true))
                .or(() -> container
                        .fileAt(path)
                        .filter(container::isEncodedTwice)
                        .map(file -> new StartObstacle(
                                file.from().name(),
                                "%s names a file that its Secret has Base64-encoded twice, so it is no PEM: a member that restarts cannot start."
                                        .formatted(subject),
                                "Encode it once under data, or not at all under stringData.",
                                true)))
                .or(() -> container
                        .fileAt(path)
                        .filter(file -> user.filter(id -> isClosedTo(id, file)).isPresent())
                        .map(file -> new StartObstacle(
                                file.from().defaults(),
                                "%s names a file of mode %04o, which belongs to root, so the user %d cannot read it: a member that restarts cannot start."
                                        .formatted(subject, file.mode(), user.orElseThrow()),
                                "Set the pod's fsGroup, or a mode such as 0444.",
                                true)));
    }

    /** A volume with no source is an emptyDir, which another container may fill. */
    private boolean staysEmpty(String volume) {
        return pod.get("volumes")
                        .named(volume)
                        .filter(it ->
                                it.entries().stream().allMatch(entry -> Regexes.matches(entry.key(), "name|emptyDir")))
                        .isPresent()
                && ResolvedContainer.allIn(pod).stream()
                                .filter(it ->
                                        it.get("volumeMounts").named(volume).isPresent())
                                .count()
                        == 1;
    }

    /** With an fsGroup the kubelet opens the files to that group. A user with no group of its own is in root's. */
    private boolean isClosedTo(long id, Projection.File file) {
        Field group =
                container.field().get("securityContext", "runAsGroup").or(pod.get("securityContext", "runAsGroup"));
        boolean inRootGroup = !group.present()
                || group.is("0")
                || pod.get("securityContext", "supplementalGroups").texts().contains("0");
        return id != 0
                && !pod.get("securityContext", "fsGroup").present()
                && (file.mode() & OTHERS_MAY_READ) == 0
                && !(inRootGroup && (file.mode() & GROUP_MAY_READ) != 0);
    }
}
