package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.EngineContainer;
import dev.quorate.check.reader.pod.ResolvedContainer;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.check.reader.shell.ShellCommand;
import dev.quorate.check.reader.shell.ShellVariables;
import dev.quorate.manifest.Field;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What keeps a pod from becoming ready, apart from how its engine is set up. */
record PodObstacles(Field pod, EngineContainer server) {
    /** In seconds. A delay this long was meant in milliseconds. */
    private static final int LONGEST_DELAY = 1800;

    private static final Pattern FALSE = Pattern.compile("(?i)no|false|0|");
    private static final Map<String, List<String>> LOGINS = Map.of(
            "ALLOW_ANONYMOUS_LOGIN",
            List.of("ZOO_ENABLE_AUTH"),
            "ALLOW_NONE_AUTHENTICATION",
            List.of("ETCD_ROOT_PASSWORD", "ETCD_ROOT_PASSWORD_FILE"));
    private static final Set<String> ENDING_AT_ONCE = Set.of("echo", "printf", "true", "date", "ls", "exit");

    List<StartObstacle> all() {
        return Stream.of(
                        absentImage(),
                        new SchedulingObstacles(pod).all(),
                        delays(),
                        endingSidecars(),
                        idleEntryPoint(),
                        longHostname(),
                        closedToAll(),
                        absentFiles())
                .flatMap(it -> it)
                .toList();
    }

    private Stream<StartObstacle> absentImage() {
        return ResolvedContainer.allIn(pod).stream()
                .map(container -> container.get("image"))
                .filter(image -> image.is(server.engine().startup().absentImages()::matches))
                .map(image -> new StartObstacle(
                        image,
                        "No image is published under a tag of this form, so a member that restarts cannot start.",
                        "Check the tag's spelling.",
                        true));
    }

    private Stream<StartObstacle> delays() {
        return Stream.of("readinessProbe", "startupProbe")
                .map(probe -> server.container().field().get(probe, "initialDelaySeconds"))
                .filter(delay -> delay.countOr(0) > LONGEST_DELAY)
                .map(delay -> new StartObstacle(
                        delay,
                        "A member that restarts is not ready for %d minutes, and so long the rollout waits for each."
                                .formatted(delay.countOr(0) / 60),
                        "Give the delay in seconds.",
                        false));
    }

    /** A pod is ready only while all of its containers run, and one that ends is started again and again. */
    private Stream<StartObstacle> endingSidecars() {
        return pod.get("containers").items().stream()
                .filter(container ->
                        container.node() != server.container().field().node() && endsAtOnce(container))
                .map(container -> new StartObstacle(
                        container,
                        "The container %.80s ends at once, so the pod of a member that restarts never stays ready."
                                .formatted(container.name()),
                        "Make it an init container, or keep it running.",
                        true));
    }

    private boolean endsAtOnce(Field container) {
        List<String> words = Stream.of("command", "args")
                .flatMap(key -> container.get(key).texts().stream())
                .toList();
        if (words.isEmpty()) {
            return new ImagePrograms(server.engine(), container).isToolbox()
                    && !container.get("stdin").is("true")
                    && !container.get("tty").is("true");
        }
        List<ShellCommand> commands =
                new LaunchedCommands(words, new ShellVariables(), path -> Optional.empty()).commands();
        return container.get("command").present()
                && !commands.isEmpty()
                && !String.join(" ", words).matches("(?s).*\\b(while|until|for)\\b.*")
                && commands.stream().allMatch(it -> ENDING_AT_ONCE.contains(it.program()));
    }

    /** Bitnami's scripts insist on either a way to log in, or leave to do without. */
    private Stream<StartObstacle> closedToAll() {
        ShellVariables variables = server.container().variables();
        return LOGINS.entrySet().stream()
                .filter(it -> variables.isComplete()
                        && variables
                                .get(it.getKey())
                                .filter(FALSE.asMatchPredicate())
                                .isPresent()
                        && it.getValue().stream()
                                .allMatch(name -> variables
                                        .get(name)
                                        .filter(FALSE.asMatchPredicate().negate())
                                        .isEmpty())
                        && server.container().image().reference().contains("bitnami"))
                .map(it -> new StartObstacle(
                        server.container().fieldOfVariable(it.getKey()),
                        "The image's script exits, because %s is off and %s is not set."
                                .formatted(it.getKey(), it.getValue().get(0)),
                        "Set one of the two.",
                        true));
    }

    /** Images take a password from the file that such a variable names. */
    private Stream<StartObstacle> absentFiles() {
        ResolvedContainer container = server.container();
        return container.field().get("env").items().stream()
                .filter(variable -> variable.name().endsWith("PASSWORD_FILE")
                        && variable.get("value")
                                .is(path -> Regexes.matches(path, "/[\\w./-]+")
                                        && container.mountWithout(path).isPresent()))
                .map(variable -> new StartObstacle(
                        variable,
                        "%.80s names a file that its volume does not have.".formatted(variable.name()),
                        "Correct the path, or add the key.",
                        false));
    }

    private Stream<StartObstacle> longHostname() {
        ResolvedContainer container = server.container();
        return Stream.of(pod.get("setHostnameAsFQDN"))
                .filter(it -> it.is("true")
                        && container.variables().get("HOSTNAME").isEmpty()
                        && Stream.concat(
                                        container.words().stream().map(Field::orEmpty),
                                        container.mountedTexts().values().stream())
                                .anyMatch(text -> text.contains("${HOSTNAME##*-}")))
                .map(it -> new StartObstacle(
                        it,
                        "The start script takes the end of the host name for the pod's ordinal, and that name now ends in the cluster's domain.",
                        "Take the ordinal from the pod's name.",
                        false));
    }

    /** A command takes the place of the image's arguments too, and the words after a shell's script are not the script's. */
    private Stream<StartObstacle> idleEntryPoint() {
        List<Field> words = server.container().words();
        boolean scripted = words.size() > 2
                && words.get(0).is(LaunchedCommands::isShell)
                && words.get(1).is(it -> Regexes.matches(it, "-[a-z]*c[a-z]*"));
        return words.stream()
                .skip(scripted ? 2 : 0)
                .limit(1)
                .filter(word -> (scripted || words.size() == 1)
                        && word.is(it -> Regexes.matches(it.strip(), "(exec +)?/docker-entrypoint\\.sh"))
                        && server.container().fileAt("/docker-entrypoint.sh").isEmpty()
                        && server.imageConfiguration()
                                .filter(it -> it.recipe().whole())
                                .isPresent())
                .map(word -> new StartObstacle(
                        word,
                        "The image's script runs the words that follow it, and none do: the container ends at once.",
                        "Add the command that starts the server.",
                        true));
    }
}
