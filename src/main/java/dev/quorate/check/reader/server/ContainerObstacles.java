package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.server.ProcessUser;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What keeps a container from running its engine as it is meant to, whichever engine that is. */
record ContainerObstacles(Field pod, EngineContainer server) {
    private static final int ANYONE_MAY_RUN = 0111;
    private static final Pattern USES_ARGUMENTS = Pattern.compile("\\$\\{?[@*0-9]");

    List<StartObstacle> all() {
        return Stream.concat(
                        missingPrograms(),
                        Stream.of(unrunnableFile(), forbiddenUser(), readOnlyRoot(), unusedFlag())
                                .flatMap(Optional::stream))
                .toList();
    }

    Optional<ProcessUser> user() {
        Field id = securityContext("runAsUser");
        boolean getsOwnership = pod.get("securityContext", "fsGroup").present()
                || pod.get("initContainers").items().stream()
                        .anyMatch(init -> !init.get("volumeMounts").items().isEmpty());
        if (id.present()) {
            return id.scalar()
                    .filter(it -> Regexes.matches(it, "\\d{1,10}"))
                    .map(it -> new ProcessUser(Long.parseLong(it), getsOwnership, id));
        }
        // Where root is forbidden, something must be choosing another user, as OpenShift does.
        Optional<Long> successor = server.imageConfiguration()
                .filter(it -> server.container().runsImageScript())
                .flatMap(it -> it.recipe().user());
        return Optional.of(new ProcessUser(successor.orElse(0L), getsOwnership || successor.isPresent(), id))
                .filter(it -> startsAsRoot() && !securityContext("runAsNonRoot").is("true"));
    }

    /** A pod starts only if each of its containers does, and a hook that fails after the start ends its container. */
    private Stream<StartObstacle> missingPrograms() {
        return ResolvedContainer.allIn(pod).stream()
                .map(container -> new ImagePrograms(server.engine(), container))
                .flatMap(ContainerObstacles::missingIn);
    }

    private static Stream<StartObstacle> missingIn(ImagePrograms image) {
        Field container = image.container();
        if (!container.get("command").present()
                && !container.get("args").present()
                && !container.get("lifecycle").present()) {
            return Stream.empty();
        }
        Field first = container.get("command").item(0);
        if (first.is(it -> it.startsWith("-"))) {
            return Stream.of(new StartObstacle(
                    first,
                    "The command starts with a flag, which is taken for the program: a member that restarts cannot start.",
                    "Put the program first, or move the flags to args.",
                    true));
        }
        if (image.takesFlagForProgram()) {
            return Stream.of(new StartObstacle(
                    container.get("args").item(0),
                    "The image has no entry point, so this flag is taken for the program: a member that restarts cannot start.",
                    "Set command to the engine's program.",
                    true));
        }
        List<Field> start = Stream.of("command", "args")
                .flatMap(key -> container.get(key).items().stream())
                .filter(it -> image.first().is(word -> !word.startsWith("-")))
                .toList();
        return Stream.of(
                        start,
                        container
                                .get("lifecycle", "postStart", "exec", "command")
                                .items())
                .flatMap(words -> image.absentIn(words).stream())
                .map(program -> program.is(LaunchedCommands::isShell) && !image.isToolbox()
                        ? new StartObstacle(
                                container.get("image"),
                                "The command is a script, and this image has no shell: a member that restarts cannot start.",
                                "Run the engine itself with $(VARIABLE) references, or use an image that has a shell.",
                                true)
                        : new StartObstacle(
                                program,
                                "The image has no %.80s: a member that restarts cannot start."
                                        .formatted(program.orEmpty()),
                                "Name a program that it has, with each argument as a word of its own.",
                                true));
    }

    private Optional<StartObstacle> unrunnableFile() {
        ResolvedContainer container = server.container();
        List<Field> words = container.words();
        if (!new ImagePrograms(server.engine(), container.field()).first().present()) {
            return Optional.empty();
        }
        boolean throughShell = words.size() > 1 && words.get(0).is(LaunchedCommands::isShell);
        return words.stream()
                .skip(throughShell ? 1 : 0)
                .findFirst()
                .filter(word -> word.is(it -> Regexes.matches(it, "/[\\w./-]+")))
                .flatMap(word -> container
                        .mountWithout(word.orEmpty())
                        .map(mount -> new StartObstacle(
                                word,
                                "The command is a file that the volume %s does not have: a member that restarts cannot start."
                                        .formatted(mount.volume()),
                                "Correct the path, or add the key.",
                                true))
                        .or(() -> container
                                .fileAt(word.orEmpty())
                                .filter(file -> !throughShell && (file.mode() & ANYONE_MAY_RUN) == 0)
                                .map(file -> new StartObstacle(
                                        file.from().defaults(),
                                        "The command is a mounted file of mode %04o, which cannot be run: a member that restarts cannot start."
                                                .formatted(file.mode()),
                                        "Set the volume's defaultMode to 0555.",
                                        true))));
    }

    private Optional<StartObstacle> forbiddenUser() {
        Field nonRoot = securityContext("runAsNonRoot");
        Field id = securityContext("runAsUser");
        if (!nonRoot.is("true") || !(id.is("0") || (!id.present() && startsAsRoot()))) {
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
        if (!readOnly.is("true") || skipsScript(container)) {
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

    private static boolean skipsScript(ResolvedContainer container) {
        return !container.usesEntryPoint()
                && container.launch().commands().stream().noneMatch(it -> Regexes.matches(it.program(), "run(\\.sh)?"));
    }

    /** One that follows a script which never reads its arguments, or a line of a script that has lost its backslash. */
    private Optional<StartObstacle> unusedFlag() {
        List<Field> words = server.container().words();
        if (words.size() < 3
                || !words.get(0).is(LaunchedCommands::isShell)
                || !words.get(1).is(it -> Regexes.matches(it, "-[a-z]*c[a-z]*"))) {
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

    private boolean startsAsRoot() {
        return server.engine()
                .startup()
                .asRoot()
                .matches(server.container().image().reference());
    }

    private Field securityContext(String key) {
        return server.container().field().get("securityContext", key).or(pod.get("securityContext", key));
    }
}
