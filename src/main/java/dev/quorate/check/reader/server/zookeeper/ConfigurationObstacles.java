package dev.quorate.check.reader.server.zookeeper;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ImageConfiguration;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What keeps an image's start script from making the configuration that its server then reads. */
record ConfigurationObstacles(Field pod, EngineContainer server, ImageConfiguration image) {
    private static final List<String> HANDING_OVER = List.of("CHOWN", "SETUID", "SETGID");

    List<StartObstacle> all() {
        return image.recipe().whole()
                ? Stream.of(missingFile(), cannotHandOver(), detaches())
                        .flatMap(Optional::stream)
                        .toList()
                : List.of();
    }

    private Optional<StartObstacle> missingFile() {
        ResolvedContainer container = server.container();
        String path = ZooKeeperConfig.pathIn(server).orElse(null);
        boolean scripted = server.container().runsImageScript();
        if (path == null || !server.startInView() || ZooKeeperConfig.mayBeWritten(image, server)) {
            return Optional.empty();
        }
        Optional<StartObstacle> unwritable = scripted && !image.isMounted() ? unwritable() : Optional.empty();
        if (unwritable.isPresent() || container.fileAt(path).isPresent() || (scripted && path.equals(image.path()))) {
            return unwritable;
        }
        boolean absent = container.mountWithout(path).isPresent()
                || (VolumeMount.holding(path, container.mounts()).isEmpty() && !path.endsWith("_sample.cfg"));
        return Optional.of(new StartObstacle(
                        container.field().get(scripted ? "env" : "command").or(container.field()),
                        "%s reads %.200s, which nothing mounts, and %s: a member that restarts cannot start."
                                .formatted(
                                        server.engine().title(),
                                        path,
                                        scripted
                                                ? "the image writes another file"
                                                : "the command skips the image's script that would write it"),
                        "Mount the file, or let the image's entry point write it there.",
                        true))
                .filter(it -> absent);
    }

    private Optional<StartObstacle> unwritable() {
        ResolvedContainer container = server.container();
        Optional<VolumeMount> mount = VolumeMount.holding(image.path(), container.mounts());
        Field readOnlyRoot = container.field().get("securityContext", "readOnlyRootFilesystem");
        Field user = container.field().get("securityContext", "runAsUser").or(pod.get("securityContext", "runAsUser"));
        Optional<Field> cause = mount.isPresent()
                ? mount.map(VolumeMount::field)
                        .filter(it -> it.get("readOnly").is("true")
                                || !container.projectionsOver(image.path()).isEmpty())
                : Optional.of(readOnlyRoot)
                        .filter(it -> it.is("true"))
                        .or(() -> Optional.of(user)
                                .filter(it -> it.is(id -> Regexes.matches(id, "[1-9]\\d{0,9}")
                                        && image.recipe()
                                                .user()
                                                .filter(owner -> owner != Long.parseLong(id))
                                                .isPresent())));
        return cause.map(field -> new StartObstacle(
                field,
                "The image writes its configuration to %.200s at every start, and %s: a member that restarts cannot start."
                        .formatted(
                                image.directory(),
                                field == user
                                        ? "only its own user may write there"
                                        : "nothing writable is mounted there"),
                "Mount an emptyDir at %.200s, and other files into it with subPath.".formatted(image.directory()),
                true));
    }

    /** As root, the script changes the owner of its directories, and then its own user. */
    private Optional<StartObstacle> cannotHandOver() {
        Field context = server.container().field().get("securityContext");
        Field user = context.get("runAsUser").or(pod.get("securityContext", "runAsUser"));
        List<String> dropped = context.get("capabilities", "drop").texts();
        List<String> added = context.get("capabilities", "add").texts();
        boolean root = (!user.present() || user.is("0"))
                && !context.get("runAsNonRoot")
                        .or(pod.get("securityContext", "runAsNonRoot"))
                        .is("true");
        if (!root
                || dropped.isEmpty()
                || !server.container().runsImageScript()
                || server.starts().stream().noneMatch(it -> it.words().get(0).equals("zkServer.sh"))) {
            return Optional.empty();
        }
        return HANDING_OVER.stream()
                .filter(it -> (dropped.contains(it) || dropped.stream().anyMatch("ALL"::equalsIgnoreCase))
                        && !added.contains(it))
                .findFirst()
                .map(it -> new StartObstacle(
                        context.get("capabilities"),
                        "The image starts as root and hands over to its own user, which needs the capability %s. Unless the platform chooses a user, a member that restarts cannot start."
                                .formatted(it),
                        "Set runAsUser and fsGroup to %d."
                                .formatted(image.recipe().user().orElse(0L)),
                        user.present()));
    }

    private Optional<StartObstacle> detaches() {
        List<ShellCommand> commands = server.container().launch().commands();
        return Optional.of(new StartObstacle(
                        server.container()
                                .field()
                                .get("args")
                                .or(server.container().field().get("command")),
                        "zkServer.sh start leaves the server in the background and ends, and so does the container.",
                        "Write start-foreground.",
                        true))
                .filter(it -> !commands.isEmpty()
                        && commands.get(commands.size() - 1).matches(List.of("zkServer.sh", "start")));
    }
}
