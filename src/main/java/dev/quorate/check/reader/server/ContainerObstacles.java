package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.server.ProcessUser;
import dev.quorate.model.server.StartObstacle;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What keeps a container from running its engine as it is meant to, whichever engine that is. */
record ContainerObstacles(Field pod, EngineContainer server) {
    private static final Pattern USES_ARGUMENTS = Pattern.compile("\\$\\{?[@*0-9]");

    List<StartObstacle> all() {
        return Stream.of(missingShell(), forbiddenUser(), readOnlyRoot(), unusedFlag())
                .flatMap(Optional::stream)
                .toList();
    }

    /** Whether it is a shell that neither the image nor a mount has. */
    boolean lacks(String program) {
        ResolvedContainer container = server.container();
        return LaunchedCommands.isShell(program)
                && (program.startsWith("/") || container.variables().get("PATH").isEmpty())
                && server.engine()
                        .startup()
                        .withoutShell()
                        .matches(container.image().reference())
                && container.mounts().stream()
                        .noneMatch(mount -> program.startsWith("/")
                                ? PosixPaths.isWithin(program, mount.path())
                                : mount.path().contains("bin"));
    }

    Optional<ProcessUser> user() {
        Field id = securityContext("runAsUser");
        boolean getsOwnership = pod.get("securityContext", "fsGroup").present()
                || pod.get("initContainers").items().stream()
                        .anyMatch(init -> !init.get("volumeMounts").items().isEmpty());
        if (id.present()) {
            return id.scalar()
                    .filter(it -> it.matches("\\d{1,10}"))
                    .map(it -> new ProcessUser(Long.parseLong(it), getsOwnership, id));
        }
        // Where root is forbidden, something must be choosing another user, as OpenShift does.
        return Optional.of(new ProcessUser(0, getsOwnership, id))
                .filter(it -> isPlain() && !securityContext("runAsNonRoot").is("true"));
    }

    private Optional<StartObstacle> missingShell() {
        return server.container().words().stream()
                .findFirst()
                .filter(program -> program.is(this::lacks))
                .map(program -> new StartObstacle(
                        server.container().field().get("image"),
                        "The command is a script, and this image has no shell: a member that restarts cannot start.",
                        "Run the engine itself with $(VARIABLE) references, or use an image that has a shell.",
                        true));
    }

    private Optional<StartObstacle> forbiddenUser() {
        Field nonRoot = securityContext("runAsNonRoot");
        Field id = securityContext("runAsUser");
        if (!nonRoot.is("true") || !(id.is("0") || (!id.present() && isPlain()))) {
            return Optional.empty();
        }
        return Optional.of(new StartObstacle(
                nonRoot,
                id.present()
                        ? "runAsNonRoot forbids the user 0, so the kubelet does not start the container."
                        : "The image runs as root, which runAsNonRoot forbids. Unless the platform chooses a user, the kubelet does not start the container.",
                "Set runAsUser to another user, and fsGroup so that it can open the data.",
                id.present()));
    }

    /** A mount below the directory may be the configuration itself, which the script then leaves alone. */
    private Optional<StartObstacle> readOnlyRoot() {
        ResolvedContainer container = server.container();
        Field readOnly = container.field().get("securityContext", "readOnlyRootFilesystem");
        boolean skipsScript = !container.usesEntryPoint()
                && container.launch().commands().stream()
                        .noneMatch(it -> it.program().matches("run(\\.sh)?"));
        if (!readOnly.is("true") || skipsScript) {
            return Optional.empty();
        }
        return server.engine().startup().writes().entrySet().stream()
                .filter(it -> it.getValue().matches(container.image().reference()))
                .map(Map.Entry::getKey)
                .filter(directory -> container.mounts().stream()
                        .noneMatch(mount -> PosixPaths.isWithin(directory, mount.path())
                                || PosixPaths.isWithin(mount.path(), directory)))
                .findFirst()
                .map(directory -> new StartObstacle(
                        readOnly,
                        "The image writes its configuration to %s at every start, and nothing writable is mounted there."
                                .formatted(directory),
                        "Mount an emptyDir at %s.".formatted(directory),
                        false));
    }

    /** One that follows a script which never reads its arguments, or a line of a script that has lost its backslash. */
    private Optional<StartObstacle> unusedFlag() {
        List<Field> words = server.container().words();
        if (words.size() < 3
                || !words.get(0).is(LaunchedCommands::isShell)
                || !words.get(1).is(it -> it.matches("-[a-z]*c[a-z]*"))) {
            return Optional.empty();
        }
        Field script = words.get(2);
        Optional<Field> after = words.stream()
                .skip(3)
                .filter(word -> word.is(ContainerObstacles::isFlag)
                        && !USES_ARGUMENTS.matcher(script.orEmpty()).find())
                .findFirst();
        if (after.isPresent()) {
            return Optional.of(unused(after.get(), after.get().orEmpty(), "Move it into the script."));
        }
        List<ShellCommand> commands = server.container().launch().commands();
        return IntStream.range(1, commands.size())
                .filter(at -> server.starts().contains(commands.get(at - 1)))
                .mapToObj(at -> commands.get(at).words().stream().findFirst().orElse(""))
                .filter(ContainerObstacles::isFlag)
                .findFirst()
                .map(flag -> unused(script, flag, "End the line before it with a backslash."));
    }

    private StartObstacle unused(Field field, String flag, String remedy) {
        return new StartObstacle(
                field,
                "The start script never hands %.80s to %s."
                        .formatted(flag.split("[=\\s]", 2)[0], server.engine().title()),
                remedy,
                false);
    }

    private static boolean isFlag(String word) {
        return word.length() > 2 && word.startsWith("--") && Character.isLetter(word.charAt(2));
    }

    private boolean isPlain() {
        return server.engine()
                .startup()
                .plain()
                .matches(server.container().image().reference());
    }

    private Field securityContext(String key) {
        return server.container().field().get("securityContext", key).or(pod.get("securityContext", key));
    }
}
