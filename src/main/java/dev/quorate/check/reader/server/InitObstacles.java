package dev.quorate.check.reader.server;

import dev.quorate.check.reader.pod.VolumeMount;
import dev.quorate.check.reader.shell.LaunchedCommands;
import dev.quorate.manifest.Field;
import dev.quorate.manifest.text.PosixPaths;
import dev.quorate.model.server.StartObstacle;
import dev.quorate.model.value.Regexes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Init containers whose one command on the data's volume fails, or locks the engine out. A longer script may get round that.
 *
 * @param user the engine's
 */
record InitObstacles(Field pod, Optional<Long> user) {
    private static final String PLAIN_COMMAND = "(mkdir|chmod|chown)( [\\w./:-]+)+";

    Stream<StartObstacle> all() {
        return pod.get("initContainers").items().stream().flatMap(init -> of(init).stream());
    }

    private Optional<StartObstacle> of(Field init) {
        List<Field> words = Stream.of("command", "args")
                .flatMap(key -> init.get(key).items().stream())
                .toList();
        boolean scripted = words.size() == 3
                && words.get(0).is(LaunchedCommands::isShell)
                && words.get(1).is(it -> Regexes.matches(it, "-[a-z]*c[a-z]*"));
        String line = words.stream()
                .skip(scripted ? 2 : 0)
                .map(Field::orEmpty)
                .collect(Collectors.joining(" "))
                .strip();
        if (!init.get("command").present() || !Regexes.matches(line, PLAIN_COMMAND)) {
            return Optional.empty();
        }
        String path = PosixPaths.normalise(line.substring(line.lastIndexOf(' ') + 1));
        return VolumeMount.holding(path, VolumeMount.readAll(init))
                .filter(mount -> isClaimed(mount.volume()))
                .flatMap(mount -> judge(init, line, mount.inVolume(path).equals(PosixPaths.normalise("/"))));
    }

    private boolean isClaimed(String volume) {
        return pod.manifest().read().get("spec", "volumeClaimTemplates").items().stream()
                .anyMatch(claim -> claim.get("metadata", "name").is(volume));
    }

    private Optional<StartObstacle> judge(Field init, String line, boolean onTop) {
        Field id = init.get("securityContext", "runAsUser").or(pod.get("securityContext", "runAsUser"));
        if (Regexes.matches(line, "mkdir( /\\S+)+")) {
            return obstacle(
                    init,
                    "fails once its directory exists, so a member cannot start a second time.",
                    "Write mkdir -p.");
        }
        if (!onTop
                || line.startsWith("mkdir")
                || pod.get("initContainers").items().size() > 1) {
            return Optional.empty();
        }
        if (id.is(it -> Regexes.matches(it, "[1-9]\\d*"))) {
            return obstacle(
                    init,
                    "is not root, and changes the top of a volume. Where that belongs to root, as is usual, a member that restarts cannot start.",
                    "Run it as root, or leave the volume to fsGroup.");
        }
        return obstacle(
                        init,
                        "closes the top of a volume to all but its owner. Where that is root, as is usual, a member that restarts cannot open its data.",
                        "Give the volume to the engine's user first.")
                .filter(it -> Regexes.matches(line, "chmod (-R )?0?[67]00 \\S+")
                        && user.filter(engine -> engine != 0).isPresent());
    }

    private static Optional<StartObstacle> obstacle(Field init, String clause, String remedy) {
        return Optional.of(new StartObstacle(
                init.get("command"), "The init container %.80s %s".formatted(init.name(), clause), remedy, false));
    }
}
